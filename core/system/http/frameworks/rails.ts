import { addTo } from "../../../base/groups.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import { listedTexts, textOf } from "../../../link/flow/strings.ts";
import { closestFile, closestTo } from "../../../store/closest.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import type { RouteContext, RouteReader } from "../framework.ts";
import { nestedCalls } from "./blocks.ts";
import { readCall, type Scope } from "./rails-calls.ts";

const APPLICATION = /(^|\/)config\/application\.rb$/;
const API_ONLY = /^[ \t]{0,16}config\.api_only ?= ?true/m;
const MAX_DEPTH = 32;
const MAX_STEPS = 50_000;

export const rails: RouteReader = {
  filters: [{ languages: ["ruby"], path: /(^|\/)routes\.rb$|(^|\/)config\/routes\// }],

  configPaths: APPLICATION,

  read(files, context) {
    const drawn = new Set(
      files.flatMap((file) =>
        context.flow.code(file).calls.flatMap((call) => drawnBy(call, files, context) ?? []),
      ),
    );
    for (const file of files) {
      const isRoutes =
        file.path.includes("config/routes") ||
        context.flow.code(file).calls.some(({ name }) => name === "draw");
      if (!isRoutes || drawn.has(file)) continue;
      const applications = [...context.configFiles]
        .map(([it, text]) => ({ file: it, text }))
        .filter((it) => APPLICATION.test(it.file.path));
      const isApiOnly = closestTo(file, applications).some(({ text }) => API_ONLY.test(text));
      const walk = { files, context, concerns: new Map(), steps: MAX_STEPS };
      readBlock(blocksOf(file, context), undefined, { path: "", modules: [], isApiOnly }, walk);
    }
  },
};

/** A file's calls by the call whose block they lie in, in the order of the source. */
type Blocks = Map<Call | undefined, Call[]>;

interface Walk {
  files: readonly IndexedFile[];
  context: RouteContext;
  concerns: Map<string, { blocks: Blocks; call: Call }>;
  /** Concerns and files may use each other in a circle. */
  steps: number;
}

function blocksOf(file: IndexedFile, { flow }: RouteContext): Blocks {
  const blocks: Blocks = new Map();
  for (const { call, outer } of nestedCalls(flow, file).reverse()) addTo(blocks, outer, call);
  return blocks;
}

/** The file that `draw :admin` reads. */
function drawnBy(call: Call, files: readonly IndexedFile[], { flow }: RouteContext): IndexedFile | undefined {
  const name = call.name === "draw" && !call.receiver && textOf(flow, call.positional[0]);
  const fitting = name ? files.filter(({ path }) => path.endsWith(`config/routes/${name}.rb`)) : [];
  return closestFile(call.file, fitting);
}

function readBlock(blocks: Blocks, outer: Call | undefined, scope: Scope, walk: Walk, depth = 0): void {
  const { context, concerns } = walk;
  const { flow } = context;
  for (const call of depth < MAX_DEPTH ? (blocks.get(outer) ?? []) : []) {
    if (walk.steps-- < 0) return;
    if (call.name === "concern") {
      concerns.set(textOf(flow, call.positional[0]) ?? "", { blocks, call });
      continue;
    }
    const inner = call.receiver ? scope : readCall(call, scope, context);
    const used = call.name === "concerns" ? call.positional : [flow.option(call, "concerns")];
    for (const concern of used.flatMap((it) => listedTexts(flow, it)).map((name) => concerns.get(name)))
      if (concern) readBlock(concern.blocks, concern.call, inner, walk, depth + 1);
    const drawn = drawnBy(call, walk.files, context);
    if (drawn) readBlock(blocksOf(drawn, context), undefined, inner, walk, depth + 1);
    readBlock(blocks, call, inner, walk, depth + 1);
  }
}
