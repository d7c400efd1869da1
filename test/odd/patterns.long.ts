// No regular expression of the product may cost much more than its text is long.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { loadGrammar } from "../../core/extract/syntax/grammar.ts";
import { PROJECT } from "../support/cli.ts";
import { costsOf, pumpsFor } from "./pump.ts";

const ANY_LENGTH = 60_000;
const FIRST_LENGTH = 3000;
/** A quadratic pattern takes 15 or more at `ANY_LENGTH`. */
const MOST_MICROSECONDS_PER_CHARACTER = 8;

/** The files whose patterns never see more than so many characters. */
const BOUNDS: [file: RegExp, characters: number][] = [
  [/^core\/context\/trace\/|^made:.*\(\?<(?:path|line)>/, 500], // a line of a trace is cut
  [/^core\/context\/request\/(?:lines|intent)/, 2000], // so is a line of a request
  [/^core\/link\/flow\/configured-paths/, 200], // a line of settings
  [/^core\/impact\/changes\/side/, 400], // the start of a line
  [/^core\/base\/printable/, 20], // digits
];

const SOURCES = ["core", "runtimes", "web"].flatMap((folder) =>
  readdirSync(join(PROJECT, folder), { recursive: true, encoding: "utf8" })
    .filter((name) => /\.tsx?$/.test(name))
    .map((name) => `${folder}/${name.replaceAll("\\", "/")}`),
);

async function writtenPatterns(): Promise<[place: string, pattern: RegExp][]> {
  const grammar = await loadGrammar((await import("../../runtimes/node/wasm.ts")).packagedWasm, "tsx");
  return SOURCES.flatMap((path) => {
    const nodes = [grammar.parseByTreeSitter(readFileSync(join(PROJECT, path), "utf8")).root];
    for (const node of nodes) nodes.push(...node.children);
    const literals = nodes.filter(({ type }) => type === "regex");
    return literals.map(({ line, first, children }) => [
      `${path}:${line}`,
      new RegExp(first.text, children[1]?.text),
    ]);
  });
}

/** Those that are put together from parts, as the core is loaded and reads samples with a syntax error. */
async function madePatterns(): Promise<[place: string, pattern: RegExp][]> {
  const made = new Map<string, RegExp>();
  const construct = (Real, args) => {
    const pattern = new Real(...args);
    if (/[\\/]core[\\/]/.test(new Error().stack.split("\n")[2])) made.set(`made:${pattern}`, pattern);
    return pattern;
  };
  vi.stubGlobal("RegExp", new Proxy(RegExp, { construct }));
  for (const path of SOURCES.filter((other) => other.startsWith("core/"))) await import(join(PROJECT, path));
  const { OUTLINED } = await import("./corpus.ts");
  const { inMemory } = await import("../support/workspace.ts");
  const broken = Object.entries(OUTLINED).map(([path, text]) => [path, `${text} é ((`]);
  await (await inMemory(Object.fromEntries(broken))).context("which tests cover the cart");
  vi.unstubAllGlobals();
  return [...made];
}

const PATTERNS = [...(await madePatterns()), ...(await writtenPatterns())];

/** The slowest pump at a small length, if it is still too slow at the greatest. */
function slowPump(pattern: RegExp, longest: number) {
  const pumps = pumpsFor(pattern);
  const costs = costsOf(pattern, pumps, Math.min(FIRST_LENGTH, longest));
  const ranked = pumps.map((pump, at) => ({ pump, cost: costs[at] })).sort((a, b) => b.cost - a.cost);
  // Each is tried twice, since a collection of garbage may fall into one try.
  const isSlowAt = (pump, length: number) =>
    costsOf(pattern, [pump, pump], length).every((cost) => cost > MOST_MICROSECONDS_PER_CHARACTER);
  // One that is slow at the small length might never finish at the greatest.
  const isSlow = ({ pump }) => isSlowAt(pump, Math.min(FIRST_LENGTH, longest)) || isSlowAt(pump, longest);
  return ranked.slice(0, 4).find(isSlow)?.pump;
}

test("pumping finds a pattern that is slow", () => {
  expect(slowPump(/key\s*=.*;$/, ANY_LENGTH)).toBeDefined();
  expect(slowPump(/^key\s*=.*;$/, ANY_LENGTH)).toBeUndefined();
});

test(`none of ${PATTERNS.length} patterns is slow`, () => {
  const slow = PATTERNS.flatMap(([place, pattern]) => {
    const longest = BOUNDS.find(([file]) => file.test(place))?.[1] ?? ANY_LENGTH;
    const pump = slowPump(pattern, longest);
    return pump ? `${place.slice(0, 100)} on ${JSON.stringify(pump)}` : [];
  });
  expect(PATTERNS.length).toBeGreaterThan(800);
  expect(slow).toEqual([]);
});
