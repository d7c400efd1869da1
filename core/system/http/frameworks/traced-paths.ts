/** Paths in code that is read with the `Tracer`, where a helper's parameter has the value of each call. */

import { UNKNOWN } from "../../../extract/code.ts";
import type { Origin } from "../../../link/bind/index.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { namesakeMethods } from "../../../link/flow/functions.ts";
import { filled, HOLE } from "../../../link/flow/strings.ts";
import { calleesOf } from "../../../link/flow/trace/contents.ts";
import { type FrameValue, within } from "../../../link/flow/trace/frames.ts";
import type { Tracer } from "../../../link/flow/trace/tracer.ts";
import { typesOf } from "../../reading/handlers.ts";
import { orElse } from "../names.ts";
import { pathsOf } from "../path-texts.ts";
import { ASSUMED } from "../paths.ts";

const MAX_PATHS = 32;
const SAME_TEXT = new Set(["as_str", "to_string", "into", "deref", "trim", "trim_end_matches"]);

/** There is always one. What cannot be read is a `HOLE`. */
export function tracedPaths(tracer: Tracer, value: FrameValue | undefined): string[] {
  const texts = tracer.flow.descent.step(() => (value ? read(tracer, value) : []));
  return orElse([...new Set(texts)].slice(0, MAX_PATHS), [HOLE]);
}

/** A base that cannot be read, before a prefix that can, is a deployment's option and empty by default. */
export function tracedPrefixes(tracer: Tracer, value: FrameValue | undefined): string[] {
  return tracedPaths(tracer, value).map((it) => it.replace(/^\{\}\//, `${ASSUMED}/`));
}

function read(tracer: Tracer, value: FrameValue): string[] {
  const { flow } = tracer;
  const made = flow.callAt(value);
  const direct =
    made && (ofVariant(tracer, made, value) ?? ofOwnConstant(tracer, made) ?? computed(tracer, made, value));
  if (direct) return direct;
  const isSetting =
    flow.memberAt(value) && !/^[A-Z]/.test(flow.nameAt(value)) && value.file.language === "rust";
  const texts = tracer.contents(value).flatMap((end) => {
    const template = flow.literalAt(end);
    if (template !== undefined) {
      const holes = flow.code(end.file).facts.holes.get(end.expr) ?? [];
      return filled(
        template,
        holes.map((expr) => tracedPaths(tracer, { ...end, expr })),
      );
    }
    const call = flow.callAt(end);
    return (call && computed(tracer, call, end)) ?? orElse(pathsOf(flow, end), [HOLE]);
  });
  // A field may be filled in ways that are not seen, as from a settings file.
  return isSetting ? texts.map((it) => it + ASSUMED) : texts;
}

/** `Page::Health.path()`, where the method matches on `self`. */
function ofVariant(tracer: Tracer, call: Call, at: FrameValue): string[] | undefined {
  const arms = calleesOf(tracer, call, at.frame).flatMap((callee) => [...armsOf(tracer.flow, callee)]);
  if (!call.receiver || arms.length === 0) return undefined;
  const variant = tracer.flow.nameAt(call.receiver);
  const arm = arms.find(([name]) => name === variant)?.[1];
  return arm ? tracedPaths(tracer, arm) : [HOLE];
}

/** The strings of `match self { Self::A => "a" }` in a function's result, by variant. */
function armsOf(flow: Flow, callee: Origin): Map<string, Origin> {
  const { file } = callee;
  const results = flow.writtenTo({ file, expr: flow.functionAt(callee)?.returns ?? UNKNOWN });
  const arms = results.flatMap((it) => flow.writtenTo(it)).map(({ expr }) => expr);
  return new Map(
    flow
      .code(file)
      .entriesAmong(arms)
      .map(({ name, value }) => [name, value]),
  );
}

/** `Login::route()`, where a trait's method gives `Self::PATH` and each type has its own. */
function ofOwnConstant(tracer: Tracer, call: Call): string[] | undefined {
  const { flow } = tracer;
  const [type] = call.receiver && call.items.length === 0 ? typesOf(flow, call.receiver) : [];
  if (!type) return undefined;
  const typeName = flow.snapshot.declarationAt(type)?.name;
  const members = flow
    .code(type.file)
    .facts.extensions.flatMap((it) => (it.name === typeName ? it.members : []));
  const own = (name: string) =>
    members.find((it) => flow.snapshot.declarations(type.file)[it]?.name === name);
  if (members.length === 0 || own(call.name) !== undefined) return undefined;
  const results = namesakeMethods(flow, call).flatMap(({ file, expr }) => {
    const returns = flow.functionAt({ file, expr })?.returns ?? UNKNOWN;
    return flow.writtenTo({ file, expr: returns }).map((it) => flow.nameAt(it));
  });
  const declaration = results.map(own).find((it) => it !== undefined);
  return declaration === undefined
    ? undefined
    : tracedPaths(tracer, flow.valueOf({ file: type.file, declaration }));
}

function computed(tracer: Tracer, call: Call, at: FrameValue): string[] | undefined {
  const { flow } = tracer;
  const [first] = call.positional;
  const parts = flow.listAt(call.receiver);
  const inner = (part: FrameValue | undefined) => tracedPaths(tracer, part && within(part, at.frame));
  if (parts && (call.name === "concat" || call.name === "join")) {
    const separator = flow.literalAt(first) ?? "";
    return filled(parts.map(() => HOLE).join(separator), parts.map(inner));
  }
  if (call.name === "from" && first) return inner(first);
  return SAME_TEXT.has(call.name) && call.receiver ? inner(call.receiver) : undefined;
}
