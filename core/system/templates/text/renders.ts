// The places in the host's code that name a template.

import { roleOf } from "../../../base/file-role.ts";
import { lineFinder } from "../../../base/lines.ts";
import { termsOf } from "../../../base/terms.ts";
import { TOP_LEVEL } from "../../../extract/code.ts";
import { TERMS } from "../../../extract/terms.ts";
import type { Origin } from "../../../link/bind/index.ts";
import { restKind } from "../../../link/flow/arguments.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import type { Entry } from "../../../link/flow/file-values.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { type Invocation, isSameFunction } from "../../../link/flow/functions.ts";
import { entriesOf, subscriptAt } from "../../../link/flow/maps.ts";
import { HOLE, textsOf } from "../../../link/flow/strings.ts";
import { callersOf } from "../../../link/flow/trace/callers.ts";
import { callFor, type Frame, within } from "../../../link/flow/trace/frames.ts";
import { TextReader } from "../../../link/flow/trace/texts.ts";
import { tracerOf } from "../../../link/flow/trace/tracer.ts";
import type { IndexedFile, Snapshot } from "../../../store/snapshot.ts";
import { filesWithAny } from "../../../store/term-lookups.ts";
import type { Engine } from "./engines.ts";
import { TEMPLATE_FILES } from "./files.ts";
import type { Meant, TemplateNames } from "./names.ts";
import { type Variables, variablesOf } from "./values.ts";

export interface Render {
  file: IndexedFile;
  line: number;
  owner: number;
  to: Meant;
  variables?: () => Variables;
}

/** What the readers of one engine share. */
export interface Reading {
  flow: Flow;
  engine: Engine;
  names: TemplateNames;
}

