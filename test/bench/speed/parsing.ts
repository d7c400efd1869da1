import { execFileSync } from "node:child_process";
import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Parser } from "web-tree-sitter";
import { languageOf } from "../../../core/extract/language-of.ts";
import { LANGUAGE_RULES } from "../../../core/extract/languages/index.ts";
import { loadGrammar } from "../../../core/extract/syntax/grammar.ts";
import { packagedWasm } from "../../../runtimes/node/wasm.ts";

/** The CPU seconds that our grammars take to parse a repository, with the trees thrown away. */
export async function parsingAlone(root: string): Promise<number> {
  const paths = execFileSync("git", ["ls-files", "-z"], { cwd: root, encoding: "utf8", maxBuffer: 2 ** 28 });
  const texts = new Map<string, string[]>();
  for (const path of paths.split("\0").filter((path) => lstatSync(join(root, path)).isFile())) {
    const bytes = readFileSync(join(root, path));
    const language = LANGUAGE_RULES[languageOf(path, bytes)];
    if (!language || !("grammar" in language) || path.includes(".min.")) continue;
    if (!texts.has(language.grammar)) texts.set(language.grammar, []);
    texts.get(language.grammar)?.push(bytes.toString());
  }
  const before = process.cpuUsage();
  for (const [grammar, sources] of texts) {
    const { language } = await loadGrammar(packagedWasm, grammar);
    const parser = new Parser().setLanguage(language);
    for (const source of sources) parser.parse(source)?.delete();
  }
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}
