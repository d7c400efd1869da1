import { HOLE } from "../../../link/flow/strings.ts";
import type { Basis } from "../../reading/places.ts";
import { ANY_REST, segmentsOf, shapeOf } from "../paths.ts";
import type { Endpoint } from "../types.ts";
import { type Fit, PathIndex, type Served } from "./path-index.ts";
import type { Address } from "./services.ts";

/** A guess that fits more routes than this says nothing. */
const MAX_GUESSES = 8;
const MAX_PREFIX = 4;

/** Whether a segment says nothing of which service has the path. */
export const isCommonSegment = (segment: string) => /^(api|v\d+)$/i.test(segment);

export interface Target extends Served {
  key: string;
  method: string;
  file: string;
  inTest: boolean;
  basis?: Basis;
  mounts?: Endpoint["mounts"];
}

/** Finds the targets whose paths a URL fits, wholly or in part. */
export class Routing {
  readonly #whole = new PathIndex<Target>();
  /** The ends of paths, for a URL whose start is not known. */
  readonly #ends = new PathIndex<Target>();
  /** Paths whose own start is not known. */
  readonly #unmounted = new PathIndex<Target>();

  constructor(targets: readonly Target[]) {
    for (const target of targets) {
      const [segments, shape] = [segmentsOf(target.path), shapeOf(target.path)];
      const isUnread = segments[0] === HOLE;
      const from = (at: number) => segments.slice(at).join("/");
      this.#whole.add(target);
      if (isUnread || target.basis === "possible") this.#unmounted.add(target, from(Number(isUnread)));
      const base = target.mounts?.find(({ isBase }) => isBase);
      if (base) this.#unmounted.add(target, from(shapeOf(base.prefix).length));
      for (let at = 1; at <= MAX_PREFIX && at < shape.length; at++) {
        if (shape[at] !== HOLE && shape[at] !== ANY_REST) this.#ends.add(target, from(at));
        else if (!isCommonSegment(segments[at - 1] ?? "")) break;
      }
    }
  }

  /** A route that takes any path at all is left out, unless `takesAny`. Rails takes a format after every path. */
  exact(segments: readonly string[], takesAny = false): Fit<Target>[] {
    const last = segments.at(-1) ?? "";
    const bare = last.replace(/\.\w+$/, "");
    const formatted = bare === last ? [] : this.#whole.fitting([...segments.slice(0, -1), bare]);
    return [
      ...this.#whole.fitting(segments),
      ...formatted.filter(({ target }) => target.framework === "rails" || target.framework === "grape"),
    ].filter(({ literals, isCaught }) => takesAny || literals > 0 || (segments.length === 0 && !isCaught));
  }

  /** The fits that need a guess, from the safest kind of guess to the boldest. */
  *guesses({ segments, mayLackPrefix }: Address): Generator<Fit<Target>[]> {
    const common = segments.filter(isCommonSegment).length;
    const telling = (fits: Fit<Target>[], least = 0) =>
      fits.filter(({ literals, isCaught }) => literals > least && !isCaught);
    if (mayLackPrefix) yield telling(this.#ends.fitting(segments));
    for (let at = 0; at <= MAX_PREFIX && at < segments.length; at++) {
      // Only a prefix that is known to be unread may be anything.
      const isPrefix = segments.slice(0, at).every(isCommonSegment);
      const fits = telling(this.#unmounted.fitting(segments.slice(at)));
      yield fits.filter(({ target }) => isPrefix || target.path.startsWith(`/${HOLE}/`));
    }
    if (segments.some((it) => it.includes(HOLE))) yield telling(this.#whole.fitting(segments, true), common);
  }
}

export const isTooMany = (keys: readonly unknown[]) => keys.length > MAX_GUESSES;
