// The places in the host's code that name a template.

import { lineFinder } from "../../../base/lines.ts";
import { termsOf } from "../../../base/terms.ts";
import { TOP_LEVEL } from "../../../extract/code.ts";
import { TERMS } from "../../../extract/terms.ts";
import type { Origin } from "../../../link/bind/index.ts";
import { restKind } from "../../../link/flow/arguments.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import type { Entry } from "../../../link/flow/file-values.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { entriesOf } from "../../../link/flow/maps.ts";
import { callFor, type Frame, within } from "../../../link/flow/trace/frames.ts";
import { tracerOf } from "../../../link/flow/trace/tracer.ts";
import type { IndexedFile, Snapshot } from "../../../store/snapshot.ts";
import { filesWithAny } from "../../../store/term-lookups.ts";
import { perFile } from "../../reading/per-file.ts";
import { ENGINES, type Engine } from "./engines.ts";
import { TEMPLATE_FILES } from "./files.ts";
import type { Meant, TemplateNames } from "./names.ts";
import {
  frameOf,
  isWhole,
  type Naming,
  type RenderCall,
  readingCalls,
  renderingCalls,
  type StoredOrigin,
} from "./render-calls.ts";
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

const MAX_NAME = 210;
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

const PARTS = new Map(
  ENGINES.map((engine) => [
    engine,
    {
      rendering: perFile(`${engine.syntax}-renders`, (flow, file) => renderingCalls(flow, engine, file)),
      reading: perFile(`${engine.syntax}-reads`, (flow, file) => readingCalls(flow, engine, file)),
      /** The strings that may be a template's name. One in a comment is not among a file's values. */
      literals: perFile(`${engine.syntax}-literals`, (flow, file) => {
        const literals = flow
          .code(file)
          .values()
          .map((it) => flow.literalAt(it) ?? "");
        return [...new Set(literals.filter((it) => it.length <= MAX_NAME && engine.files.test(it)))];
      }),
    },
  ]),
);

/** The calls that render a template, or read one to compile it. */
export async function rendersByCall(reading: Reading): Promise<Render[]> {
  const { flow, engine } = reading;
  const parts = PARTS.get(engine);
  if (!parts) return [];
  const compiling = new Set(filesMentioning(reading, engine.compiles));
  const readers = filesMentioning(reading, engine.reads).filter((file) => compiling.has(file));
  return [
    ...filesMentioning(reading, Object.keys(engine.renders)).flatMap(await parts.rendering(flow.snapshot)),
    ...readers.flatMap(await parts.reading(flow.snapshot)),
  ].flatMap((call) => rendersOf(reading, call));
}

function rendersOf(reading: Reading, { name, naming: start }: RenderCall): Render[] {
  const { flow, names } = reading;
  const originOf = ({ path, expr }: StoredOrigin) => ({
    file: flow.snapshot.fileAt(path) as IndexedFile,
    expr,
  });
  const callOf = (stored: StoredOrigin) => flow.callAt(originOf(stored)) as Call;
  // The way from the engine's own call out to a caller.
  const from = (way: readonly Naming[], known: ReadonlySet<string>): Render[] => {
    const naming = way.at(-1) ?? start;
    const { line, owner, texts, callers } = naming;
    const { file } = originOf(naming);
    const whole = texts.filter(isWhole);
    const filled = callers.flatMap((caller) => from([...way, caller], new Set([...known, ...whole])));
    const variables = () => {
      const steps = way.slice(1).map((caller, at) => {
        const { callable = 0, ...inner } = way[at] ?? start;
        return { file: originOf(inner).file, callable, call: callOf(caller) };
      });
      return variablesAt(reading, callOf(start), originOf(name), frameOf(flow, steps));
    };
    const own = (filled.length > 0 ? whole : texts).filter((it) => !known.has(it));
    return [
      ...own.flatMap((it) => names.meant(it, file)).map((to) => ({ file, line, owner, to, variables })),
      ...filled,
    ];
  };
  return from([start], new Set());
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
  const literalsIn = await PARTS.get(engine)?.literals(snapshot);
  for (const file of first.filter((it) => hosts.includes(it.language) && sets.every((set) => set.has(it)))) {
    const literals = new Set(literalsIn?.(file));
    const text = (literals.size > 0 && (await snapshot.read(file))) || "";
    const spelt = [...text.matchAll(QUOTED_FILE)].flatMap(({ 1: name = "", index }) =>
      engine.files.test(name) ? names.meant(name, file).map((to) => ({ name, index, to })) : [],
    );
    if (spelt.length === 0) continue;
    const [lineAt, ownerAt] = [lineFinder(text), ownersIn(snapshot, file)];
    for (const { name, index, to } of spelt) {
      const line = lineAt(index);
      const owner = ownerAt(line);
      const { kind = "", name: declared = "" } = snapshot.declarationAt({ file, declaration: owner }) ?? {};
      const before = text.slice(Math.max(0, index - 90), index);
      const isConstant = /^(constant|variable)$/.test(kind) && !before.includes("as_view");
      if (known.has(isConstant ? to.file.path : `${file.path} ${owner} ${to.file.path}`)) continue;
      const isSure = GIVEN_AS_TEMPLATE.test(before) || (kind === "method" && GIVES_TEMPLATE.test(declared));
      if (!isSure && (to.reason || DATA_FILE.test(name))) continue;
      if (!literals.has(name) || /^\s*(?:#(?!\[)|\/\/|\*)/.test(before.slice(before.lastIndexOf("\n") + 1)))
        continue;
      renders.push({ file, line, owner, to: isSure ? to : { ...to, reason: "name-only" } });
    }
  }
  return renders;
}
