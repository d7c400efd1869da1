import type { Declaration } from "../facts.ts";
import type { ScannerRules } from "../walk/language.ts";

interface Heading {
  name: string;
  level: number;
  line: number;
  start: number;
}

const MAX_TITLE_LENGTH = 200;

/** A heading's range is its section: all up to the next heading of its level or a higher one. */
function sections(headings: Heading[], lines: string[]): Declaration[] {
  const declarations: Declaration[] = [];
  const open: { level: number; index: number; declaration: Declaration }[] = [];
  const closeBefore = (line: number, level: number) => {
    let end = line - 1;
    while (end > 1 && lines[end - 1]?.trim() === "") end--;
    for (let last = open.at(-1); last && last.level >= level; last = open.at(-1)) {
      last.declaration.end = Math.max(last.declaration.line, end);
      open.pop();
    }
  };
  for (const { name, level, line, start } of headings) {
    closeBefore(start, level);
    const title = name.slice(0, MAX_TITLE_LENGTH);
    const declaration: Declaration = {
      name: title,
      kind: "heading",
      line,
      start,
      end: line,
      signatureEnd: line,
      exported: false,
    };
    const parent = open.at(-1);
    if (parent) declaration.parent = parent.index;
    open.push({ level, index: declarations.push(declaration) - 1, declaration });
  }
  closeBefore(lines.length + 1, 0);
  return declarations;
}

/** The character that a line repeats, if it holds nothing else. */
function ruleOf(line: string | undefined): string | undefined {
  const text = line?.trimEnd() ?? "";
  const mark = text.charAt(0);
  return /[!-/:-@[-`{-~]/.test(mark) && text === mark.repeat(text.length) ? mark : undefined;
}

function atxHeading(text: string): { name: string; level: number } | undefined {
  const marks = /^ {0,3}(#{1,6})[ \t]/.exec(text);
  if (!marks) return undefined;
  const words = text
    .slice(marks[0].length)
    .trim()
    .split(/[ \t]+/);
  if (ruleOf(words.at(-1)) === "#") words.pop();
  const name = words.join(" ");
  return name ? { name, level: marks[1]?.length ?? 1 } : undefined;
}

export const markdown: ScannerRules = {
  scan(text) {
    const lines = text.split("\n");
    const headings: Heading[] = [];
    const frontMatterEnd =
      lines[0]?.trim() === "---" ? lines.findIndex((line, at) => at > 0 && line.trim() === "---") : -1;
    let fence = "";
    let inComment = false;
    for (let at = frontMatterEnd + 1; at < lines.length; at++) {
      const line = lines[at] ?? "";
      const trimmed = line.trim();
      if (fence) {
        if (trimmed.startsWith(fence) && ruleOf(trimmed)) fence = "";
        continue;
      }
      if (inComment || trimmed.startsWith("<!--")) {
        inComment = !line.includes("-->");
        continue;
      }
      fence = /^(?:`{3,}(?!`)(?=[^`]*$)|~{3,})/.exec(trimmed)?.[0] ?? "";
      const place = { line: at + 1, start: at + 1 };
      const atx = atxHeading(line);
      const underline = ruleOf(lines[at + 1]);
      const isOneLineParagraph =
        /^[^\s>*+|<#`~=-]/.test(line) && (at === frontMatterEnd + 1 || !lines[at - 1]?.trim());
      if (atx) headings.push({ ...atx, ...place });
      else if (isOneLineParagraph && (underline === "=" || underline === "-")) {
        headings.push({ name: trimmed, level: underline === "=" ? 1 : 2, ...place });
      }
    }
    return sections(headings, lines);
  },
};

/** A title is underlined, and perhaps overlined, with punctuation. Styles rank in the order they first appear. */
export const restructuredText: ScannerRules = {
  scan(text) {
    const lines = text.split("\n");
    const headings: Heading[] = [];
    const styles: string[] = [];
    for (const [at, line] of lines.entries()) {
      const name = line.trim();
      const underline = ruleOf(lines[at + 1]);
      const isLongEnough = (lines[at + 1]?.trimEnd().length ?? 0) >= Math.min(name.length, 4);
      if (!name || !underline || !isLongEnough || ruleOf(name)) continue;
      const overlined = ruleOf(lines[at - 1]) === underline && !lines[at - 2]?.trim();
      if (!overlined && /^\s/.test(line)) continue;
      const style = overlined ? underline + underline : underline;
      if (!styles.includes(style)) styles.push(style);
      headings.push({ name, level: styles.indexOf(style) + 1, line: at + 1, start: overlined ? at : at + 1 });
    }
    return sections(headings, lines);
  },
};
