import { roleOf } from "../../base/file-role.ts";
import { TOP_LEVEL, UNKNOWN } from "../../extract/code.ts";
import type { Origin } from "../../link/bind/index.ts";
import { defaultsAt } from "../../link/flow/arguments.ts";
import { BoundFlow } from "../../link/flow/bound/bound-flow.ts";
import { isPathName } from "../../link/flow/configured-paths.ts";
import type { Flow } from "../../link/flow/flow.ts";
import { storedAt } from "../../link/flow/stores.ts";
import { HOLE, textOf, textsOf } from "../../link/flow/strings.ts";
import { closestTo } from "../../store/closest.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import { ASSUMED, joinPath } from "./paths.ts";

const READS_SETTING =
  /^(get|getenv|env|config|var|fetch|getString|getOrThrow|getValue|getEnvironmentVariable)$/i;

const BASE_SETTING =
  /(base|root|sub|context)_?(ur[il]_?)?path$|web_?root$|url_?base$|(sub|base)_?url$|^base$/i;
/** Calls that change only the case of a method, or the slashes at the ends of a path. */
const KEEPS_PATH = /^(toLowerCase|toUpperCase|lower|upper|ToUpper|[rl]?strip|TrimRight|TrimSuffix)$/;
const MAX_CALLS = 3;

/**
 * The paths or prefixes that a value, or a list of them, may be. Where a path comes from a setting, its default
 * in the code or else its value in a committed file is used, and the path is marked `ASSUMED`.
 */
export function pathsOf(flow: Flow, value: Origin | undefined, depth = 0): string[] {
  return flow.items(value).flatMap((item) => {
    let isAssumed = false;
    const inCode = textsOf(flow, item, (origin) => {
      isAssumed ||= isEnvironment(flow, origin) || isUnfixed(flow, origin);
      return computed(flow, origin, depth);
    });
    // Of several values, one could not be read.
    const origins = flow.origins(item).filter(({ expr }) => expr !== UNKNOWN);
    isAssumed ||= origins.length > 1 && origins.some((it) => textsOf(flow, it).length === 0);
    if (inCode.length > 0 && !inCode.some((text) => text.includes(HOLE)))
      return inCode.map((text) => (isAssumed ? text + ASSUMED : text));
    if (hasOptionalBase(flow, item)) return inCode.map((text) => text.replace(HOLE, ASSUMED));
    const withSettings = textsOf(flow, item, (origin) => {
      const name = settingName(flow, origin);
      const found =
        name && (defaultOf(flow, origin.file, name) ?? flow.configured.valueOf(origin.file, name));
      // What follows a prefix starts a segment of its own.
      if (found) return [found + ASSUMED + (found.startsWith("/") ? "/" : "")];
      const texts = computed(flow, origin, depth);
      return texts ?? (isDeploymentBase(flow, origin, name) ? [ASSUMED] : undefined);
    });
    // The trail of such a setting may end far from its name, as at a constructor's parameter.
    if (withSettings.length === 0 && isDeploymentBase(flow, item, settingName(flow, item))) return [ASSUMED];
    return withoutOptionalBases(withSettings);
  });
}

/** A base that is either empty or unreadable is a deployment's option. Listing both would double every route. */
function withoutOptionalBases(paths: string[]): string[] {
  const bare = (path: string) => joinPath(path.replace(/^\/?\{\}\/?/, ""));
  const known = new Set(paths.filter((path) => !path.includes(HOLE)).map(bare));
  return paths.filter((path) => !path.includes(HOLE) || !known.has(bare(path)));
}

export function pathOf(flow: Flow, value: Origin | undefined): string | undefined {
  return pathsOf(flow, value)[0];
}

/** The prefix of a group or a router. If there are several, it is not known which. */
export function prefixOf(flow: Flow, value: Origin | undefined): string | undefined {
  const paths = pathsOf(flow, value);
  return paths.length > 1 ? (paths.find((it) => !it.includes(HOLE)) ?? HOLE) + ASSUMED : paths[0];
}

