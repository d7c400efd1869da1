// Scores the graph against labelled links: from the line that uses something to the code or key that it reaches.
import { parseArgs } from "node:util";
import type { GraphEdge, GraphNode } from "../../core/api/graph.ts";
import { groupBy } from "../../core/base/groups.ts";
import { openWorkspace } from "../../runtimes/node/index.ts";
import { cloneOf, fail, percent, rowsIn } from "./clones.ts";

type Place = { path: string; line: number };

interface LabelledLink {
  repo: string;
  commit: string;
  kind: string;
  how: string;
  from: Place;
  to: Place;
  also?: Place[];
}

const USAGE = "Usage: npm run bench -- links ROWS_FILE CLONES_FOLDER [--only PATTERN]";
const TEMPLATE = /\.(html|erb|blade\.php|twig|razor|cshtml)$/;
const NEAR_LINES = 2;
const MAX_CALLS = 2;
/** A line that reaches more handlers than this tells the reader nothing. */
const MAX_TARGETS = 8;

/** The handlers that a line reaches through a few proven calls and a request, and whether each is proven. */
function reached({ path, line }: Place, edges: GraphEdge[], leaving: Map<string, GraphEdge[]>) {
  const onward = ({ to }: GraphEdge) => leaving.get(to) ?? [];
  const handlers = new Map<string, boolean>();
  let step = edges.filter((edge) => edge.path === path && Math.abs(edge.line - line) <= NEAR_LINES);
  for (let calls = 0; calls <= MAX_CALLS; calls++) {
    for (const request of step.filter(({ relation }) => relation === "requests")) {
      for (const { to, basis } of onward(request).filter(({ relation }) => relation === "handles"))
        handlers.set(to, handlers.get(to) || (basis === "proven" && request.basis === "proven"));
    }
    step = step.filter(({ relation, basis }) => relation === "calls" && basis === "proven").flatMap(onward);
  }
  return handlers;
}

const isAt = (node: GraphNode | undefined, { path, line }: Place) =>
  node?.path === path && Math.abs((node.line ?? 0) - line) <= NEAR_LINES;

const { positionals, values } = parseArgs({ allowPositionals: true, options: { only: { type: "string" } } });
const [rows, clones] = positionals;
if (!rows || !clones) fail(USAGE);
const links = rowsIn<LabelledLink>(rows).filter(
  ({ repo, kind, from }) =>
    kind === "http" && !TEMPLATE.test(from.path) && new RegExp(values.only ?? "", "i").test(repo),
);
const total = { found: 0, missed: 0, wrong: 0 };
for (const [repo, labelled] of groupBy(links, (link) => link.repo)) {
  const workspace = await openWorkspace({ root: cloneOf(labelled[0], clones) });
  const graph = await workspace.graph({ export: true });
  await workspace.close();
  const nodes = new Map(graph.nodes.map((node) => [node.key, node]));
  const leaving = groupBy(graph.edges, (edge) => edge.from);
  for (const { how, from, to, also = [] } of labelled) {
    const handlers = reached(from, graph.edges, leaving);
    const isRight = [...handlers.keys()].some((key) => [to, ...also].some((it) => isAt(nodes.get(key), it)));
    const isWrong = !isRight && [...handlers.values()].includes(true);
    const verdict = isRight && handlers.size <= MAX_TARGETS ? "found" : isWrong ? "wrong" : "missed";
    total[verdict]++;
    console.log(`${verdict.padEnd(6)} ${repo} ${from.path}:${from.line} (${how}), reaches ${handlers.size}`);
  }
}
console.log(`Found ${percent(total.found, links.length)}; ${total.wrong} proven to something else`);
