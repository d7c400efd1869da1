import type { Origin } from "../bind/index.ts";
import { type Piece, piecesOf } from "./formats.ts";
import type { LocalFlow } from "./local-flow.ts";

/** Stands for a part of a text that could not be read. */
export const HOLE = "{}";
const MAX_DEPTH = 6;
const MAX_ALTERNATIVES = 8;
const MAX_LENGTH = 400;
/** Calls whose last argument is the value that a setting has by default. */
const WITH_DEFAULT = new Set(["getenv", "get", "env", "config", "getEnv", "GetEnv"]);

/** Lets a caller say what a value that is no literal holds. */
export type Fill = (value: Origin) => string[] | undefined;

/** The strings that a value may be, with templates filled in as far as they can be read. */
export function textsOf(flow: LocalFlow, value: Origin | undefined, fill?: Fill, depth = 0): string[] {
  if (!value || depth > MAX_DEPTH) return [];
  return flow.descent.step(() => readTexts(flow, value, fill, depth));
}

function readTexts(flow: LocalFlow, value: Origin, fill: Fill | undefined, depth: number): string[] {
  const inner = (other: Origin | undefined) => textsOf(flow, other, fill, depth + 1);
  const origins = flow.origins(value);
  // An argument that is given takes the place of the parameter's default.
  const given = origins.flatMap((origin) => fill?.(origin) ?? []);
  if (given.length > 0) return [...new Set(given)].slice(0, MAX_ALTERNATIVES);
  return [...new Set(origins.flatMap((origin) => textsAt(flow, origin, inner)))].slice(0, MAX_ALTERNATIVES);
}

/** The strings that one literal or formatting call gives. `inner` reads its parts. */
export function textsAt(
  flow: LocalFlow,
  origin: Origin,
  inner: (part: Origin | undefined) => string[],
): string[] {
  const { file, expr } = origin;
  const code = flow.code(file);
  const expression = code.expressionAt(expr);
  if (expression.kind === "string") {
    const holes = code.facts.holes.get(expr) ?? [];
    return filled(
      expression.name,
      holes.map((hole) => inner({ file, expr: hole })),
    );
  }
  // Go's `http.MethodGet`.
  const method = expression.kind === "member" && /^Method([A-Z][a-z]+)$/.exec(expression.name)?.[1];
  if (method) return [method.toUpperCase()];
  const member = expression.kind === "member" && givenMember(flow, origin, expression);
  if (member) return inner(member);
  const call = code.callAt(expr);
  const built = call && piecesOf(flow, call, inner);
  if (built) return built.flatMap((pieces) => concatenated(pieces, inner));
  if (call && WITH_DEFAULT.has(call.name) && call.items.length === 2) return inner(call.positional[1]);
  if (call?.name === "URL") return filled("{}/{}", [inner(call.positional[1]), inner(call.positional[0])]);
  return call ? [] : flow.inferredTexts(origin);
}

function concatenated(pieces: Piece[], read: (part: Origin | undefined) => string[]): string[] {
  const parts = pieces.map((piece) => (typeof piece === "string" ? [piece] : read(piece)));
  return parts.length === 1 ? parts.flat() : filled(HOLE.repeat(parts.length), parts);
}

export function textOf(flow: LocalFlow, value: Origin | undefined): string | undefined {
  return textsOf(flow, value)[0];
}

/** The strings of a list, or the one string. */
export function listedTexts(flow: LocalFlow, value: Origin | undefined): string[] {
  return flow.items(value).flatMap((item) => textsOf(flow, item));
}

/** A member of what a call made: the keyword of its name, or the last such entry in `Object.assign({}, a, b)`. */
function givenMember(
  flow: LocalFlow,
  { file }: Origin,
  member: { of: number; name: string },
): Origin | undefined {
  const [holder] = flow.origins({ file, expr: member.of });
  const call = flow.callAt(holder);
  if (call?.name !== "assign") return call && flow.code(call.file).entry(call.items, member.name);
  return call.positional.map((part) => flow.entry(part, member.name)).findLast(Boolean);
}

/** A template with each of its holes filled in every way. */
export function filled(template: string, fillings: string[][]): string[] {
  const [first = "", ...rest] = template.split(HOLE);
  return rest.reduce(
    (starts, after, at) => {
      const options = fillings[at]?.length ? fillings[at] : [HOLE];
      const joined = starts.flatMap((start) => options.map((option) => start + option + after));
      return joined.filter(({ length }) => length <= MAX_LENGTH).slice(0, MAX_ALTERNATIVES);
    },
    [first],
  );
}
