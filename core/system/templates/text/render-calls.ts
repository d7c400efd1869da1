// Follows the name that a call gives a template engine out to the callers that fill it in.

import { roleOf } from "../../../base/file-role.ts";
import type { Origin } from "../../../link/bind/index.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { type Invocation, isSameFunction } from "../../../link/flow/functions.ts";
import { subscriptAt } from "../../../link/flow/maps.ts";
import { HOLE, textsOf } from "../../../link/flow/strings.ts";
import { callersOf } from "../../../link/flow/trace/callers.ts";
import { type Frame, within } from "../../../link/flow/trace/frames.ts";
import { TextReader } from "../../../link/flow/trace/texts.ts";
import { tracerOf } from "../../../link/flow/trace/tracer.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import type { Engine } from "./engines.ts";

const MAX_WRAPPERS = 4;
/** The callers that are read for one call of an engine, through all its wrappers. */
const MAX_CALLERS = 2000;
const NAME_KEYWORDS = ["template_name", "template", "name", "view", "template_name_or_list", "filename"];

/** An expression, with its file by path. */
export interface StoredOrigin {
  path: string;
  expr: number;
}

/** A call, with the names that it may give. Those that it takes from a parameter are in `callers`. */
export interface Naming extends StoredOrigin {
  line: number;
  owner: number;
  texts: string[];
  /** The function around it, in its own file, and the calls of that. */
  callable?: number;
  callers: Naming[];
}

/** A call of an engine, and the expression that names its template. */
export interface RenderCall {
  name: StoredOrigin;
  naming: Naming;
}

