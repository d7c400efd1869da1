import type { Manifest } from "./manifest.ts";

export interface GoManifest extends Manifest {
  /** From a module's path to another's, or to a folder as written. */
  replacements: Map<string, string>;
  /** The folders that a `go.work` uses, as written. */
  uses: string[];
}

/** A `go.mod` or a `go.work`, which share one syntax. */
export function readGo(text: string, path: string): GoManifest {
  const manifest: GoManifest = { dependencies: [], replacements: new Map(), uses: [] };
  const all = directives(text);
  for (const { words, line, isIndirect } of all) {
    const [verb, name = "", version] = words;
    const replacement = words.includes("=>") ? words[words.indexOf("=>") + 1] : undefined;
    const scope = isIndirect ? "indirect" : "runtime";
    if (verb === "module") manifest.provides = { name, line };
    else if (verb === "require") manifest.dependencies.push({ name, version, scope, line });
    else if (verb === "use") manifest.uses.push(name);
    else if (verb === "replace" && replacement) manifest.replacements.set(name, replacement);
  }
  // An empty go.mod is the usual way to keep a folder out of the module above it.
  if (path.endsWith(".mod") && !manifest.provides && all.length > 0)
    throw new SyntaxError("No module directive");
  return manifest;
}

/** Each line's words. A line inside `verb ( ... )` starts with that verb. */
function directives(text: string): { words: string[]; line: number; isIndirect: boolean }[] {
  let block: string | undefined;
  return text.split("\n").flatMap((content, index) => {
    const tokens: string[] =
      (content.split("//", 1)[0] ?? "").match(/"[^"]*"|`[^`]*`|[()]|[^\s()"`]+/g) ?? [];
    const words = tokens.filter((token) => token !== "(" && token !== ")").map(unquoted);
    if (block !== undefined) words.unshift(block);
    if (tokens.includes("(")) block = words[0];
    if (tokens.includes(")")) block = undefined;
    return words.length > 1 ? { words, line: index + 1, isIndirect: content.includes("// indirect") } : [];
  });
}

function unquoted(token: string): string {
  return /^["`]/.test(token) ? token.slice(1, -1) : token;
}
