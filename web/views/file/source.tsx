import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { FileOutline } from "../../../core/api/index.ts";
import { printable } from "../../../core/base/printable.ts";
import { matchedRanges } from "../../../core/search/matched-ranges.ts";
import { parseQuery } from "../../../core/search/query.ts";
import type { Colours } from "../../colour/kinds.ts";
import { useColours } from "../../colour/use-colours.ts";
import { go, linkTo } from "../../state/route.ts";
import { colouredLine, LineNumber, type MarksIn } from "../../ui/code.tsx";
import { clickedName, rangesOfName } from "./names.ts";

// All of the text is in the page, so the browser's find and select work. But a block is one text node, and is not
// even laid out, until it comes near the view.
const BLOCK_LINES = 100;
/** As `--line` in the style sheet. */
const LINE_HEIGHT = 20;
const MAX_LINE_LENGTH = 5000;
const TAB_WIDTH = 4;
const GUTTER_COLUMNS = 12;

interface SourceProps {
  file: FileOutline;
  /** The chosen lines, or 0. */
  line: number;
  end: number;
  /** What to mark: the words of a search, or one name. */
  query?: string;
  name?: string;
  /** A panel takes room from the source, which may hide the line. */
  hasPanel: boolean;
}

export function Source({ file, line, end, query = "", name, hasPanel }: SourceProps) {
  const scroller = useRef<HTMLElement>(null);
  const lines = useMemo(() => (file.lines ?? []).map(shownLine), [file]);
  const columns = useMemo(() => lines.reduce((most, text) => Math.max(most, columnsOf(text)), 0), [lines]);
  const marksIn = useMemo((): MarksIn | undefined => {
    const terms = parseQuery(query).map((clause) => clause.text);
    if (terms.length > 0) return (text) => matchedRanges(text, terms);
    return name ? (text) => rangesOfName(text, name) : undefined;
  }, [query, name]);
  const colours = useColours(lines, file.language);

  useLayoutEffect(() => {
    const view = scroller.current;
    if (!view) return;
    const top = (line - 1) * LINE_HEIGHT;
    const below = hasPanel ? 2 : 6;
    const isInView = top >= view.scrollTop && top + below * LINE_HEIGHT <= view.scrollTop + view.clientHeight;
    if (line > 0 && !isInView) view.scrollTop = top - view.clientHeight / 4;
    if (document.activeElement === document.body) view.focus();
    // A match may lie far to the right.
    const match = view.querySelector("[aria-current] mark")?.getBoundingClientRect();
    const { left, right } = view.getBoundingClientRect();
    if (match && match.right > right) view.scrollLeft += match.left - (left + right) / 2;
  }, [line, hasPanel]);

  function showReferences(event: MouseEvent) {
    const clicked = clickedName(event);
    if (clicked) go(linkTo("file", { path: file.path, line: clicked.line, refs: clicked.name }));
  }

  const firsts = Array.from(
    { length: Math.ceil(lines.length / BLOCK_LINES) },
    (_, block) => block * BLOCK_LINES,
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to reach it to scroll it
    // biome-ignore lint/a11y/useKeyWithClickEvents: the keyboard has the References button
    <section class="code source" ref={scroller} tabIndex={0} aria-label="Source" onClick={showReferences}>
      {lines.length === 0 && <p class="none">This file is empty.</p>}
      <div style={{ minWidth: `${columns + GUTTER_COLUMNS}ch` }}>
        {firsts.map((first) => (
          <Block key={first} {...{ path: file.path, lines, first, colours, marksIn, line, end }} />
        ))}
      </div>
    </section>
  );
}

interface BlockProps {
  path: string;
  lines: readonly string[];
  first: number;
  colours?: Colours;
  marksIn?: MarksIn;
  line: number;
  end: number;
}

function Block({ path, lines, first, colours, marksIn, line, end }: BlockProps) {
  const element = useRef<HTMLDivElement>(null);
  const [wasNear, setNear] = useState(false);
  const own = useMemo(() => lines.slice(first, first + BLOCK_LINES), [lines, first]);
  const isDrawn = wasNear || Math.abs(line - first - BLOCK_LINES / 2) <= BLOCK_LINES;
  // The chosen lines matter only to the blocks that hold them.
  const [from, to] = line <= first + BLOCK_LINES && end > first ? [line, end] : [0, 0];

  useEffect(() => {
    const block = element.current;
    if (!block || wasNear) return;
    const options = { root: block.closest(".source"), rootMargin: "100% 0px" };
    const observer = new IntersectionObserver(
      (seen) => seen.some((entry) => entry.isIntersecting) && setNear(true),
      options,
    );
    observer.observe(block);
    return () => observer.disconnect();
  }, [wasNear]);

  const content = useMemo(() => {
    if (!isDrawn) return <div class="plain-lines">{`${own.join("\n")}\n`}</div>;
    return own.map((text, offset) => {
      const number = first + offset + 1;
      return (
        <div class="line" key={number} aria-current={from <= number && number <= to ? "location" : undefined}>
          <LineNumber line={number} href={linkTo("file", { path, line: number })} />
          <span>{colouredLine(text, number - 1, colours, marksIn)}</span>
        </div>
      );
    });
  }, [own, isDrawn, colours, marksIn, from, to]);

  return (
    <div class="block" ref={element} style={{ height: `${own.length * LINE_HEIGHT}px` }}>
      {content}
    </div>
  );
}

function shownLine(text: string): string {
  const cut = text.length - MAX_LINE_LENGTH;
  return printable(cut > 0 ? `${text.slice(0, MAX_LINE_LENGTH)} … ${cut} more characters` : text);
}

/** At least the line's width. A character outside ASCII may be twice as wide. */
function columnsOf(text: string): number {
  const unusual: string[] = text.match(/[^ -~]/g) ?? [];
  return unusual.reduce((sum, character) => sum + (character === "\t" ? TAB_WIDTH - 1 : 1), text.length);
}
