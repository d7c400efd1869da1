/** Paths in code that is read with `Contents`, where a helper's parameter has the value of each call. */

import { UNKNOWN } from "../../../extract/code.ts";
import { type Contents, type Held, heldIn } from "../../../link/flow/contents.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import { filled, HOLE } from "../../../link/flow/strings.ts";
import { typesOf } from "../handlers.ts";
import { orElse } from "../names.ts";
import { pathsOf } from "../path-texts.ts";
import { ASSUMED } from "../paths.ts";

const MAX_PATHS = 32;
const SAME_TEXT = new Set(["as_str", "to_string", "into", "deref", "trim", "trim_end_matches"]);

/** There is always one. What cannot be read is a `HOLE`. */
export function heldPaths(contents: Contents, value: Held | undefined): string[] {
  const texts = contents.flow.descent.step(() => (value ? read(contents, value) : []));
  return orElse([...new Set(texts)].slice(0, MAX_PATHS), [HOLE]);
}

/** A base that cannot be read, before a prefix that can, is a deployment's option and empty by default. */
export function heldPrefixes(contents: Contents, value: Held | undefined): string[] {
  return heldPaths(contents, value).map((it) => it.replace(/^\{\}\//, `${ASSUMED}/`));
}

function read(contents: Contents, value: Held): string[] {
  const { flow } = contents;
  const made = flow.callAt(value);
  const direct =
    made &&
    (ofVariant(contents, made, value) ?? ofOwnConstant(contents, made) ?? computed(contents, made, value));
  if (direct) return direct;
  const isSetting =
    flow.memberAt(value) && !/^[A-Z]/.test(flow.nameAt(value)) && value.file.language === "rust";
  const texts = contents.of(value).flatMap((end) => {
    const template = flow.literalAt(end);
    if (template !== undefined) {
      const holes = flow.code(end.file).facts.holes.get(end.expr) ?? [];
      return filled(
        template,
        holes.map((expr) => heldPaths(contents, { ...end, expr })),
      );
    }
    const call = flow.callAt(end);
    return (call && computed(contents, call, end)) ?? orElse(pathsOf(flow, end), [HOLE]);
  });
  // A field may be filled in ways that are not seen, as from a settings file.
  return isSetting ? texts.map((it) => it + ASSUMED) : texts;
}

/** `Page::Health.path()`, where the method matches on `self`. */
function ofVariant(contents: Contents, call: Call, at: Held): string[] | undefined {
  const arms = contents.callees(call, at).flatMap((callee) => [...contents.armsOf(callee)]);
  if (!call.receiver || arms.length === 0) return undefined;
  const variant = contents.flow.nameAt(call.receiver);
  const arm = arms.find(([name]) => name === variant)?.[1];
  return arm ? heldPaths(contents, arm) : [HOLE];
}

/** `Login::route()`, where a trait's method gives `Self::PATH` and each type has its own. */
function ofOwnConstant(contents: Contents, call: Call): string[] | undefined {
  const { flow } = contents;
  const [type] = call.receiver && call.items.length === 0 ? typesOf(flow, call.receiver) : [];
  if (!type) return undefined;
  const typeName = flow.snapshot.declarationAt(type)?.name;
  const members = flow
    .code(type.file)
    .facts.extensions.flatMap((it) => (it.name === typeName ? it.members : []));
  const own = (name: string) =>
    members.find((it) => flow.snapshot.declarations(type.file)[it]?.name === name);
  if (members.length === 0 || own(call.name) !== undefined) return undefined;
  const results = contents.namesakes(call).flatMap(({ file, expr }) => {
    const returns = flow.functionAt({ file, expr })?.returns ?? UNKNOWN;
    return (flow.code(file).facts.written.get(returns) ?? []).map((it) => flow.nameAt({ file, expr: it }));
  });
  const declaration = results.map(own).find((it) => it !== undefined);
  return declaration === undefined
    ? undefined
    : heldPaths(contents, flow.valueOf({ file: type.file, declaration }));
}

function computed(contents: Contents, call: Call, at: Held): string[] | undefined {
  const { flow } = contents;
  const [first] = call.positional;
  const parts = flow.listAt(call.receiver);
  const inner = (part: Held | undefined) => heldPaths(contents, part && heldIn(part, at));
  if (parts && (call.name === "concat" || call.name === "join")) {
    const separator = flow.literalAt(first) ?? "";
    return filled(parts.map(() => HOLE).join(separator), parts.map(inner));
  }
  if (call.name === "from" && first) return inner(first);
  return SAME_TEXT.has(call.name) && call.receiver ? inner(call.receiver) : undefined;
}
