import { cached } from "../../../base/remember.ts";
import { HOLE } from "../../../link/flow/strings.ts";
import { ANY_REST, segmentsOf, shapeOf } from "../paths.ts";

/** Frameworks that ignore the case of a path unless they are told otherwise. */
const IGNORES_CASE = /^(aspnet|razor|express|koa|nestjs|fiber)/;
/** `:id?`, `{id?}`, `{id=1}` and `[[id]]`. */
const OPTIONAL = /^:\w+\?$|^\{[^{}=]*(\?|=[^{}]*)\}$|^\[\[\w+\]\]$/;
const WHOLE_NUMBER = /^<int:|^\{\w+:(int|long|\\d\+|\[0-9\]\+)[:?}]/;
const MAX_OPTIONAL = 4;
const MAX_SEGMENTS = 32;
/** The nodes and paths that one search may visit. Only a URL that is mostly holes, or says little, comes near it. */
const MAX_VISITS = 2000;

export interface Served {
  path: string;
  framework?: string;
}

/** How a URL fits a path. */
export interface Fit<T> {
  target: T;
  /** Higher for more literal segments, and for earlier ones, as routers choose. */
  score: number;
  literals: number;
  /** A catch-all took a part of the URL. */
  isCaught: boolean;
}

interface Entry<T> {
  target: T;
  /** As the route spells them. */
  segments: string[];
  shape: string[];
}

interface TrieNode<T> {
  children: Map<string, TrieNode<T>>;
  entries: Entry<T>[];
}

const newNode = <T>(): TrieNode<T> => ({ children: new Map(), entries: [] });

/** Finds the paths that a URL fits, in a time that does not grow with their number. */
export class PathIndex<T extends Served> {
  readonly #root = newNode<T>();

  /** `path` may be a part of the target's own. */
  add(target: T, path = target.path): void {
    // Spring matches a variable's pattern, as in `{name:.+}`, within one segment.
    const own = target.framework === "spring" ? path.replace(/:\.[*+]\}/g, "}") : path;
    for (const segments of spellingsOf(own)) {
      const shape = shapeOf(segments.join("/"));
      let node = this.#root;
      for (const part of shape) node = cached(node.children, part.toLowerCase(), newNode<T>);
      node.entries.push({ target, segments, shape });
    }
  }

  /** With `guesses`, a segment with a hole may also stand for a literal one. A search that is cut short finds nothing. */
  fitting(url: readonly string[], guesses = false): Fit<T>[] {
    const ends: { entries: Entry<T>[]; taken: string[] }[] = [];
    let visits = 0;
    // `taken` has the URL's segment for each of the path's, and an empty one for a catch-all.
    const visit = (node: TrieNode<T> | undefined, at: number, taken: string[]): void => {
      if (!node || visits++ > MAX_VISITS) return;
      const segment = url[at];
      const rest = node.children.get(ANY_REST);
      for (let end = at; rest && end <= url.length; end++) visit(rest, end, [...taken, ""]);
      if (segment === undefined) {
        visits += node.entries.length;
        ends.push({ entries: node.entries, taken });
        return;
      }
      const literals = segment.includes(HOLE)
        ? guesses
          ? node.children.keys()
          : []
        : [segment.toLowerCase()];
      const longer = [...taken, segment];
      for (const part of literals) {
        if (visits > MAX_VISITS) return;
        if (part !== HOLE && part !== ANY_REST) visit(node.children.get(part), at + 1, longer);
      }
      visit(node.children.get(HOLE), at + 1, longer);
    };
    if (url.length <= MAX_SEGMENTS) visit(this.#root, 0, []);
    if (visits > MAX_VISITS) return [];
    return ends.flatMap(({ entries, taken }) => entries.flatMap((entry) => fitOf(entry, taken)));
  }
}

/** A path's segments, with and without those that are optional. */
function spellingsOf(path: string): string[][] {
  // Rails has `(/:page)`, and Express `{/:page}`.
  const plain = path.replace(/\(\.:format\)$/, "").replace(/\/?[({]\/(:\w+)[)}]/g, "/$1?");
  const spellings: string[][] = [[]];
  // A star that more follows is one segment.
  for (const segment of segmentsOf(plain.replace(/\/\*(?=\/.)/g, "/:any"))) {
    const isOptional = OPTIONAL.test(segment) && spellings.length < 2 ** MAX_OPTIONAL;
    if (isOptional) spellings.push(...spellings.map((start) => [...start, segment]));
    else for (const spelling of spellings) spelling.push(segment);
  }
  return spellings;
}

function fitOf<T extends Served>({ target, segments, shape }: Entry<T>, taken: string[]): Fit<T>[] {
  const fold = (text: string) => (IGNORES_CASE.test(target.framework ?? "") ? text.toLowerCase() : text);
  let [score, literals] = [0, 0];
  for (const [at, part] of shape.entries()) {
    if (part === ANY_REST) continue;
    const [own, given] = [fold(segments[at] ?? ""), fold(taken[at] ?? "")];
    if (part !== HOLE && !given.includes(HOLE)) {
      if (own !== given) return [];
      literals++;
      score += 1 + 2 ** -(at + 2);
      continue;
    }
    const [wanted, offered] = [affixesOf(own, part !== HOLE), affixesOf(given, !given.includes(HOLE))];
    if (!agrees(wanted, offered) || (WHOLE_NUMBER.test(own) && /[^\d{}-]/.test(given))) return [];
    // `{}.json` fits `{id}.json` better than `{id}`, and `{}` the other way round.
    if (wanted.start + wanted.end !== "") score += offered.start + offered.end === "" ? -0.01 : 0.25;
  }
  return [{ target, score, literals, isCaught: shape.includes(ANY_REST) }];
}

interface Affixes {
  start: string;
  end: string;
  isLiteral: boolean;
}

/** The text before a segment's first parameter and after its last. */
function affixesOf(segment: string, isLiteral: boolean): Affixes {
  if (isLiteral) return { start: segment, end: segment, isLiteral };
  const last = Math.max(...[..."}>]"].map((mark) => segment.lastIndexOf(mark)));
  const end = last < 0 ? (/^:\w+(\.\w+)$/.exec(segment)?.[1] ?? "") : segment.slice(last + 1);
  return { start: /^[^:{<[*]*/.exec(segment)?.[0] ?? "", end: /^[\w.:-]*$/.test(end) ? end : "", isLiteral };
}

function agrees(a: Affixes, b: Affixes): boolean {
  const covers = (one: Affixes, other: Affixes, test: "startsWith" | "endsWith", side: "start" | "end") =>
    !other.isLiteral && one[side][test](other[side]);
  return (
    (covers(a, b, "startsWith", "start") || covers(b, a, "startsWith", "start")) &&
    (covers(a, b, "endsWith", "end") || covers(b, a, "endsWith", "end"))
  );
}