/** The paths that a function returns or joins, and those that a parameter or a field has unless it is given another. */
function computed(flow: Flow, origin: Origin, depth: number): string[] | undefined {
  if (depth >= MAX_CALLS) return undefined;
  const read = (value: Origin | undefined, inner = flow) =>
    flow.descent.step(() => pathsOf(inner, value, depth + 1));
  const call = flow.callAt(origin);
  let paths: string[] = [];
  if (!call) {
    const usual = [...defaultsAt(flow, origin), ...storedAt(flow, origin)].flatMap((it) => read(it));
    paths = usual.filter((it) => !it.includes(HOLE)).map((it) => it + ASSUMED);
  } else if (
    /^join$/i.test(call.name) &&
    /^(path|posix|posixpath)$/.test(flow.nameAt(call.receiver ?? call))
  ) {
    paths = [joinPath(...call.positional.map((it) => read(it)[0] ?? HOLE))];
  } else if (KEEPS_PATH.test(call.name)) {
    paths = read(origin.file.language === "go" ? call.positional[0] : call.receiver);
  } else if (flow instanceof BoundFlow) {
    paths = flow.returnedBy(call).flatMap((result) => read(result.value, result.flow));
    // A condition chooses between them.
    if (paths.length > 1) paths = paths.map((it) => it + ASSUMED);
  }
  return paths.length > 0 ? paths : undefined;
}

/** A parameter that no caller fixes may be given anything. */
function isUnfixed(flow: Flow, { file, expr }: Origin): boolean {
  return flow.code(file).parameterAt(expr) !== undefined;
}

/** A setting for serving the whole application below a path. It is empty unless someone sets it. */
function isDeploymentBase(flow: Flow, origin: Origin, setting: string | undefined): boolean {
  const call = flow.callAt(origin);
  if (!BASE_SETTING.test(setting ?? call?.name ?? "")) return false;
  const declarations = flow.snapshot.declarations(origin.file);
  const field = declarations[flow.code(origin.file).declarationAt(origin.expr) ?? TOP_LEVEL];
  const names = flow.isTyped(origin) ? [origin.file.path, field?.container ?? ""] : [];
  for (let link = flow.memberAt(call?.callee ?? origin); link; link = flow.memberAt(link.holder))
    names.push(flow.nameAt(link.holder));
  return names.some((name) => /conf|cfg|setting|env|^(args|flags|global|globalThis)$/i.test(name));
}

/** Generated Go servers put `options.BaseURL` before each path. It is empty unless someone sets it. */
function hasOptionalBase(flow: Flow, { file, expr }: Origin): boolean {
  const code = flow.code(file);
  const [first = UNKNOWN] = code.facts.holes.get(expr) ?? [];
  return file.language === "go" && code.nameAt(first) === "BaseURL";
}

/** The one value that the service's configuration modules give an entry or a variable of this name. */
function defaultOf(flow: Flow, from: IndexedFile, key: string): string | undefined {
  const name = key.split(".").at(-1) ?? "";
  // A bare `path` or `version` is the setting of many things.
  if (!isPathName(name) || /^(path|root|base|version)$/i.test(name)) return undefined;
  const modules = flow.snapshot
    .memo(configurationModules)
    .filter(({ file }) => file.language === from.language);
  const texts = closestTo(from, modules).flatMap(({ file }) => {
    const { entries, facts } = flow.code(file);
    const values = entries.filter((entry) => entry.name === name).map(({ value }) => value);
    return [...values, { file, expr: facts.exports.get(name) ?? UNKNOWN }].flatMap((it) => textsOf(flow, it));
  });
  return new Set(texts).size === 1 ? texts[0] : undefined;
}

function configurationModules(snapshot: Snapshot): { file: IndexedFile }[] {
  return snapshot
    .filesMatching(/config|settings/i)
    .flatMap((file) => (roleOf(file.path) === "test" ? [] : { file }));
}

/** The name in `config.prefix`, `config.get("prefix")` or `environ["PREFIX"]`. */
function settingName(flow: Flow, origin: Origin): string | undefined {
  const member = flow.memberAt(origin);
  if (member) return member.name;
  const code = flow.code(origin.file);
  const call = code.callAt(origin.expr);
  if (call) return READS_SETTING.test(call.name) ? textOf(flow, call.positional[0]) : undefined;
  // For a field of a settings class, the facts keep only the type.
  const field = code.declarationAt(origin.expr);
  if (field === undefined || !flow.isTyped(origin)) return undefined;
  return flow.snapshot.declarations(origin.file)[field]?.name;
}

function isEnvironment(flow: Flow, origin: Origin): boolean {
  const member = flow.memberAt(origin);
  return member ? flow.nameAt(member.holder) === "env" : READS_SETTING.test(flow.callAt(origin)?.name ?? "");
}
