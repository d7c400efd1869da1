import { roleOf } from "../../base/file-role.ts";
import { UNKNOWN } from "../../extract/code.ts";
import type { Origin } from "../../link/bind/index.ts";
import { isPathName } from "../../link/flow/configured-paths.ts";
import type { Flow } from "../../link/flow/flow.ts";
import { HOLE, textOf, textsOf } from "../../link/flow/strings.ts";
import { closestTo } from "../../store/closest.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import { ASSUMED, joinPath } from "./paths.ts";

const READS_SETTING =
  /^(get|getenv|env|config|var|fetch|getString|getOrThrow|getValue|getEnvironmentVariable)$/i;

/**
 * The paths or prefixes that a value, or a list of them, may be. Where a path comes from a setting, its default
 * in the code or else its value in a committed file is used, and the path is marked `ASSUMED`.
 */
export function pathsOf(flow: Flow, value: Origin | undefined): string[] {
  return flow.items(value).flatMap((item) => {
    let isAssumed = false;
    const inCode = textsOf(flow, item, (origin) => {
      isAssumed ||= isEnvironment(flow, origin);
      return undefined;
    });
    if (inCode.length > 0 && !inCode.some((text) => text.includes(HOLE)))
      return inCode.map((text) => (isAssumed ? text + ASSUMED : text));
    if (hasOptionalBase(flow, item)) return inCode.map((text) => text.replace(HOLE, ASSUMED));
    const withSettings = textsOf(flow, item, (origin) => {
      const name = settingName(flow, origin);
      const found =
        name && (defaultOf(flow, origin.file, name) ?? flow.configured.valueOf(origin.file, name));
      // What follows a prefix starts a segment of its own.
      return found ? [found + ASSUMED + (found.startsWith("/") ? "/" : "")] : undefined;
    });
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
