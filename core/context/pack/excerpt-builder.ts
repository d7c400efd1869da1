import type { Excerpt, KnownExcerpt, LineRange } from "../../api/index.ts";
import { citation } from "../../base/printable.ts";
import { qualifiedName } from "../../extract/facts.ts";
import type { Snapshot } from "../../store/snapshot.ts";
import { cutExcerpt, type Layout, renderExcerpt } from "../excerpt.ts";
import { knownRanges } from "../receipt.ts";
import { type OpenedFile, trimmed } from "./opened.ts";
import type { ChosenPassage } from "./types.ts";

/** An excerpt, or a reference to one that the reader has. */
export interface Shown {
  text: string;
  excerpt?: Excerpt;
  known?: KnownExcerpt;
  source: string;
  picks: ChosenPassage[];
}

/** A gap this small between two passages costs about what a second header would. */
const MAX_GAP = { lines: 5, characters: 120 };
const MAX_NAMES = 3;
const MAX_NAME_LENGTH = 80;

/** Turns the chosen passages of one file into excerpts that neither overlap nor repeat what the reader knows. */
export class ExcerptBuilder {
  readonly #snapshot: Snapshot;
  readonly #file: OpenedFile;
  readonly #layout: Layout;
  readonly #known: (LineRange & { receipt: string })[];

  constructor(snapshot: Snapshot, file: OpenedFile, known: readonly string[], layout: Layout) {
    this.#snapshot = snapshot;
    this.#file = file;
    this.#layout = layout;
    this.#known = knownRanges(snapshot.services.hasher, file.file.path, file.lines, known);
  }

  show(picks: readonly ChosenPassage[]): Shown[] {
    const { file, lines } = this.#file;
    const overlapping = (range: LineRange) =>
      picks.filter(({ start, end }) => start <= range.end && range.start <= end);
    const known = this.#known
      .filter((range) => overlapping(range).length > 0)
      .map((range) => ({ path: file.path, ...range }));
    const excerpts = joined(picks, lines)
      .flatMap((range) => without(range, this.#known))
      .flatMap((range) => trimmed(lines, range) ?? [])
      .filter((range) => overlapping(range).length > 0)
      .map((range) => cutExcerpt(this.#snapshot, file, lines, range, this.#why(range, overlapping(range))));
    const items: (Excerpt | KnownExcerpt)[] = [...excerpts, ...known];
    return items
      .sort((a, b) => a.start - b.start)
      .map((item) => {
        const common = { picks: overlapping(item), source: lines.slice(item.start - 1, item.end).join("\n") };
        if ("why" in item) return { ...common, text: renderExcerpt(item, this.#layout), excerpt: item };
        const text = `== ${citation(this.#layout.from, item.path, item.start, item.end)} known [${item.receipt}]\n`;
        return { ...common, text, known: item };
      });
  }

  /** Names what is shown. A declaration that is shown in part has its whole range beside it, for `expand`. */
  #why(range: LineRange, picks: readonly ChosenPassage[]): string {
    const passages = picks.map((pick) => pick.passage);
    const indexes = [...new Set(passages.flatMap((passage) => passage.declaration ?? []))];
    const names = indexes
      .slice(0, MAX_NAMES)
      .sort((a, b) => a - b)
      .flatMap((index) => this.#file.declarations[index] ?? [])
      .map((declaration) => {
        const name = qualifiedName(declaration).slice(0, MAX_NAME_LENGTH);
        const isWhole = range.start <= declaration.start && declaration.end <= range.end;
        return isWhole ? name : `in ${name} (${declaration.start}-${declaration.end})`;
      });
    if (indexes.length > MAX_NAMES) names.push("…");
    const events = passages.flatMap(({ event }) =>
      event ? event.what + (event.isExact ? ` at ${event.line}` : "") : [],
    );
    const labels = [...new Set(passages.flatMap(({ label }) => label ?? []))].join(", ");
    const what = [...names, ...events].join(", ");
    return labels && what ? `${labels}: ${what}` : labels || what || "top level";
  }
}

/** Neighbours become one range, unless their labels put them in an order of their own. */
function joined(picks: readonly ChosenPassage[], lines: readonly string[]): LineRange[] {
  const ranges: LineRange[] = [];
  let label: string | undefined;
  for (const { start, end, passage } of picks.toSorted((a, b) => a.start - b.start)) {
    const last = ranges.at(-1);
    const gap = lines.slice(last?.end ?? start, start - 1);
    const isSmall = gap.length <= MAX_GAP.lines && gap.join("").length <= MAX_GAP.characters;
    if (last && (start <= last.end || (isSmall && passage.label === label)))
      last.end = Math.max(last.end, end);
    else ranges.push({ start, end });
    label = passage.label;
  }
  return ranges;
}

/** `holes` are in order of their starts. */
function without(range: LineRange, holes: readonly LineRange[]): LineRange[] {
  const left: LineRange[] = [];
  let { start } = range;
  for (const hole of holes) {
    if (hole.start > start) left.push({ start, end: Math.min(range.end, hole.start - 1) });
    start = Math.max(start, hole.end + 1);
  }
  return [...left, { start, end: range.end }].filter((part) => part.start <= part.end);
}