export const isWhole = (text: string) => !text.replace(/^\{\}\//, "").includes(HOLE);

export function frameOf(flow: Flow, steps: readonly Invocation[]): Frame | undefined {
  return steps.reduceRight<Frame | undefined>(
    (at, step) => tracerOf(flow).enter(step, step.call, at),
    undefined,
  );
}

const callsOf = (flow: Flow, file: IndexedFile, names: readonly string[]) =>
  names.flatMap((it) => flow.code(file).callsNamed(it));

/** The calls of a file that render a template. */
export function renderingCalls(flow: Flow, engine: Engine, file: IndexedFile): RenderCall[] {
  return callsOf(flow, file, Object.keys(engine.renders)).flatMap((call) =>
    nameArguments(flow, engine, call).flatMap((name, _, all) => {
      // A list of names to try in turn is a way to let others override the last.
      const isFallback = all.length > 1 && file.language === "python";
      return isWorthTracing(flow, engine, call, name) ? throughWrappers(flow, call, name, !isFallback) : [];
    }),
  );
}

/** Those that read one to compile it. */
export function readingCalls(flow: Flow, engine: Engine, file: IndexedFile): RenderCall[] {
  return callsOf(flow, file, engine.reads).flatMap((call) => {
    const isCompiled = flow
      .code(file)
      .callsIn(call.owner)
      .some(({ name }) => engine.compiles.includes(name));
    const path = call.name === "read_text" ? call.receiver : call.positional[0];
    const isWritten = /^[wax]/.test(flow.literalAt(call.positional[1] ?? flow.option(call, "mode")) ?? "");
    return path && isCompiled && !isWritten ? throughWrappers(flow, call, path) : [];
  });
}

function nameArguments(flow: Flow, engine: Engine, call: Call): Origin[] {
  if (call.name === "ParseFiles" || call.name === "ParseFS")
    return call.positional.slice(call.name === "ParseFS" ? 1 : 0).flatMap((it) => flow.items(it));
  if (call.name === "Execute") {
    const picked = call.receiver ? flow.originsUntil(call.receiver, (it) => !!subscriptAt(flow, it)) : [];
    return picked.flatMap((it) => subscriptAt(flow, it)?.key ?? []);
  }
  const keyword = flow
    .code(call.file)
    .entriesAmong(call.items)
    .find(({ name }) => NAME_KEYWORDS.includes(name));
  const isOther = (it: Origin) =>
    /^_?(request|req|response|w|r|c|ctx|context)$/.test(flow.variableNameAt(it));
  const given = (engine.renders[call.name] ?? []).flatMap((at) => call.positional[at] ?? []);
  const isText = (it: Origin) => textsOf(flow, it).length > 0;
  const named = (it: Origin) => /name|te?mpl|view|page/i.test(flow.variableNameAt(it));
  const others = given.filter((it) => !isOther(it));
  // Flask takes the template's variables as keywords, and one of them may be called `name`.
  const positional = others.length > 1 ? (others.find(isText) ?? others.find(named) ?? others[0]) : others[0];
  return flow.items(positional ?? keyword?.value).flatMap((it) => flow.items(it));
}

/** Looking for callers is what costs time, and most methods called `render` take no template's name. */
function isWorthTracing(flow: Flow, engine: Engine, call: Call, name: Origin): boolean {
  if (flow.origins(name).some((it) => flow.literalAt(it) !== undefined)) return true;
  if (roleOf(call.file.path) === "test") return false;
  // The method of Django's views takes only the data.
  if (call.name === "render_to_response" && call.receiver) return false;
  const { name: around = "" } =
    flow.snapshot.declarationAt({ file: call.file, declaration: call.owner }) ?? {};
  // The calls of a wrapper that is named like the engine's own function are read as such.
  const { position = -1 } = flow.code(call.file).parameterAt(name.expr) ?? {};
  if (Object.hasOwn(engine.renders, around) && engine.renders[around]?.includes(position)) return false;
  const isCommon = call.receiver && /^(render|process|stream|display|Lookup)$/.test(call.name);
  const spelling = `${flow.variableNameAt(name)} ${flow.calledNameAt(name)} ${call.receiver && flow.variableNameAt(call.receiver)}`;
  return !isCommon || /te?mpl|tpl|view|page|twig/i.test(spelling);
}

/** Whether a parameter or a call with arguments goes into a name. Tracing a field would look for all that make its class. */
function needsTracing(flow: Flow, value: Origin, depth: number): boolean {
  const code = flow.code(value.file);
  return (
    flow.origins(value).some(({ file, expr }) => {
      if (file !== value.file || depth > MAX_WRAPPERS) return false;
      if (code.parameterAt(expr) || code.callAt(expr)?.positional.length) return true;
      return (code.facts.holes.get(expr) ?? []).some((hole) =>
        needsTracing(flow, { file, expr: hole }, depth + 1),
      );
    }) || code.parameterAt(value.expr) !== undefined
  );
}

/** A name that comes from a parameter belongs to the callers that give it. */
function throughWrappers(flow: Flow, start: Call, name: Origin, mayTrace = true): RenderCall {
  const tracer = tracerOf(flow);
  const isTraced = mayTrace && needsTracing(flow, name, 0);
  let budget = MAX_CALLERS;
  const from = (call: Call, steps: Invocation[]): Naming => {
    const reader = new TextReader(tracer);
    const texts = isTraced
      ? reader.texts(tracer.values(within(name, frameOf(flow, steps))))
      : textsOf(flow, name);
    const callees = reader.inputs.flatMap((it) => (it !== "receiver" && it.file === call.file ? it : []));
    const [callee] = callees.filter((it) => !steps.some((step) => isSameFunction(step, it)));
    const calls = callee && steps.length < MAX_WRAPPERS ? callersOf(tracer, callee).slice(0, budget) : [];
    budget -= calls.length;
    const callers = callee
      ? calls.map((caller) => from(caller, [...steps, { ...callee, call: caller }]))
      : [];
    const { file, expr, line, owner } = call;
    return { path: file.path, expr, line, owner, texts, callable: callee?.callable, callers };
  };
  return { name: { path: name.file.path, expr: name.expr }, naming: from(start, []) };
}
