// Reads a template as HTML in one pass. Its code is covered first, since that may hold quotes and angle brackets.

import { partitionPoint } from "../../../../base/binary-search.ts";
import { lineFinder } from "../../../../base/lines.ts";
import type { Hole } from "./holes.ts";
import type { Code, Parts } from "./types.ts";

export interface Span {
  start: number;
  end: number;
}

export interface Element extends Span {
  /** In lower case, and with its slash for an end tag. */
  name: string;
  /** A name may come twice, in two branches of a condition. */
  attributes: (Span & { name: string })[];
  /** What a script holds. */
  body?: Span;
}

const MAX_BRANCHES = 8;
const ATTRIBUTE =
  /[\s/]{0,400}([^\s"'<>=/]{1,400})(?: ?= ?(?:"([^"]{0,4000})"|'([^']{0,4000})'|([^\s<>]{0,400})))?/y;

export class Markup {
  /** The template with `_` in place of what prints a value, and spaces in place of its other code. */
  readonly covered: string;
  readonly holes: readonly Hole[];
  readonly lineAt: (offset: number) => number;
  /** The holes that `partsOf` has given out. */
  readonly taken = new Set<Hole>();

  constructor(text: string, holes: readonly Hole[]) {
    const pieces = holes.map(
      ({ kind, start, end }, at) =>
        text.slice(holes[at - 1]?.end ?? 0, start) + (kind === "value" ? "_" : " ").repeat(end - start),
    );
    this.covered = pieces.join("") + text.slice(holes.at(-1)?.end ?? 0);
    this.holes = holes;
    this.lineAt = lineFinder(text);
  }

  /** The tags in order, but for those in comments and scripts. */
  *elements(): Generator<Element> {
    const text = this.covered;
    const opener = /<!--|<(\/?[a-z][\w:.-]{0,80})/gi;
    const after = (closer: string, from: number) => {
      const at = text.indexOf(closer, from);
      return at < 0 ? text.length : at;
    };
    for (let found = opener.exec(text); found; found = opener.exec(text)) {
      const name = found[1]?.toLowerCase();
      if (!name) {
        opener.lastIndex = after("-->", opener.lastIndex);
        continue;
      }
      const element: Element = { name, attributes: [], start: found.index, end: opener.lastIndex };
      ATTRIBUTE.lastIndex = element.end;
      for (let it = ATTRIBUTE.exec(text); it; it = ATTRIBUTE.exec(text)) {
        const quoted = it[2] ?? it[3];
        element.end = ATTRIBUTE.lastIndex;
        const end = element.end - (quoted === undefined ? 0 : 1);
        const start = end - (quoted ?? it[4] ?? "").length;
        element.attributes.push({ name: it[1]?.toLowerCase() ?? "", start, end });
      }
      // A script of another type holds a template for the browser, which is markup too.
      const isScript = name === "script" && !/html|template/.test(this.textOf(element, "type") ?? "");
      if (isScript) element.body = { start: element.end, end: after("</script", element.end) };
      opener.lastIndex = element.body?.end ?? element.end;
      yield element;
    }
  }

  /** The first attribute of a name, with its holes covered. */
  textOf({ attributes }: Element, name: string): string | undefined {
    const found = attributes.find((it) => it.name === name);
    return found && this.covered.slice(found.start, found.end).trim();
  }

  holesIn({ start, end }: Span): Hole[] {
    const before = (offset: number) => partitionPoint(this.holes, (hole) => hole.start < offset);
    return this.holes.slice(before(start), before(end));
  }

  codeOf({ code, start, end }: Hole): Code {
    return { code, line: this.lineAt(start), last: this.lineAt(end) };
  }

  /** What a span may print: with each branch of the condition in it, or without its only one. */
  partsOf(span: Span): Parts[] {
    const stretches: Parts[] = [[]];
    let read = span.start;
    const addText = (end: number) => {
      const text = this.covered.slice(read, end).trim();
      if (text) stretches.at(-1)?.push(text);
    };
    for (const hole of this.holesIn(span)) {
      addText(hole.start);
      if (hole.kind === "statement") stretches.push([]);
      if (hole.kind === "value") {
        stretches.at(-1)?.push(this.codeOf(hole));
        this.taken.add(hole);
      }
      read = hole.end;
    }
    addText(span.end);
    const [first = [], ...branches] = stretches;
    const last = branches.pop() ?? [];
    if (branches.length < 2) branches.push([]);
    return branches.slice(0, MAX_BRANCHES).map((branch) => [...first, ...branch, ...last]);
  }
}
