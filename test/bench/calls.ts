// Scores the graph's calls between files against those that a compiler found.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { type GraphEdge, openWorkspace } from "../../runtimes/node/index.ts";
import { cloneOf, fail } from "./clones.ts";

interface Truth {
  repo: string;
  commit: string;
  files: string[];
  definitions: { path: string; name: string; kind: string }[];
  pairs: { from: string; to: string; name: string; kind: string; optional?: boolean }[];
}

const USAGE = "Usage: npm run bench -- calls DATA_FOLDER CLONES_FOLDER [--only PATTERN] [--faults]";
const KINDS = ["function", "method"];

/** The kind of each pair that the graph has on this basis, among those that the data can judge. */
function pairsOf(edges: GraphEdge[], truth: Truth, wanted: GraphEdge["basis"]): Map<string, string> {
  const files = new Set(truth.files);
  const kinds = new Map(truth.definitions.map(({ path, name, kind }) => [`${path}#${name}`, kind]));
  const pairs = new Map<string, string>();
  for (const { path, to, relation, basis } of edges) {
    if (relation !== "calls" || basis !== wanted || !files.has(path)) continue;
    const hash = to.indexOf("#");
    const file = to.slice(to.indexOf(":") + 1, hash);
    const definition = `${file}#${to.slice(Math.max(hash, to.lastIndexOf(".")) + 1)}`;
    const kind = kinds.get(definition);
    if (kind && file !== path) pairs.set(`${path} -> ${definition}`, kind);
  }
  return pairs;
}

function score(found: Map<string, string>, truth: Truth, kind: string) {
  const keyOf = ({ from, to, name }: Truth["pairs"][number]) => `${from} -> ${to}#${name}`;
  const listed = new Set(truth.pairs.map(keyOf));
  const required = truth.pairs.filter((pair) => pair.kind === kind && !pair.optional).map(keyOf);
  const missed = required.filter((pair) => !found.has(pair));
  const wrong = [...found.keys()].filter((pair) => found.get(pair) === kind && !listed.has(pair));
  return { right: required.length - missed.length, missed, wrong };
}

const percent = (part: number, rest: number) => ((100 * part) / Math.max(1, part + rest)).toFixed(1);

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { faults: { type: "boolean" }, only: { type: "string" } },
});
const [data = fail(USAGE), clones = fail(USAGE)] = positionals;
const sets = readdirSync(data).filter(
  (name) => /^calls-.*\.json$/.test(name) && new RegExp(values.only ?? "").test(name),
);
if (sets.length === 0) fail(`${data} has no calls-*.json file.`);

const faults: string[] = [];
const COLUMNS = [
  "Repository",
  "Callee",
  "Pairs",
  "Precision %",
  "Recall %",
  "Possible, right",
  "Possible, wrong",
];
console.log(`| ${COLUMNS.join(" | ")} |\n${"| --- ".repeat(COLUMNS.length)}|`);
for (const name of sets) {
  const truth: Truth = JSON.parse(readFileSync(join(data, name), "utf8"));
  const workspace = await openWorkspace({ root: cloneOf(truth, clones), cache: false });
  const { edges } = await workspace.graph({ export: true });
  await workspace.close();
  const found = pairsOf(edges, truth, "proven");
  // A `dispatch` edge leads to an override that may run, which a compiler does not list.
  const guesses = edges.filter(({ reason }) => reason !== "dispatch");
  const possible = new Map([...pairsOf(guesses, truth, "possible")].filter(([pair]) => !found.has(pair)));
  for (const kind of KINDS) {
    const { right, missed, wrong } = score(found, truth, kind);
    if (right + missed.length === 0) continue;
    const guessed = score(possible, truth, kind);
    const figures = [right + missed.length, percent(right, wrong.length), percent(right, missed.length)];
    console.log(
      `| ${truth.repo} | ${kind} | ${[...figures, guessed.right, guessed.wrong.length].join(" | ")} |`,
    );
    faults.push(...guessed.wrong.map((pair) => `${truth.repo} possible, not listed: ${pair}`));
    faults.push(...missed.map((pair) => `${truth.repo} missed: ${pair}`));
    faults.push(...wrong.map((pair) => `${truth.repo} not listed: ${pair}`));
  }
}
if (values.faults) console.log(`\n${faults.join("\n")}`);
