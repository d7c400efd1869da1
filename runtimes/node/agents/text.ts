/** Spells the newlines of an addition as the file does. */
export function withLineEndsOf(text: string, addition: string): string {
  return addition.replaceAll("\n", /\r\n|\n/.exec(text)?.[0] ?? "\n");
}

export function splice(text: string, from: number, to: number, addition: string): string {
  return text.slice(0, from) + withLineEndsOf(text, addition) + text.slice(to);
}

/** Adds lines at the end, after a blank one. */
export function appendBlock(text: string, block: string): string {
  const ending = text.slice(-4).replaceAll("\r", "");
  const gap = text === "" || ending.endsWith("\n\n") ? "" : ending.endsWith("\n") ? "\n" : "\n\n";
  return splice(text, text.length, text.length, `${gap}${block}\n`);
}

/** Takes lines out, with the blank one that `appendBlock` puts before them. Words that share a line with them stay. */
export function removeBlock(text: string, from: number, to: number): string {
  const [before, after] = [text.slice(0, from), text.slice(to)];
  const isWholeLines = (before === "" || before.endsWith("\n")) && /^(?:\r?\n|$)/.test(after);
  if (!isWholeLines) return before + after;
  const gap = /\n(\r?\n)$/.exec(before.slice(-3))?.[1] ?? "";
  return before.slice(0, before.length - gap.length) + after.replace(/^\r?\n/, "");
}

/** The indentation of the line that holds an offset. */
export function indentAt(text: string, offset: number): string {
  const line = text.slice(text.lastIndexOf("\n", offset) + 1, offset);
  return line.slice(0, line.length - line.trimStart().length);
}
