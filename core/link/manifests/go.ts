import { folderOf } from "../../base/folders.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import type { ResolutionContext } from "../context.ts";

/** A `go.mod` or a `go.work`, which share one syntax. */
export interface GoManifest {
  manifest: IndexedFile;
  folder: string;
  /** The module's path. Empty for a `go.work`. */
  module: string;
  requires: { module: string; line: number }[];
  /** From a module's path to another's, or to a folder as written. */
  replacements: Map<string, string>;
  /** The folders that a `go.work` uses, as written. */
  uses: string[];
}

export function readGoManifests(
  context: ResolutionContext,
  name: "go.mod" | "go.work",
): Promise<GoManifest[]> {
  return context.readAll(name, (text, manifest) => {
    const parsed = parse(text, manifest);
    // An empty go.mod is the usual way to keep a folder out of the module above it.
    if (name === "go.mod" && parsed.module === "" && directives(text).length > 0) {
      throw new SyntaxError("No module directive");
    }
    return parsed;
  });
}

function parse(text: string, manifest: IndexedFile): GoManifest {
  const folder = folderOf(manifest.path);
  const parsed: GoManifest = {
    manifest,
    folder,
    module: "",
    requires: [],
    replacements: new Map(),
    uses: [],
  };
  for (const { words, line } of directives(text)) {
    const [verb, first = ""] = words;
    const replacement = words.includes("=>") ? words[words.indexOf("=>") + 1] : undefined;
    if (verb === "module") parsed.module = first;
    else if (verb === "require") parsed.requires.push({ module: first, line });
    else if (verb === "use") parsed.uses.push(first);
    else if (verb === "replace" && replacement) parsed.replacements.set(first, replacement);
  }
  return parsed;
}

/** Each line's words. A line inside `verb ( ... )` starts with that verb. */
export function directives(text: string): { words: string[]; line: number }[] {
  const found: { words: string[]; line: number }[] = [];
  let block: string | undefined;
  text.split("\n").forEach((content, index) => {
    const tokens: string[] =
      (content.split("//", 1)[0] ?? "").match(/"[^"]*"|`[^`]*`|[()]|[^\s()"`]+/g) ?? [];
    const words = tokens.filter((token) => token !== "(" && token !== ")").map(unquoted);
    if (block !== undefined) words.unshift(block);
    if (tokens.includes("(")) block = words[0];
    if (tokens.includes(")")) block = undefined;
    if (words.length > 1) found.push({ words, line: index + 1 });
  });
  return found;
}

function unquoted(token: string): string {
  return /^["`]/.test(token) ? token.slice(1, -1) : token;
}
