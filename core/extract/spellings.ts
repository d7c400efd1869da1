// Finds the places in a file that spell a name. A trace searches the same files for thousands of names, so each file
// is indexed once, in arrays of numbers that take little room.
import { familyOf, type Language } from "../base/languages.ts";
import { cached } from "../base/remember.ts";
import { type CodeFacts, type Expr, type Reference, UNKNOWN, usedBy, WHOLE_MODULE } from "./code.ts";

/** For each key from zero up, a list of numbers. */
class Lists {
  /** By key, where its latest pair ends. */
  readonly #last: Int32Array;
  /** Pairs of a number and the end of the pair before it. */
  readonly #pairs: Int32Array;

  constructor(keys: number, fill: (add: (key: number, value: number) => void) => void) {
    const [last, pairs] = [new Int32Array(keys), [] as number[]];
    fill((key, value) => {
      last[key] = pairs.push(value, last[key] ?? 0) - 1;
    });
    this.#last = last;
    this.#pairs = Int32Array.from(pairs);
  }

  /** Adds the numbers of a key to a set. */
  collect(key: number, into: Set<number>): void {
    for (let at = this.#last[key] ?? 0; at > 0; at = this.#pairs[at] ?? 0) into.add(this.#pairs[at - 1] ?? 0);
  }
}

/** The places in one file that spell a name, each in the file's order. */
export interface Spellings {
  /** The expressions that end in the name, directly or through a local name. */
  expressions: ReadonlySet<Expr>;
  references: Reference[];
  /** The declarations whose value or base is one of the expressions. */
  definitions: number[];
  /** The entries of objects, and the assignments to members, whose value is one of them. */
  entries: Expr[];
  exports: [name: string, value: Expr][];
}

/** The function in `f.call` or `f.apply`, if that is the form of an expression. */
export function indirectlyCalled(expression: CodeFacts["expressions"][number] | undefined): Expr {
  const isIndirect = expression?.kind === "member" && /^(?:call|apply)$/.test(expression.name);
  return isIndirect ? expression.of : UNKNOWN;
}

class SpellingIndex {
  readonly #code: CodeFacts;
  readonly #names = new Map<string, number>();
  readonly #byName: Lists;
  readonly #byDeclaration: Lists;
  readonly #imports: Expr[] = [];
  /** For each expression, the local names and choices that stand for it. */
  readonly #users: Lists;
  readonly #entries: Expr[] = [];
  readonly #exports: Spellings["exports"];
  /** For each expression, positions in the references, definitions, entries and exports, laid end to end. */
  readonly #places: Lists;

  constructor(code: CodeFacts, isJavaScript: boolean) {
    const { expressions, references, definitions, callables } = code;
    const { length } = expressions;
    const [names, entries] = [this.#names, this.#entries];
    this.#code = code;
    this.#exports = [...code.exports];
    this.#byName = new Lists(length, (add) =>
      expressions.forEach((it, expr) => {
        if (it.kind === "import") this.#imports.push(expr);
        else if (it.kind === "object") for (const item of it.items) entries.push(item);
        else if (it.kind === "member" || it.kind === "free" || it.kind === "bound" || it.kind === "fixture") {
          if (!names.has(it.name)) names.set(it.name, names.size);
          add(names.get(it.name) ?? 0, expr);
        }
      }),
    );
    for (const { assigned } of definitions) for (const entry of assigned) entries.push(entry);
    this.#byDeclaration = new Lists(definitions.length, (add) =>
      expressions.forEach((it, expr) => {
        if (it.kind === "declaration") add(it.index, expr);
      }),
    );
    this.#users = new Lists(length, (add) =>
      expressions.forEach((it, expr) => {
        if (it.kind === "either") for (const item of it.items) add(item, expr);
        else if (it.kind === "bound") add(it.of, expr);
        // A store hands back what its selector returns.
        const selector = isJavaScript && it.kind === "call" && expressions[it.items.at(-1) ?? UNKNOWN];
        if (selector && selector.kind === "function")
          add(callables[selector.index]?.returns ?? UNKNOWN, expr);
      }),
    );
    this.#places = new Lists(length, (add) => {
      let at = 0;
      for (const reference of references) {
        const used = usedBy(code, reference);
        add(used, at);
        if (isJavaScript && indirectlyCalled(expressions[used])) add(indirectlyCalled(expressions[used]), at);
        at++;
      }
      for (const { value, bases } of definitions) {
        add(value, at);
        for (const base of bases.map((expr) => expressions[expr]))
          if (base?.kind === "instance") add(base.of, at);
        at++;
      }
      for (const entry of entries.map((expr) => expressions[expr]))
        add(entry?.kind === "entry" ? entry.of : UNKNOWN, at++);
      for (const [, value] of this.#exports) add(value, at++);
    });
  }

  of(names: Iterable<string>, declarations: readonly number[]): Spellings {
    const expressions = new Set<Expr>();
    for (const name of names) {
      const key = this.#names.get(name);
      if (key !== undefined) this.#byName.collect(key, expressions);
      if (name === WHOLE_MODULE) for (const expr of this.#imports) expressions.add(expr);
    }
    for (const index of declarations) this.#byDeclaration.collect(index, expressions);
    const places = new Set<number>();
    for (const expr of expressions) {
      this.#users.collect(expr, expressions);
      this.#places.collect(expr, places);
    }
    const { references, definitions } = this.#code;
    const firstEntry = references.length + definitions.length;
    const firstExport = firstEntry + this.#entries.length;
    const found: Spellings = { expressions, references: [], definitions: [], entries: [], exports: [] };
    for (const at of [...places].sort((a, b) => a - b)) {
      if (at < references.length) found.references.push(references[at] as Reference);
      else if (at < firstEntry) found.definitions.push(at - references.length);
      else if (at < firstExport) found.entries.push(this.#entries[at - firstEntry] ?? UNKNOWN);
      else found.exports.push(this.#exports[at - firstExport] as Spellings["exports"][number]);
    }
    return found;
  }
}

const indexes = {
  plain: new WeakMap<CodeFacts, SpellingIndex>(),
  javascript: new WeakMap<CodeFacts, SpellingIndex>(),
};

/** Where a file spells one of the names, or refers to one of its own declarations. JavaScript has more ways to. */
export function spellingsIn(
  code: CodeFacts,
  language: Language,
  names: Iterable<string>,
  declarations: readonly number[] = [],
): Spellings {
  const isJavaScript = familyOf(language) === "javascript";
  const known = isJavaScript ? indexes.javascript : indexes.plain;
  return cached(known, code, () => new SpellingIndex(code, isJavaScript)).of(names, declarations);
}