const MAX_WRAPPERS = 4;
/** The callers that are read for one call of an engine, through all its wrappers. */
const MAX_CALLERS = 2000;
const NAME_KEYWORDS = ["template_name", "template", "name", "view", "template_name_or_list", "filename"];
const QUOTED_FILE = /["'`]([\w@][\w@:/.-]{0,200}\.\w{2,7})["'`]/g;
/** What stands before a string that is surely a template's name: `template_name = `, `"template": `, `setTemplate(`. */
const GIVEN_AS_TEMPLATE =
  /(?:template(?:_?(?:name|path|file)s?(?:_\w{1,20})?)?|twig->load)["'\]]{0,2}(?:: str)? {0,40}(?:=>|[=:(])[\s[(]{0,40}$/i;
/** The name of a method that tells a base class its template. */
const GIVES_TEMPLATE = /^get\w{0,40}template(?:_?names?)?$/i;
/** Names that are as likely those of a URL or a static file. */
const DATA_FILE = /^[^/]+\.(?:txt|xml|md)$|\.(?:json|js|css|svg|csv|rst|ya?ml)$/;

/** The source files of an engine's languages that mention one of these names. */
export function filesMentioning({ flow, engine }: Reading, names: readonly string[]): IndexedFile[] {
  const { hosts } = TEMPLATE_FILES[engine.syntax];
  const files = filesWithAny(flow.snapshot, "structure", names.map(TERMS.mention));
  return files.filter(({ language }) => hosts.includes(language));
}

/** The calls that render a template, or read one to compile it. */
export function rendersByCall(reading: Reading): Render[] {
  const { flow, engine } = reading;
  const callsOf = (file: IndexedFile, names: string[]) =>
    names.flatMap((it) => flow.code(file).callsNamed(it));
  const rendering = Object.keys(engine.renders);
  const rendered = filesMentioning(reading, rendering).flatMap((file) =>
    callsOf(file, rendering).flatMap((call) =>
      nameArguments(reading, call).flatMap((name, _, all) => {
        // A list of names to try in turn is a way to let others override the last.
        const isFallback = all.length > 1 && file.language === "python";
        return isWorthTracing(reading, call, name) ? throughWrappers(reading, call, name, !isFallback) : [];
      }),
    ),
  );
  const compiling = new Set(filesMentioning(reading, engine.compiles));
  const read = filesMentioning(reading, engine.reads).flatMap((file) =>
    (compiling.has(file) ? callsOf(file, engine.reads) : []).flatMap((call) => {
      const isCompiled = flow
        .code(file)
        .callsIn(call.owner)
        .some(({ name }) => engine.compiles.includes(name));
      const path = call.name === "read_text" ? call.receiver : call.positional[0];
      const isWritten = /^[wax]/.test(flow.literalAt(call.positional[1] ?? flow.option(call, "mode")) ?? "");
      return path && isCompiled && !isWritten ? throughWrappers(reading, call, path) : [];
    }),
  );
  return [...rendered, ...read];
}

function nameArguments({ flow, engine }: Reading, call: Call): Origin[] {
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
function isWorthTracing({ flow, engine }: Reading, call: Call, name: Origin): boolean {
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
function throughWrappers(reading: Reading, start: Call, name: Origin, mayTrace = true): Render[] {
  const { flow, names } = reading;
  const tracer = tracerOf(flow);
  const isTraced = mayTrace && needsTracing(flow, name, 0);
  let budget = MAX_CALLERS;
  const from = (call: Call, steps: Invocation[], known: ReadonlySet<string>): Render[] => {
    const frame = steps.reduceRight<Frame | undefined>(
      (at, step) => tracer.enter(step, step.call, at),
      undefined,
    );
    const reader = new TextReader(tracer);
    const texts = isTraced ? reader.texts(tracer.values(within(name, frame))) : textsOf(flow, name);
    const whole = texts.filter((it) => !it.replace(/^\{\}\//, "").includes(HOLE));
    const callees = reader.inputs.flatMap((it) => (it !== "receiver" && it.file === call.file ? it : []));
    const [callee] = callees.filter((it) => !steps.some((step) => isSameFunction(step, it)));
    const callers = callee && steps.length < MAX_WRAPPERS ? callersOf(tracer, callee).slice(0, budget) : [];
    budget -= callers.length;
    const filled = callers.flatMap((caller) =>
      callee ? from(caller, [...steps, { ...callee, call: caller }], new Set([...known, ...whole])) : [],
    );
    const { file, line, owner } = call;
    const variables = () => variablesAt(reading, start, name, frame);
    const own = (filled.length > 0 ? whole : texts).filter((it) => !known.has(it));
    return [
      ...own.flatMap((it) => names.meant(it, file)).map((to) => ({ file, line, owner, to, variables })),
      ...filled,
    ];
  };
  return from(start, [], new Set());
}

/** The data that a call gives its template. */
function variablesAt(
  { flow, engine }: Reading,
  call: Call,
  name: Origin,
  frame: Frame | undefined,
): Variables {
  const code = flow.code(call.file);
  const given = (value: Origin | undefined): Origin[] =>
    value && frame && code.parameterAt(value.expr)
      ? tracerOf(flow).values(within(value, frame))
      : value
        ? [value]
        : [];
  const next = call.positional[call.positional.findIndex(({ expr }) => expr === name.expr) + 1];
  if (engine.syntax === "go")
    return new Map([
      [".", call.name.startsWith("Parse") ? [] : given(call.name === "Execute" ? call.positional[1] : next)],
    ]);
  const entriesGiven = (to: Call, data: Origin | undefined): Entry[] => {
    const keywords = code.entriesAmong(to.items);
    const isMap = ({ name }: Entry) => /^(\.\.\.|context|parameters)$/.test(name);
    const maps = [data, ...keywords.filter(isMap).map(({ value }) => value)];
    return [
      ...keywords.filter((it) => !isMap(it)),
      ...maps.flatMap((map) => {
        const parameter = map && code.parameterAt(map.expr);
        const outer =
          parameter && restKind(flow, parameter) === "keywords" && callFor(parameter, frame)?.call;
        return outer
          ? flow.code(outer.file).entriesAmong(outer.items)
          : given(map).flatMap((it) => entriesOf(flow, it));
      }),
    ];
  };
  // `get_template(name).render(data)`, and `htmlTemplate(name).context(data)`.
  const later = /get_|select_|Template$/.test(call.name)
    ? code
        .callsIn(call.owner)
        .filter((it) => /^(render|context)$/.test(it.name) && flow.madeBy(it.receiver) === call)
    : [];
  // The function under `@register.inclusion_tag` or `#[Template]` returns the data.
  const returns = /^(inclusion_tag|Template)$/.test(call.name)
    ? flow.functionAt(flow.valueOf({ file: call.file, declaration: call.owner }))?.returns
    : undefined;
  return variablesOf([
    ...entriesGiven(call, next),
    ...later.flatMap((it) => entriesGiven(it, it.positional[0])),
    ...(returns === undefined ? [] : entriesOf(flow, { file: call.file, expr: returns })),
  ]);
}

/** The innermost function or class around each line of a file. A field's line belongs to its class. */
function ownersIn(snapshot: Snapshot, file: IndexedFile): (line: number) => number {
  const owners: number[] = [];
  for (const [index, { kind, start, end }] of snapshot.declarations(file).entries())
    if (kind !== "field") for (let line = start; line <= end; line++) owners[line] = index;
  return (line) => owners[line] ?? TOP_LEVEL;
}

/** Strings that spell a template's name and reach no call that was read, as `template_name = "a.html"` does. */
export async function rendersBySpelling(reading: Reading, byCall: readonly Render[]): Promise<Render[]> {
  const { flow, engine, names } = reading;
  const { snapshot } = flow;
  const [first = [], ...others] = engine.words.map((it) =>
    filesWithAny(snapshot, "text", it.flatMap(termsOf)),
  );
  const sets = others.map((files) => new Set(files));
  const { hosts } = TEMPLATE_FILES[engine.syntax];
  const known = new Set(
    byCall.flatMap(({ file, owner, to }) => [to.file.path, `${file.path} ${owner} ${to.file.path}`]),
  );
  const renders: Render[] = [];
  for (const file of first.filter((it) => hosts.includes(it.language) && sets.every((set) => set.has(it)))) {
    const text = (await snapshot.read(file)) ?? "";
    const spelt = [...text.matchAll(QUOTED_FILE)].flatMap(({ 1: name = "", index }) =>
      engine.files.test(name) ? names.meant(name, file).map((to) => ({ name, index, to })) : [],
    );
    if (spelt.length === 0) continue;
    const [lineAt, ownerAt] = [lineFinder(text), ownersIn(snapshot, file)];
    let literals: Set<string | undefined> | undefined;
    for (const { name, index, to } of spelt) {
      const line = lineAt(index);
      const owner = ownerAt(line);
      const { kind = "", name: declared = "" } = snapshot.declarationAt({ file, declaration: owner }) ?? {};
      const before = text.slice(Math.max(0, index - 90), index);
      const isConstant = /^(constant|variable)$/.test(kind) && !before.includes("as_view");
      if (known.has(isConstant ? to.file.path : `${file.path} ${owner} ${to.file.path}`)) continue;
      const isSure = GIVEN_AS_TEMPLATE.test(before) || (kind === "method" && GIVES_TEMPLATE.test(declared));
      if (!isSure && (to.reason || DATA_FILE.test(name))) continue;
      // One in a comment is not among the file's values.
      literals ??= new Set(
        flow
          .code(file)
          .values()
          .map((it) => flow.literalAt(it)),
      );
      if (!literals.has(name) || /^\s*(?:#(?!\[)|\/\/|\*)/.test(before.slice(before.lastIndexOf("\n") + 1)))
        continue;
      renders.push({ file, line, owner, to: isSure ? to : { ...to, reason: "name-only" } });
    }
  }
  return renders;
}
