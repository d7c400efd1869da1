// Looks for text on which a pattern is slow: a part of something that it matches, repeated, with an end that fails.
import { createContext, Script } from "node:vm";
import { type AST, parseRegExpLiteral } from "@eslint-community/regexpp";

const SAMPLES = 6;
const LONGEST_PART = 3;
const CANDIDATES = ` aA0_-./:"'([{<\\*\t\n=,é字`;
const ENDS = ["\0", "\n\0"];

type Random = (count: number) => number;

/** The pieces of a text that a part of a pattern matches, if its assertions hold. */
function sampleOf(node: AST.Element | AST.Pattern, random: Random): string[] {
  if (node.type === "Character") return [String.fromCodePoint(node.value)];
  if (node.type === "Quantifier") {
    const count = Math.min(node.max, node.min + random(2));
    return Array.from({ length: count }, () => sampleOf(node.element, random)).flat();
  }
  if ("alternatives" in node) {
    const { elements } = node.alternatives[random(node.alternatives.length)];
    return joinLetters(elements.flatMap((element) => sampleOf(element, random)));
  }
  if (node.type !== "CharacterClass" && node.type !== "CharacterSet") return [];
  const members = new RegExp(node.raw, node.raw.includes("\\p{") ? "u" : "");
  const fitting = [...CANDIDATES, ...node.raw].filter((character) => members.test(character));
  return fitting.length > 0 ? [fitting[random(fitting.length)]] : [];
}

/** A word is one piece, so that a few pieces span more of a pattern. */
function joinLetters(pieces: string[]): string[] {
  const joined: string[] = [];
  for (const piece of pieces) {
    if (/^[b-z]/.test(piece) && /^[a-z]+$/i.test(joined.at(-1) ?? "")) joined[joined.length - 1] += piece;
    else joined.push(piece);
  }
  return joined;
}

export type Pump = [start: string, part: string, end: string];

export function pumpsFor(pattern: RegExp): Pump[] {
  let state = 1;
  const random: Random = (count) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % count;
  };
  const tree = parseRegExpLiteral(pattern).pattern;
  const pumps = new Map<string, Pump>();
  const add = (start: string, part: string) => {
    for (const end of part ? ENDS : []) pumps.set(`${start}\0${part}${end}`, [start, part, end]);
  };
  for (let round = 0; round < SAMPLES * Math.ceil(Math.sqrt(pattern.source.split("|").length)); round++) {
    const pieces = sampleOf(tree, random);
    for (const at of pieces.keys()) {
      const start = pieces.slice(0, at).join("");
      add("", start);
      for (let count = 1; count <= LONGEST_PART; count++) add(start, pieces.slice(at, at + count).join(""));
    }
  }
  return [...pumps.values()];
}

/** Only a script can be stopped in the middle of a search. */
const stoppable = { script: new Script("work()"), context: createContext({}) };

/** The CPU microseconds for each character that each pump costs at about this length. Throws if the search goes on. */
export function costsOf(pattern: RegExp, pumps: readonly Pump[], length: number): number[] {
  const costOf = ([start, part, end]: Pump) => {
    const text = start + part.repeat(Math.ceil(length / part.length)) + end;
    const before = process.cpuUsage();
    if (pattern.global) text.match(pattern);
    else text.search(pattern);
    const { user, system } = process.cpuUsage(before);
    return (user + system) / text.length;
  };
  stoppable.context.work = () => pumps.map(costOf);
  return stoppable.script.runInContext(stoppable.context, { timeout: 60_000 });
}
