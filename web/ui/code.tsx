import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { printable } from "../../core/base/printable.ts";
import { languageOf } from "../../core/extract/language-of.ts";
import { matchedRanges } from "../../core/search/matched-ranges.ts";
import { type Colours, KIND_COUNT, KINDS } from "../colour/kinds.ts";
import { useColours } from "../colour/use-colours.ts";
import { linkTo } from "../state/route.ts";

type Ranges = readonly (readonly [from: number, to: number])[];

export type MarksIn = (text: string) => Ranges;

/** The part of `text` between two offsets, with the ranges marked. */
function marked(text: string, ranges: Ranges, from = 0, to = text.length): ComponentChildren[] {
  const pieces: ComponentChildren[] = [];
  let at = from;
  for (const [start, end] of ranges) {
    if (end <= at || start >= to) continue;
    const [markFrom, markTo] = [Math.max(at, start), Math.min(to, end)];
    pieces.push(text.slice(at, markFrom), <mark>{text.slice(markFrom, markTo)}</mark>);
    at = markTo;
  }
  return [...pieces, text.slice(at, to)];
}

export function Matches({ text, terms }: { text: string; terms: readonly string[] }) {
  const shown = printable(text);
  return <>{marked(shown, matchedRanges(shown, terms))}</>;
}

/** One line, which `index` finds in `colours`. All of it becomes text nodes: none is ever parsed as HTML. */
export function colouredLine(text: string, index: number, colours: Colours | undefined, marksIn?: MarksIn) {
  const ranges = marksIn?.(text) ?? [];
  const pieces: ComponentChildren[] = [];
  let at = 0;
  for (const token of colours?.tokens.subarray(colours.starts[index], colours.starts[index + 1]) ?? []) {
    const end = at + Math.floor(token / KIND_COUNT);
    const kind = KINDS[token % KIND_COUNT]?.[0];
    const content = marked(text, ranges, at, end);
    pieces.push(kind ? <span class={`t-${kind}`}>{content}</span> : content);
    at = end;
  }
  return [...pieces, marked(text, ranges, at)];
}

/** Some lines of a file. Each number opens the file there. */
export function Snippet({
  path,
  start,
  text,
  cited,
}: {
  path: string;
  start: number;
  text: string;
  cited?: number;
}) {
  const lines = useMemo(() => printable(text).split("\n"), [text]);
  const colours = useColours(lines, languageOf(path, new Uint8Array()));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to reach it to scroll it
    <div class="code snippet" tabIndex={0}>
      <div>
        {lines.map((line, index) => (
          <div class="line" key={index} aria-current={start + index === cited ? "location" : undefined}>
            <LineNumber line={start + index} href={linkTo("file", { path, line: start + index })} />
            <span>{colouredLine(line, index, colours)}</span>
          </div>
        ))}
      </div>
    </div>
  );
}

/** The style sheet draws the number, so that it is neither copied nor found with the code. */
export function LineNumber({ line, href }: { line: number; href: string }) {
  // biome-ignore lint/a11y/useAnchorContent: a shortcut for the mouse, which would drown the code for a screen reader
  return <a class="number" href={href} data-line={line} tabIndex={-1} aria-hidden="true" />;
}
