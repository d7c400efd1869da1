import { addTo } from "../../base/groups.ts";
import { BUILTIN, type Expr, TOP_LEVEL, UNKNOWN } from "../../extract/code.ts";
import type { Binding, Site } from "../../link/bind/index.ts";
import { chainOf, namedCalls, typeReferences } from "../../link/flow/references.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { type Analysis, remembered, siteKey } from "../analysis.ts";
import { blockAt } from "../tests/blocks.ts";
import { isSetUp } from "../tests/loaded.ts";
import { testsIn } from "../tests/recognise.ts";
import { CHANCE } from "../weights.ts";
import { holdersNamed } from "./implicit.ts";
import { isTakenWhole } from "./loaders.ts";
import type { Use } from "./use.ts";

/** Marks the lines that lie in the body of some function. */
const linesInFunctions = remembered(({ binder }, file: IndexedFile) => {
  const { callables } = binder.code(file);
  const depths = new Int32Array(callables.reduce((last, { end }) => Math.max(last, end), 0) + 2);
  for (const { start, end } of callables) {
    depths[start] = (depths[start] ?? 0) + 1;
    depths[end + 1] = (depths[end + 1] ?? 0) - 1;
  }
  for (let line = 1; line < depths.length; line++)
    depths[line] = (depths[line] ?? 0) + (depths[line - 1] ?? 0);
  return depths;
});

/** Whether a line of a declaration runs when its file is loaded, as the value of a constant does. */
export function runsOnLoad(analysis: Analysis, site: Site, line: number): boolean {
  const declaration = analysis.snapshot.declarationAt(site);
  if (
    declaration &&
    (declaration.parent !== undefined || !/^(?:constant|variable)$/.test(declaration.kind))
  ) {
    return false;
  }
  return !linesInFunctions(analysis, site.file)[line];
}

/**
 * Says what code a use belongs to. Inside a declaration, that is the declaration. At the top level it is the object that
 * the use is registered on, and also the loading of the file if the use runs then.
 */
export function attributeUse(analysis: Analysis, use: Use): Use[] {
  const { user, line, relation } = use;
  if (user.declaration !== TOP_LEVEL) return [use];
  const block = blockAt(analysis, user.file, line);
  if (block) return [{ ...use, user: block.site }];
  const isDeferred = !runsOnLoad(analysis, user, line) || relation === "references";
  const tests = testsIn(analysis, user.file);
  if (tests.isRunnable && tests.isTestCode) return [{ ...use, isDeferred: true }];
  // Set-up code hands its functions to the runner.
  if (isSetUp(analysis, user.file) || (tests.isTestCode && !runsOnLoad(analysis, user, line))) return [use];
  const receivers = statementsAt(analysis, user.file, line);
  const holders = receivers.flatMap((receiver) => holdersNamed(analysis, user.file, receiver, line));
  const held = holders.map((holder) => {
    const isHere = holder.user.file === user.file;
    return isHere
      ? { ...use, user: holder.user, doubt: use.doubt ?? holder.doubt, handsOn: true, isHolder: true }
      : holder;
  });
  if (!isDeferred) return [{ ...use, isDeferred: true }, { ...use, only: "eager" }, ...held];
  // Handed to a library or a plain function, or set up in a worker, it may run for whoever loads the file.
  const isHandedOn = (receivers.length > 0 && held.length === 0) || isTakenWhole(analysis, user.file);
  const isLost = isHandedOn && use.only !== "shape";
  const lost = { ...use, doubt: use.doubt ?? "registered", chance: use.chance * CHANCE.implicit };
  return [{ ...use, isDeferred }, ...held, ...(isLost ? [lost] : [])];
}

/** The receivers of the top-level calls that span a line: `app` for a line of `app.get("/", () => {})`. */
function statementsAt(analysis: Analysis, file: IndexedFile, line: number): Expr[] {
  return [
    ...new Set(
      topLevelCallsByLine(analysis, file)
        .get(line)
        ?.map(({ receiver }) => receiver),
    ),
  ];
}

/** Whether a use is the receiver of a decorator, or of a top-level call outside tests. */
export function isRegistration(analysis: Analysis, { from, to, line }: Binding): boolean {
  if (testsIn(analysis, from.file).isTestCode) return false;
  const user = analysis.snapshot.declarationAt(from);
  if (user) return line < user.line;
  const isReceiver = (receiver: Expr) =>
    analysis.binder.named(from.file, receiver).some((site) => siteKey(site) === siteKey(to));
  const calls = topLevelCallsByLine(analysis, from.file).get(line) ?? [];
  return calls.some(({ start, receiver }) => start === line && isReceiver(receiver));
}

const topLevelCallsByLine = remembered((analysis, file: IndexedFile) => {
  const byLine = new Map<number, ReturnType<typeof topLevelCalls>>();
  for (const call of topLevelCalls(analysis, file)) {
    for (let line = call.start; line <= call.end; line++) addTo(byLine, line, call);
  }
  return byLine;
});

function topLevelCalls({ flow }: Analysis, file: IndexedFile) {
  const code = flow.code(file);
  const lines = new Map(code.facts.references.map(({ target, line }) => [target, line]));
  return namedCalls(code).flatMap((call) => {
    const { owner, constructs, items, line } = call;
    if (owner !== TOP_LEVEL || constructs || items.every((item) => item === UNKNOWN || item === BUILTIN))
      return [];
    const receiver = (call.receiver && chainOf(code, call.receiver.expr).at(-1)?.expr) ?? UNKNOWN;
    const ends = items.map((expr) => flow.functionAt({ file, expr })?.end ?? lines.get(expr) ?? line);
    return { receiver, start: line, end: ends.reduce((last, end) => Math.max(last, end), line) };
  });
}

/** By line, the names that stand where only a type can. */
const annotationsIn = remembered(({ binder, flow }, file: IndexedFile) => {
  const byLine = new Map<number, string[]>();
  for (const { target, line } of typeReferences(binder.code(file)))
    addTo(byLine, line, flow.nameAt({ file, expr: target }));
  return byLine;
});

export function isAnnotation(analysis: Analysis, { from, to, line }: Binding): boolean {
  const names = annotationsIn(analysis, from.file).get(line);
  return names?.includes(analysis.snapshot.declarationAt(to)?.name ?? "") ?? false;
}

/** By Python function, the argument that it only compares: `isinstance(value, Type)`, or Django's `reverse(view)`. */
const COMPARED = new Map([
  ["isinstance", 1],
  ["issubclass", 1],
  ["reverse", 0],
  ["reverse_lazy", 0],
]);

const comparedIn = remembered(({ flow }, file: IndexedFile) => {
  const given = namedCalls(flow.code(file)).flatMap(
    ({ name, positional }) => positional[COMPARED.get(name) ?? -1] ?? [],
  );
  return new Set(given.flatMap((value) => flow.listAt(value) ?? value).map(({ expr }) => expr));
});

/** Whether a use takes a class or a function for its identity alone, and so runs none of it. */
export function isOnlyCompared(analysis: Analysis, { from: { file }, reference }: Binding): boolean {
  const isPassed = file.language === "python" && reference?.relation === "references";
  return isPassed && comparedIn(analysis, file).has(reference.target);
}
