import { stripAnsi } from "../base/terminal-text.ts";
import { maskSecrets } from "../discover/secrets.ts";
import { eventOf, familyOf, Kind, kindOf, shapeOf } from "./line-kinds.ts";

/** More errors than this that differ only in a number are one error that keeps happening. */
const MOST_VARIANTS = 10;

/** One error, by the positions of its lines. */
export interface Occurrences {
  first: number;
  last: number;
  count: number;
}

/** A log as a terminal would show it, with what each line is. Positions count from 0. */
export class Log {
  readonly lines: string[];
  readonly kinds: Uint8Array;
  /** For each line, the position of the first line of the same shape. */
  readonly shapes: Uint32Array;
  /** At the first line of each shape, how many lines have it. */
  readonly shapeCounts: Uint32Array;
  /** In the order of their first lines. */
  readonly errors: Occurrences[];
  readonly hadSecrets: boolean;
  /** Whether a carriage return wrote over some text. */
  readonly hadOverwrites: boolean;

  constructor(input: string) {
    const plain = stripAnsi(input.replace(/^\ufeff/, ""));
    const written = splitLines(plain);
    const visible = written.map(lastOverwrite);
    this.hadOverwrites = written.some((line, index) => line.trim() !== visible[index]?.trim());
    const text = visible.join("\n");
    const masked = maskSecrets(text);
    this.hadSecrets = masked !== text;
    this.lines = this.hadSecrets ? masked.split("\n") : visible;

    this.kinds = new Uint8Array(this.lines.length);
    this.shapes = new Uint32Array(this.lines.length);
    this.shapeCounts = new Uint32Array(this.lines.length);
    this.#classify();
    this.errors = this.#distinctErrors();
  }

  #classify(): void {
    const firstByShape = new Map<string, number>();
    let kind: Kind = Kind.blank;
    let first = 0;
    for (let at = 0; at < this.lines.length; at++) {
      const line = this.lines[at] ?? "";
      if (line !== this.lines[at - 1]) {
        kind = kindOf(line);
        // Frames that differ in a number are different places.
        const shape = kind + (kind === Kind.frame ? eventOf(line) : shapeOf(line));
        first = firstByShape.get(shape) ?? at;
        if (first === at) firstByShape.set(shape, at);
      }
      this.kinds[at] = kind;
      this.shapes[at] = first;
      this.shapeCounts[first] = (this.shapeCounts[first] ?? 0) + 1;
    }
  }

  #distinctErrors(): Occurrences[] {
    const families = new Map<string, Occurrences & { variants: Map<string, Occurrences> }>();
    for (let at = this.kinds.indexOf(Kind.error); at >= 0; at = this.kinds.indexOf(Kind.error, at + 1)) {
      const event = eventOf(this.lines[at] ?? "");
      const name = familyOf(event);
      const family = families.get(name) ?? { first: at, last: at, count: 0, variants: new Map() };
      const variant = family.variants.get(event) ?? { first: at, last: at, count: 0 };
      families.set(name, family);
      if (family.variants.size <= MOST_VARIANTS) family.variants.set(event, variant);
      for (const occurrences of [family, variant]) {
        occurrences.last = at;
        occurrences.count++;
      }
    }
    return [...families.values()]
      .flatMap((family) => (family.variants.size > MOST_VARIANTS ? [family] : [...family.variants.values()]))
      .sort((a, b) => a.first - b.first);
  }
}

/** Lines are counted as `grep -n` counts them, unless carriage returns are all there is. */
function splitLines(text: string): string[] {
  const lines = text.split(text.includes("\n") ? "\n" : "\r");
  if (lines.at(-1) === "") lines.pop();
  return lines;
}

/** A progress bar redraws its line. An error that was drawn over is still worth keeping. */
function lastOverwrite(line: string): string {
  const trimmed = line.trimEnd();
  if (!trimmed.includes("\r")) return trimmed;
  const draws = trimmed.split("\r");
  return draws.filter((draw, index) => index === draws.length - 1 || kindOf(draw) === Kind.error).join(" ");
}
