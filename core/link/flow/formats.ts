// The functions with which standard libraries build a string or a URL from parts.

import { familyOf } from "../../base/languages.ts";
import type { Origin } from "../bind/index.ts";
import type { Call } from "./file-flow.ts";
import type { LocalFlow } from "./local-flow.ts";

/** Text as it stands, or a value whose text goes there. */
export type Piece = string | Origin | undefined;

const named = (names: string) => new Set(names.split(" "));

const FORMATS_FIRST = named("Sprintf sprintf Format");
const PLACEHOLDER = /(%%|%[-+0#]?\d*[sdvx]|\{\w*(?::[^{}]*)?\})/;
/** Their result has the path of their first argument. */
const FROM_ARGUMENT = named(
  "URI Uri UriBuilder fromHttpUrl fromUriString fromUri fromPath AddQueryString TrimSuffix TrimRight rtrim ltrim",
);
const URL_TYPE = /^(URI|Url|url|HttpUrl|Uri)$/;
const PARSES = named("create parse Parse get");
/** Their result has the path of their receiver. */
const FROM_RECEIVER =
  /^(to_string|to_owned|to_s|as_str|into|String|ToString|toString|toUri(String)?|toURI|toUR[Ll]|toHttpUrl\w*|newBuilder|build(AndExpand)?|expand|encode|(add)?[qQ]ueryParam\w*|Trim(End|Start)|trim_(end|start)_matches|[rl]strip|chomp|freeze)$/;
const APPENDS_SEGMENTS = named("pathSegment addPathSegment addPathSegments JoinPath");

const JOINS_PATHS = /^(combine|join)_?ur[il]s?$|^ur[il]_?(combine|join)$/i;

/** A helper such as `CombineUri(a, b)` is known by its name, since the loop in it cannot be followed. */
export const joinsPaths = ({ name, positional, file }: Call) =>
  positional.length > 1 && familyOf(file.language) !== "javascript" && JOINS_PATHS.test(name);

/** The pieces of each text that a call may build. Undefined if it builds none. `textsOf` reads a format. */
export function piecesOf(
  flow: LocalFlow,
  call: Call,
  textsOf: (value: Origin | undefined) => string[],
): Piece[][] | undefined {
  const { name, receiver, positional } = call;
  const [first, ...rest] = positional;
  const holder = receiver ? flow.nameAt(receiver) : "";
  const isStatic = name === "format" && (!receiver || /^(String|MessageFormat)$/.test(holder));
  if (FORMATS_FIRST.has(name) || isStatic)
    return textsOf(first).map((format) => formatted(flow, format, call, rest));
  if (name === "format" || name === "formatted")
    return textsOf(receiver).map((format) => formatted(flow, format, call, positional));
  if (familyOf(call.file.language) === "javascript") return undefined;

  const joined = (parts: Piece[]) => [parts.flatMap((part, at) => (at === 0 ? [part] : ["/", part]))];
  if (joinsPaths(call)) return joined(positional);
  // Laravel's helper, which puts the application's own address before a path.
  if (familyOf(call.file.language) === "php") {
    if (/^(secure_)?url$/.test(name) && !receiver && first)
      return textsOf(first).map((path) => [/^(\w+:|\/|\{\})/.test(path) ? path : `/${path}`]);
  }
  if (name === "Uri" && rest[0] && flow.nameAt(flow.memberAt(rest[0])?.holder ?? rest[0]) !== "UriKind")
    return joined(positional);
  if (/^(JoinPath|Join|join)$/.test(name) && /^(url|path|filepath|URI)$/.test(holder) && rest.length > 0)
    return joined(positional);
  if (FROM_ARGUMENT.has(name) || (PARSES.has(name) && URL_TYPE.test(holder))) return [[first]];
  // A bare `new(...)` where C# expects a `Uri`.
  if (call.constructs && name === "" && rest.length === 0) return [[first]];
  if (!receiver) return undefined;
  if (FROM_RECEIVER.test(name)) return [[receiver]];
  // The builder that Spring gives to a function starts from the client's base.
  const start = flow.code(receiver.file).hasDeclaredType(receiver.expr) ? receiver : "";
  if (/^(path|encodedPath)$/.test(name) && first && familyOf(call.file.language) === "jvm")
    return [[start, first]];
  if (APPENDS_SEGMENTS.has(name)) return joined([start, ...positional]);
  const resolves = name === (call.file.language === "rust" ? "join" : "resolve");
  return resolves && /ur[il]|base|host|endpoint/i.test(holder) ? joined([receiver, first]) : undefined;
}

/** A format has either the marks of `printf` or braces, which may hold a position or a keyword. */
function formatted(flow: LocalFlow, format: string, call: Call, values: readonly Origin[]): Piece[] {
  const hasBraces = /^(csharp|python)$/.test(call.file.language) || !/%[-+0#]?\d*[sdvx]/.test(format);
  let next = 0;
  return format.split(PLACEHOLDER).map((part, at) => {
    if (at % 2 === 0 || part.startsWith("{") !== hasBraces) return part;
    if (part === "%%") return "%";
    const key = /^\{(\w+)/.exec(part)?.[1];
    if (key === undefined) return values[next++];
    return /^\d/.test(key) ? values[Number(key)] : flow.code(call.file).entry(call.items, key);
  });
}
