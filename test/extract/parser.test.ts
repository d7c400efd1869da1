import { expect, test } from "vitest";
import { languageOf } from "../../core/extract/language-of.ts";
import { LANGUAGE_RULES } from "../../core/extract/languages/index.ts";
import { loadGrammar, type Parsed } from "../../core/extract/syntax/grammar.ts";
import type { SyntaxNode } from "../../core/extract/syntax/node.ts";
import { packagedWasm } from "../../runtimes/node/wasm.ts";
import { BINARIES } from "../../wasm/binaries.mjs";
import { fixturesIn, readMarks } from "../support/samples.ts";

/** Each has readings that only precedence or their order tells apart, or strains the lexer's input. */
const HARD: Record<string, string[]> = {
  bash: ["cat <<-END\n\tä😀 $x\n\tEND\necho a\n"],
  c: ["void f() { unsigned long i = g(1, sizeof(v)); a * b; (c)(d); }"],
  cpp: ["void f() { std::g(key, sizeof(key)); T<a> b(c); }"],
  csharp: ["class A { void F() { x.Add(B.Default); var a = new C { D = e.D, F = (G)h }; } }"],
  go: ["package a\nfunc f() { return get[error](c, key); a.b(func() { c.d(e) }) }"],
  java: ["class A { void f() { ids.stream().map(Object::toString); } }"],
  javascript: ["let a = '😀'\nlet 𝒜 = ({ b }) => b\n/c/.test(await)", "", " \n// only this\n"],
  kotlin: ["@OptIn(A::class)\nfun f() {\n  val a = (b as? C<T, T>)?.d\n}\n"],
  objc: ["@implementation A\n- (id)copyWithZone:(NSZone *)zone { return [self f:(NSString *)a]; }\n@end\n"],
  python: ["key = [*self.a, *dir(b)], c.d.e\nprint(sql.format(*values))\nmatch = type(x)\n"],
  rust: ["/// One\n/* two /* three */ */\nfn f() { /** four */ g() }\n"],
  scala: ["object A:\n  def f(a: Int) =\n    g(a).map(_ => (a, b))\n  val c = 1\n"],
  tsx: ["const [a, b] = useState<string | null>(null); root.query<A>('#a')?.click()"],
  typescript: ["const a = (b ? c.d : c) as T | undefined; q([sql.lit('M'), 'a']).as('month');"],
};

const SAMPLES = fixturesIn("outlines").flatMap(({ name, text }) => {
  const rules = LANGUAGE_RULES[languageOf(name.replace(/\.txt$/, ""), new Uint8Array())];
  return "grammar" in rules ? [{ grammar: rules.grammar, text: readMarks(text).text }] : [];
});
const GRAMMARS = Object.keys(BINARIES)
  .map((file) => file.replace(".wasm", ""))
  .filter((name) => name !== "sqlite" && name !== "tree-sitter");

function shown(parsed: Parsed | undefined) {
  const show = ({ type, role, from, to, line, endLine, tokens, children }: SyntaxNode): string =>
    `(${[role, type, from, to, line, endLine, ...tokens].join(" ")}\n${children.map(show).join("")})`;
  return parsed && !parsed.hasError ? show(parsed.root) : undefined;
}

test.each(GRAMMARS)("the tables of %s give tree-sitter's tree, and none for an error", async (name) => {
  const grammar = await loadGrammar(packagedWasm, name);
  const samples = SAMPLES.filter((sample) => sample.grammar === name).map(({ text }) => text);
  const whole = [...samples, ...(HARD[name] ?? [])];
  expect(whole.filter((text) => grammar.parseByTables(text)).length).toBeGreaterThanOrEqual(
    HARD[name]?.length ?? 1,
  );
  for (const text of whole) {
    for (const part of [1, 0.8, 0.5, 0.3].map((share) => text.slice(0, share * text.length))) {
      expect(shown(grammar.parseByTables(part))).toBe(shown(grammar.parseByTreeSitter(part)));
    }
  }
});

test("a list is kept whole, however long it is", async () => {
  const grammar = await loadGrammar(packagedWasm, "python");
  const parsed = grammar.parseByTables("a = 1\n".repeat(30_000));
  expect([parsed?.cut, parsed?.root.children.length, parsed?.root.last?.line]).toEqual([
    false,
    30_000,
    30_000,
  ]);
});
