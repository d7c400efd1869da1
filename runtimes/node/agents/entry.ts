import { delimiter } from "node:path";
import type { Agent } from "./agents.ts";
import { ConfigText, type Table } from "./config-text.ts";
import type { Value } from "./format.ts";
import { isScript, type Launch, VARIABLES } from "./launch.ts";
import type { Earlier, Part } from "./part.ts";

const NAME = "repocite";

/** An agent's settings with our server in them. Of an earlier entry, only the way to start it changes. */
export function withEntry(
  text: string,
  agent: Agent,
  launch: Launch,
  warn: (message: string) => void,
): string {
  const { settings, path, old, listKey, envKey } = open(text, agent);
  if (old && ("url" in old || "httpUrl" in old)) {
    warn(`${agent.settings.path} already reaches repocite by URL, so that entry was left as it is.`);
    return text;
  }

  const { command, env } = launch;
  const args = [...launch.args, ...splitArguments(old?.[listKey]).flags];
  const start: Record<string, Value> = agent.hasOneList ? { command: [command, ...args] } : { command, args };
  if (!old) {
    const hasEnv = Object.keys(env).length > 0;
    settings.set(path, { ...agent.fields, ...start, ...(hasEnv && { [envKey]: env }), ...agent.defaults });
    return settings.text;
  }

  const oldEnv = settings.table([...path, envKey]);
  for (const [key, value] of Object.entries(start)) settings.set([...path, key], value);
  for (const [name, value] of Object.entries(env)) {
    settings.set([...path, envKey, name], name === "PATH" ? withFolder(oldEnv?.PATH, value) : value);
  }
  for (const [key, value] of Object.entries(agent.defaults ?? {})) {
    if (!(key in old)) settings.set([...path, key], value);
  }
  return settings.text;
}

export function entryPart(agent: Agent): Part {
  return {
    place: agent.settings,
    slot: agent.servers,
    isIn: (text) => writtenArguments(text, agent) !== undefined,
    earlierIn: (text) => earlierIn(text, agent),
    undo: (text, earlier) => (writtenArguments(text, agent) ? withoutEntry(text, agent, earlier) : text),
  };
}

export function hasEntry(text: string, agent: Agent): boolean {
  return open(text, agent).old !== undefined;
}

/** The entry's arguments, if `init` wrote them. */
export function writtenArguments(text: string, agent: Agent): string[] | undefined {
  const { old, listKey } = open(text, agent);
  const list = old?.[listKey];
  const args = Array.isArray(list) ? list.map(String) : [];
  return isScript(args[args.indexOf("mcp") - 1] ?? "") ? args : undefined;
}

function open(text: string, agent: Agent) {
  const settings = new ConfigText(agent.settings.path, text);
  const path = [agent.servers, NAME];
  const [listKey, envKey] = agent.hasOneList
    ? (["command", "environment"] as const)
    : (["args", "env"] as const);
  return { settings, path, old: settings.table(path), listKey, envKey };
}

/** Only the values that are about to change are noted, since the others may be secrets. */
function earlierIn(text: string, agent: Agent): Earlier {
  const { settings, path, old, listKey, envKey } = open(text, agent);
  const tables = [[agent.servers], [...path, envKey]].filter((table) => settings.table(table));
  if (!old) return { tables };
  const noted = (table: Table | undefined, prefix: string[], names: Iterable<string>) =>
    Array.from(names, (name) => ({ keys: [...prefix, name], value: storable(table?.[name]) }));
  const own = new Set(["command", listKey, "alwaysLoad"]);
  return {
    tables,
    entry: [...noted(old, [], own), ...noted(settings.table([...path, envKey]), [envKey], VARIABLES)],
  };
}

function storable(value: unknown): string | boolean | string[] | undefined {
  if (value === undefined || typeof value === "boolean") return value;
  return Array.isArray(value) ? value.map(String) : String(value);
}

function withoutEntry(text: string, agent: Agent, { tables = [], entry }: Earlier): string {
  const { settings, path, old, listKey, envKey } = open(text, agent);
  if (!entry) settings.set(path, undefined);
  for (const { keys, value } of entry ?? []) {
    const isList = keys[0] === listKey;
    settings.set([...path, ...keys], isList ? withLaterFlags(value, old?.[listKey]) : value);
  }
  for (const table of [[...path, envKey], [agent.servers]]) {
    if (!tables.some((had) => had.join() === table.join())) settings.removeIfEmpty(table);
  }
  return settings.text;
}

/** The earlier arguments, with any change that the user has made to the flags since. */
function withLaterFlags(earlier: Value | undefined, current: unknown): Value | undefined {
  const [was, now] = [splitArguments(earlier), splitArguments(current)];
  return was.flags.join() === now.flags.join() || was.start.length === 0
    ? earlier
    : [...was.start, ...now.flags];
}

/** The user's flags are what follows `mcp`, such as `--tools all`, apart from the root. */
function splitArguments(list: unknown): { start: string[]; flags: string[] } {
  const args = Array.isArray(list) && list.includes("mcp") ? list.map(String) : [];
  const last = args.indexOf("mcp");
  const isFlag = (word: string, at: number) =>
    at > last && !/^--root(=|$)/.test(word) && args[at - 1] !== "--root";
  return { start: args.filter((word, at) => !isFlag(word, at)), flags: args.filter(isFlag) };
}

function withFolder(searchPath: unknown, folder: string): string {
  if (typeof searchPath !== "string" || searchPath === "") return folder;
  return searchPath.split(delimiter).includes(folder) ? searchPath : searchPath + delimiter + folder;
}
