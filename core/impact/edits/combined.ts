import { RepociteError } from "../../base/errors.ts";

export const COMBINED_HEADER = /^diff --(?:cc|combined) (.+)/;
const HUNK_HEADER = /^(@{3,}) ((?:-\d+(?:,\d+)? )+)\+(\d+)(?:,(\d+))? @{3}/;

/** Whether a line starts a hunk that compares a result with several parents. */
export function startsCombinedHunk(line: string | undefined): boolean {
  return line?.startsWith("@@@") === true;
}

/**
 * Reads the hunks that start at `start`, as git prints them for a merge or a conflict, and gives ordinary hunks for
 * each parent. A line has one column for each parent, with `+` if that parent lacks it and `-` if only it has it.
 */
export function splitByParent(lines: readonly string[], start: number): { parents: string[][]; end: number } {
  const parents: string[][] = [];
  let at = start;
  while (startsCombinedHunk(lines[at])) {
    const header = HUNK_HEADER.exec(lines[at] ?? "");
    if (!header) throw unreadable(at);
    const starts = Array.from((header[2] ?? "").matchAll(/-(\d+)/g), ([, line]) => line);
    const bodies = starts.map((): string[] => []);
    let toCome = Number(header[4] ?? 1);
    for (at++; at < lines.length; at++) {
      const line = lines[at] ?? "";
      const signs = line.slice(0, starts.length).padEnd(starts.length);
      const isRemoved = /^ *-[ -]*$/.test(signs);
      // Once the result is whole only removed lines can follow, and neither a file's header nor a signature is one.
      if (toCome === 0 && (!isRemoved || line === "-- " || isFileHeader(lines, at))) break;
      if (line.startsWith("\\")) continue;
      if (!isRemoved && !/^[ +]+$/.test(signs)) throw unreadable(at);
      if (!isRemoved) toCome--;
      for (const [parent, body] of bodies.entries()) {
        if (!isRemoved || signs[parent] === "-") body.push(signs[parent] + line.slice(starts.length));
      }
    }
    if (toCome > 0) throw unreadable(at - 1);
    for (const [parent, body] of bodies.entries()) {
      const hunks = parents[parent] ?? [];
      parents[parent] = hunks;
      if (body.every((line) => line[0] === " ")) continue;
      const count = (other: string) => body.filter((line) => line[0] !== other).length;
      hunks.push(`@@ -${starts[parent]},${count("+")} +${header[3]},${count("-")} @@\n${body.join("\n")}`);
    }
  }
  return { parents: parents.filter((hunks) => hunks.length > 0), end: at };
}

function isFileHeader(lines: readonly string[], at: number): boolean {
  return lines[at]?.startsWith("--- ") === true && lines[at + 1]?.startsWith("+++ ") === true;
}

function unreadable(index: number): RepociteError {
  return new RepociteError("usage", `The combined diff cannot be read at line ${index + 1}.`);
}
