// Scores the graph against labelled links: from the line that uses something to the code or key that it reaches.
import { parseArgs } from "node:util";
import type { GraphEdge, GraphNode } from "../../core/api/graph.ts";
import { groupBy } from "../../core/base/groups.ts";
import { openWorkspace } from "../../runtimes/node/index.ts";
import { cloneOf, fail, percent, rowsIn } from "./clones.ts";

type Place = { path: string; line: number };
type Target = Place | { key: string };

interface LabelledLink {
  repo: string;
  commit: string;
  kind: "http" | "rpc" | "message" | "template" | "table" | "env";
  how: string;
  from: Place;
  to: Target;
  also?: Target[];
}

const USAGE = "Usage: npm run bench -- links ROWS_FILE CLONES_FOLDER [--only PATTERN] [--kind PATTERN]";
const NEAR_LINES = 2;
const MAX_CALLS = 2;
/** A line that reaches more targets than this tells the reader nothing. */
const MAX_TARGETS = 8;
const PASSED = { http: "endpoint:", rpc: "rpc:", message: "topic:" };

/** The keys that a line leads to by the rule for its kind of link, and whether each is proven. */
function reached({ kind, from, to }: LabelledLink, edges: GraphEdge[], leaving: Map<string, GraphEdge[]>) {
  const onward = (edge: GraphEdge) => leaving.get(edge.to) ?? [];
  const targets = new Map<string, { isProven: boolean; overloads: number[] }>();
  const reach = (...path: GraphEdge[]) => {
    const { to: key = "", toLine = [] } = path.at(-1) ?? {};
    const { isProven = false, overloads = [] } = targets.get(key) ?? {};
    const isProvenHere = path.every(({ basis }) => basis === "proven");
    targets.set(key, { isProven: isProven || isProvenHere, overloads: overloads.concat(toLine) });
  };
  let step = edges.filter(
    ({ path, line, relation }) =>
      path === from.path && Math.abs(line - from.line) <= NEAR_LINES && relation !== "defines",
  );
  if (kind === "template") {
    const wanted = "line" in to && to.line === 1 ? /^file:/ : /^(function|type|variable):/;
    for (const edge of step) if (wanted.test(edge.to) && edge.relation !== "imports") reach(edge);
  } else if (kind === "table" || kind === "env") {
    const isTarget = (edge: GraphEdge) => (kind === "env" ? /^env:/ : /^(table|collection):/).test(edge.to);
    for (const edge of step) {
      if (isTarget(edge)) reach(edge);
      else if (/^(function|variable):/.test(edge.to))
        for (const next of onward(edge).filter(isTarget)) reach(edge, next);
    }
  } else {
    for (let calls = 0; calls <= MAX_CALLS; calls++) {
      for (const sent of step.filter((edge) => edge.to.startsWith(PASSED[kind])))
        for (const edge of onward(sent)) if (edge.relation === "handles") reach(sent, edge);
      step = step.filter(({ relation, basis }) => relation === "calls" && basis === "proven").flatMap(onward);
    }
  }
  return targets;
}

function isAt(node: GraphNode | undefined, overloads: number[], target: Target): boolean {
  if ("key" in target) return node?.key.toLowerCase() === target.key.toLowerCase();
  const lines = [node?.line ?? 0, ...overloads];
  return node?.path === target.path && lines.some((line) => Math.abs(line - target.line) <= NEAR_LINES);
}

const options = { only: { type: "string" }, kind: { type: "string" } } as const;
const { positionals, values } = parseArgs({ allowPositionals: true, options });
const [rows, clones] = positionals;
if (!rows || !clones) fail(USAGE);
const links = rowsIn<LabelledLink>(rows).filter(
  ({ repo, kind }) =>
    new RegExp(values.only ?? "", "i").test(repo) && new RegExp(values.kind ?? "").test(kind),
);
const verdicts: { kind: string; verdict: string }[] = [];
for (const [repo, labelled] of groupBy(links, (link) => link.repo)) {
  const workspace = await openWorkspace({ root: cloneOf(labelled[0], clones) });
  const graph = await workspace.graph({ export: true });
  await workspace.close();
  const nodes = new Map(graph.nodes.map((node) => [node.key, node]));
  const leaving = groupBy(graph.edges, (edge) => edge.from);
  for (const link of labelled) {
    const { kind, how, from, to, also = [] } = link;
    const targets = reached(link, graph.edges, leaving);
    const isRight = [...targets].some(([key, { overloads }]) =>
      [to, ...also].some((it) => isAt(nodes.get(key), overloads, it)),
    );
    const isWrong = !isRight && [...targets.values()].some(({ isProven }) => isProven);
    const verdict = isRight && targets.size <= MAX_TARGETS ? "found" : isWrong ? "wrong" : "missed";
    verdicts.push({ kind, verdict });
    const reaches =
      verdict === "found" ? targets.size : [...targets.keys()].slice(0, MAX_TARGETS + 1).join(" ");
    console.log(
      `${verdict.padEnd(6)} ${kind} ${repo} ${from.path}:${from.line} (${how}), reaches ${reaches || 0}`,
    );
  }
}
for (const [kind, group] of [...groupBy(verdicts, (it) => it.kind), ["all", verdicts] as const]) {
  const count = (wanted: string) => group.filter(({ verdict }) => verdict === wanted).length;
  console.log(
    `${kind}: found ${percent(count("found"), group.length)}; ${count("wrong")} proven to something else`,
  );
}
