import { execFileSync } from "node:child_process";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const git = (root: string, ...args: string[]) => execFileSync("git", args, { cwd: root, encoding: "utf8" });

/** Makes the edit of one turn, which brings a new word, and gives the edited path. */
export type Edit = (root: string, turn: number, word: string) => string;

/** Adds a statement after a line. */
function insert(root: string, path: string, at: number, word: string): string {
  const lines = readFileSync(join(root, path), "utf8").split("\n");
  const indent = /^ */.exec(lines[at])[0];
  lines.splice(at, 0, `${indent}${word} = str(${word.length}).strip()`);
  writeFileSync(join(root, path), lines.join("\n"));
  return path;
}

const TEXT = "django/utils/text.py";

/** The places in the bodies of functions that Django's latest commits changed, one for each file. */
function recentPlaces(root: string): [path: string, line: number][] {
  const paths = git(root, "log", "-200", "--format=", "--name-only", "--", "django/*.py").split("\n");
  return [...new Set(paths)].filter(Boolean).flatMap((path) => {
    const patch = git(root, "log", "-1", "--format=", "--patch", "--unified=0", "--", path);
    const changed = Number(/^@@ \S+ \+(\d+)/m.exec(patch)?.[1]) - 1;
    const lines = git(root, "show", `HEAD:${path}`).split("\n");
    const at = lines.findIndex(
      (line, index) =>
        index >= changed && /^ {4,}(?:return|if) .*[^,(]$/.test(line) && /[:)\w]$/.test(lines[index - 1]),
    );
    return at < 0 ? [] : [[path, at]];
  });
}

let places: ReturnType<typeof recentPlaces> | undefined;

export const EDITS: Record<string, Edit> = {
  "A new function"(root, _, word) {
    appendFileSync(join(root, TEXT), `\ndef ${word}():\n    return slugify('N')\n`);
    return TEXT;
  },
  "The body of `slugify`"(root, _, word) {
    const lines = readFileSync(join(root, TEXT), "utf8").split("\n");
    return insert(root, TEXT, lines.indexOf("    if allow_unicode:"), word);
  },
  "A body in another file each time"(root, turn, word) {
    places ??= recentPlaces(root);
    git(root, "checkout", "--quiet", "--", ".");
    return insert(root, ...places[turn % places.length], word);
  },
};
