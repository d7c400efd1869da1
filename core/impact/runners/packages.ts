// What JavaScript packages say of their runners: in dependencies, and in the scripts that start them.

import { folderOf, follow, nameOf } from "../../base/folders.ts";
import { type Table, textAt } from "../../manifests/data.ts";
import { readNpm } from "../../manifests/npm.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { argument } from "./arguments.ts";
import type { RunnerContext } from "./context.ts";
import { globs } from "./patterns.ts";
import type { Matcher } from "./runner.ts";

export interface Package {
  folder: string;
  fields: Table;
  /** The simple commands of its scripts, each as words. Those of the `test` script come first. */
  commands: string[][];
}

/** How a script starts a runner. */
export interface Start {
  /** The variables that it sets, as words to put before a command. */
  environment: string[];
  rest: string[];
}

const SHELL_TOKEN = /[;&|]+|(?:[^\s;&|"']|"[^"]*"|'[^']*')+/g;
const LAUNCHER = /^(?:\w+=|-)|^(?:npx|bunx|pnpm|yarn|exec|run|env|cross-env|dotenv|c8|nyc|node)$/;

async function readPackages(context: RunnerContext): Promise<Package[]> {
  const packages: Package[] = [];
  for (const manifest of context.named(/^(?:package\.json|deno\.jsonc?)$/)) {
    const { fields = {}, scripts = [] } = (await context.manifest(manifest, readNpm)) ?? {};
    const ordered = [...scripts].sort(([a], [b]) => Number(b === "test") - Number(a === "test"));
    const commands = ordered.flatMap(([, script]) => simpleCommands(script));
    packages.push({ folder: folderOf(manifest.path), fields, commands });
  }
  return packages;
}

export const packagesOf = (context: RunnerContext) => context.memo(readPackages);

export async function packageAt(context: RunnerContext, folder: string): Promise<Package | undefined> {
  return (await context.memo(packagesByFolder)).get(folder);
}

async function packagesByFolder(context: RunnerContext): Promise<Map<string, Package>> {
  return new Map((await packagesOf(context)).map((each) => [each.folder, each]));
}

function simpleCommands(script: string): string[][] {
  const commands: string[][] = [[]];
  for (const [token] of script.slice(0, 4096).matchAll(SHELL_TOKEN)) {
    if (/^[;&|]/.test(token)) commands.push([]);
    else commands.at(-1)?.push(token.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
  }
  return commands;
}

export function dependsOn(where: Package | undefined, name: string): boolean {
  return ["dependencies", "devDependencies"].some(
    (field) => textAt(where?.fields, field, name) !== undefined,
  );
}

/** Each place where a package's scripts start a program. */
export function startsOf(where: Package | undefined, program: string): Start[] {
  return (where?.commands ?? []).flatMap((words) => {
    const at = words.findIndex((word) => nameOf(word).replace(/^_|\.m?js$/g, "") === program);
    const before = words.slice(0, Math.max(at, 0));
    if (at < 0 || (at > 0 && !LAUNCHER.test(before[0] ?? ""))) return [];
    // A value that the shell would work out is not known here.
    const variables = before.filter((word) => /^[A-Za-z_]\w*=[^$`]*$/.test(word));
    if (before.includes("--experimental-vm-modules"))
      variables.push("NODE_OPTIONS=--experimental-vm-modules");
    return { environment: variables.length > 0 ? ["env", ...variables] : [], rest: words.slice(at + 1) };
  });
}

/** Sorts words into options and operands. `valued` are the options that take the next word. */
export function parseOptions(words: readonly string[], valued: RegExp) {
  const options: { name: string; value: string | undefined; words: string[] }[] = [];
  const operands: string[] = [];
  for (let at = 0; at < words.length; at++) {
    const word = words[at] ?? "";
    const [, name, joined] = /^(-[^=]*)(?:=(.*))?$/s.exec(word) ?? [];
    if (name === undefined) operands.push(word);
    else {
      const next = joined === undefined && valued.test(name) ? words[++at] : undefined;
      options.push({ name, value: joined ?? next, words: next === undefined ? [word] : [word, next] });
    }
  }
  const matching = (names: RegExp) => options.filter(({ name }) => names.test(name));
  return {
    operands,
    values: (names: RegExp) => matching(names).flatMap(({ value }) => value ?? []),
    words: (names: RegExp) => matching(names).flatMap((option) => option.words),
  };
}

const CONFIG_OPTION = /^(?:--config|-c)$/;

/**
 * A runner's configuration files and how each is started, the usual ones first. A package may use it without any.
 * `named` is the option that selects an unusual file.
 */
export async function configurationsOf(
  context: RunnerContext,
  program: string,
  usual: RegExp,
  others: RegExp,
) {
  type Found = Start & { folder: string; file?: IndexedFile; isUsual: boolean; isDefault?: boolean };
  const found = new Map<string, Found>();
  const configOf = ({ rest }: Start) => parseOptions(rest, CONFIG_OPTION).values(CONFIG_OPTION)[0];
  const plainStart = (where: Package | undefined) =>
    startsOf(where, program).find((start) => !configOf(start));
  const unstarted = { environment: [], rest: [] };
  for (const file of context.named(usual)) {
    const folder = folderOf(file.path);
    const start = plainStart(await packageAt(context, folder)) ?? unstarted;
    found.set(file.path, { ...start, folder, file, isUsual: true });
  }
  const configured = new Set(Array.from(found.values(), ({ folder }) => folder));
  for (const where of await packagesOf(context)) {
    const { folder, fields } = where;
    const start = plainStart(where);
    const isSetUp = start !== undefined || Object.hasOwn(fields, program);
    if (!configured.has(folder) && (isSetUp || dependsOn(where, program))) {
      found.set(folder, { ...(start ?? unstarted), folder, isUsual: true, isDefault: !isSetUp });
    }
    for (const other of startsOf(where, program)) {
      const file = context.fileAt(folder, configOf(other));
      if (!file || found.get(file.path)?.rest.length) continue;
      const isUsual = folderOf(file.path) === folder && usual.test(nameOf(file.path));
      found.set(file.path, { ...other, folder, file, isUsual });
    }
  }
  for (const file of context.named(others).filter(({ path }) => !found.has(path))) {
    found.set(file.path, { ...unstarted, folder: folderOf(file.path), file, isUsual: false });
  }
  return Array.from(found.values(), (each) => {
    const named = each.file && !each.isUsual ? ["--config", argument(each.folder, each.file.path)] : [];
    return { ...each, named };
  });
}

/** The words that start a program which a package has installed. Only Yarn can find those that it installs. */
export function launcher(context: RunnerContext, folder: string, program: string): string[] {
  return [context.above(folder, ".yarnrc.yml").length > 0 ? "yarn" : "npx", program];
}

/** A runner's set-up file by its usual name, or any file that is named like one if an option is not spelt out. */
export function likelySetUp(folder: string, runner: string, options: readonly unknown[]): Matcher {
  const isComputed = options.flat().includes(undefined);
  return globs(folder, [`${isComputed ? "**/*[sS]et{up,Up}*" : `${runner}.setup`}.?(c|m)[jt]s?(x)`]);
}

/** The paths that a configuration names from a folder. A package's name becomes a path that no file has. */
export function pathsFrom(folder: string, written: readonly string[]): string[] {
  return written.flatMap((path) => follow(folder, path) ?? []);
}
