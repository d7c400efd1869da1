import { readdirSync, readFileSync } from "node:fs";

/** The name and text of each file in a folder of `test/fixtures`. */
export function fixturesIn(folder: string): { name: string; text: string }[] {
  const url = new URL(`../fixtures/${folder}/`, import.meta.url);
  return readdirSync(url).map((name) => ({ name, text: readFileSync(new URL(name, url), "utf8") }));
}

/** Splits a text into files at its `--- path` or `=== path` lines. */
export function filesIn(text: string): Record<string, string> {
  const parts = text.split(/^(?:---|===) (.+)\n/m).slice(1);
  return Object.fromEntries(parts.flatMap((path, at) => (at % 2 === 0 ? [[path, parts[at + 1]]] : [])));
}

const MARK = /[ \t]*«(.*)»$/gm;

/** Splits a sample into its source and what is expected of it, which stands in «» at line ends. */
export function readMarks(sample: string) {
  const marks = [...sample.matchAll(MARK)].flatMap(([, expected = ""]) => expected.split("; "));
  return { text: sample.replace(MARK, ""), marks };
}

/** A sample of several files, with each mark as `path:line mark`. */
export function readMarkedFiles(sample: string) {
  const files: Record<string, string> = {};
  const marks: string[] = [];
  for (const [path, text] of Object.entries(filesIn(sample))) {
    files[path] = readMarks(text).text;
    for (const [at, line] of text.split("\n").entries()) {
      marks.push(...readMarks(line).marks.map((mark) => `${path}:${at + 1} ${mark}`));
    }
  }
  return { files, marks: marks.sort() };
}
