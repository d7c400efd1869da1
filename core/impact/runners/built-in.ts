// The runners that are built into Node, Bun and Deno.

import { roleOf } from "../../base/file-role.ts";
import { follow } from "../../base/folders.ts";
import { GLOB_SYNTAX } from "../../base/glob.ts";
import { groupBy } from "../../base/groups.ts";
import { JAVASCRIPT } from "../../base/languages.ts";
import { isWithin, relativeTo } from "../../base/paths.ts";
import type { Origin } from "../../link/bind/index.ts";
import { textsAt } from "../../manifests/data.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { argument, withPaths } from "./arguments.ts";
import { configIn } from "./config.ts";
import type { RunnerContext } from "./context.ts";
import { launcher, packageAt, packagesOf, parseOptions, pathsFrom, startsOf } from "./packages.ts";
import { globs, withContents } from "./patterns.ts";
import type { Commands, Runner, Suite } from "./runner.ts";

/** For a runner that needs no installing: a suite in each package and repository, for the files that name it. */
async function builtInSuites(
  context: RunnerContext,
  runner: Runner,
  commandsIn: (folder: string) => Commands,
) {
  const folders = new Set([...context.repos, ...(await packagesOf(context)).map(({ folder }) => folder)]);
  const takes = (file: IndexedFile) => roleOf(file.path) === "test" && !!runner.isNamedBy?.(context, file);
  return Array.from(
    folders,
    (folder): Suite => ({ folder, takes, isDefault: true, commands: commandsIn(folder) }),
  );
}

/** Matches what a script's operands name: files, globs, or the files of a folder that have a test's name. */
function operandMatcher(folder: string, operands: readonly string[], usual: readonly string[]) {
  const hasUsualName = globs(folder, usual);
  if (operands.length === 0) return hasUsualName;
  const [isNamed, isBelow] = [globs(folder, operands), globs(folder, withContents(operands))];
  return (path: string) => isNamed(path) || (isBelow(path) && hasUsualName(path));
}

const NODE_NAMES = ["**/*{.,-,_}test.*", "**/test-*", "**/test.*", "**/test/**"];
const NODE_LOADS = /^(?:-r|--(?:require|import|loader|experimental-loader|test-global-setup))$/;
const NODE_VALUED = new RegExp(
  `${NODE_LOADS.source}|^(?:-C|--conditions|--env-file|--test-(?!only|force|update)[\\w-]+)$`,
);
const NODE_KEPT = new RegExp(
  `${NODE_LOADS.source}|^(?:-C|--(?:conditions|env-file|experimental-(?!test-coverage)|expose|test-(?:force-exit|concurrency|timeout)))`,
);

/** From Node 21 on, `--test` takes a name such as `[id].test.js` for a glob. Run by itself, such a file still reports. */
function nodeCommands(folder: string, words: readonly string[]): Commands {
  return (tests) =>
    Array.from(
      groupBy(tests, ({ path }) =>
        GLOB_SYNTAX.test(relativeTo(folder, path)) || /[\\()]/.test(path) ? path : "",
      ),
      ([alone, group]) => {
        const paths = group.map(({ path }) => argument(folder, path));
        return { tests: group, folder, words: [...words, ...(alone ? [] : ["--test"]), ...paths] };
      },
    );
}

/** A test that is a plain program, as in `node test.js`. */
function scriptSuite(folder: string, start: readonly string[], operands: readonly string[]): Suite[] {
  const [script] = operands.length === 1 ? pathsFrom(folder, operands) : [];
  if (script === undefined || !/(?:^|[/._-])tests?\.[cm]?[jt]s$/.test(script)) return [];
  return [
    { folder, takes: ({ path }) => path === script, isDefault: true, commands: withPaths(folder, start) },
  ];
}

export const node: Runner = {
  name: "node",
  languages: JAVASCRIPT,
  isNamedBy: (context, file) => context.imports(file, /^node:test$/),
  async suites(context) {
    const scripted = (await packagesOf(context)).flatMap((where) =>
      ["node", "tsx"].flatMap((program) =>
        startsOf(where, program).flatMap(({ environment, rest }): Suite[] => {
          const { folder } = where;
          const options = parseOptions(rest, NODE_VALUED);
          const start = [
            ...environment,
            ...(program === "node" ? [program] : launcher(context, folder, program)),
            ...options.words(NODE_KEPT),
          ];
          if (!rest.includes("--test")) return scriptSuite(folder, start, options.operands);
          const isTaken = operandMatcher(folder, options.operands, NODE_NAMES);
          const commands = nodeCommands(folder, start);
          const suite = { folder, loads: pathsFrom(folder, options.values(NODE_LOADS)), commands };
          const namesNode = (file: IndexedFile) =>
            roleOf(file.path) === "test" && !!node.isNamedBy?.(context, file);
          return [
            { ...suite, takes: ({ path }) => isTaken(path) },
            { ...suite, takes: namesNode, isDefault: true },
          ];
        }),
      ),
    );
    return [...scripted, ...(await builtInSuites(context, node, (folder) => nodeCommands(folder, ["node"])))];
  },
};

const BUN_NAMES = ["**/*{.,_}{test,spec}.*"];
const BUN_KEPT = /^(?:-r|--(?:preload|timeout|conditions|env-file|jsx-[\w-]+|tsconfig-override))$/;
/** Without `./`, Bun takes a path for a part of a name. */
const dotted = (folder: string, path: string) => `./${relativeTo(folder, path)}`;

export const bun: Runner = {
  name: "bun",
  emulates: ["vitest", "jest", "node"],
  languages: JAVASCRIPT,
  isNamedBy: (context, file) => context.imports(file, /^bun:test$/),
  async suites(context) {
    const suites: Suite[] = [];
    for (const suite of await builtInSuites(context, bun, (folder) =>
      withPaths(folder, ["bun", "test"], dotted),
    )) {
      const { folder } = suite;
      const config = await configIn(context, context.fileIn(folder, "bunfig.toml"));
      const loads = pathsFrom(folder, [...textsAt(config, "preload"), ...textsAt(config, "test", "preload")]);
      for (const { environment, rest } of startsOf(await packageAt(context, folder), "bun")) {
        if (rest[0] !== "test") continue;
        const options = parseOptions(rest.slice(1), BUN_KEPT);
        const [hasName, isTaken] = [
          globs(folder, BUN_NAMES),
          operandMatcher(folder, options.operands, BUN_NAMES),
        ];
        suites.push({
          folder,
          takes: ({ path }) => hasName(path) && isTaken(path),
          loads: [...loads, ...pathsFrom(folder, options.values(/^(?:-r|--preload)$/))],
          commands: withPaths(folder, [...environment, "bun", "test", ...options.words(BUN_KEPT)], dotted),
        });
      }
      suites.push({ ...suite, loads });
    }
    return suites;
  },
};

const DENO_NAMES = ["**/{*_,*.,}test.*", "**/__tests__/**"];
const DENO_VALUED = /^(?:-c|--(?:config|import-map|filter|preload|reporter|junit-path))$/;
const DENO_KEPT =
  /^(?:-[cARWNESP]+$|--(?:config|import-map|preload|allow-|deny-|unstable|no-|env-file|permission-set))/;

export const deno: Runner = {
  name: "deno",
  languages: JAVASCRIPT,
  isNamedBy(context, file) {
    const { flow } = context;
    const isDenoTest = (value: Origin) => {
      const member = flow.memberAt(value);
      return (
        member?.name === "test" && flow.isFreeName(member.holder) && flow.nameAt(member.holder) === "Deno"
      );
    };
    return context.imports(file, /^(?:jsr:)?@std\/testing[@/]/) || flow.code(file).values().some(isDenoTest);
  },
  async suites(context) {
    const scripted = (await packagesOf(context)).flatMap((where) =>
      startsOf(where, "deno").flatMap(({ environment, rest }): Suite[] => {
        if (rest[0] !== "test") return [];
        const { folder } = where;
        const options = parseOptions(rest.slice(1), DENO_VALUED);
        const isTaken = operandMatcher(folder, options.operands, DENO_NAMES);
        const commands = withPaths(folder, [...environment, "deno", "test", ...options.words(DENO_KEPT)]);
        const loads = pathsFrom(folder, options.values(/^--preload$/));
        return [{ folder, takes: ({ path }) => isTaken(path), loads, commands }];
      }),
    );
    const configured: Suite[] = [];
    for (const folder of context.foldersWith(/^deno\.jsonc?$/)) {
      const config = await configIn(context, context.fileIn(folder, "deno.json", "deno.jsonc"));
      const isTaken = operandMatcher(folder, textsAt(config, "test", "include"), DENO_NAMES);
      const left = textsAt(config, "test", "exclude").flatMap((path) => follow(folder, path) ?? []);
      const takes = ({ path }: IndexedFile) => isTaken(path) && !left.some((each) => isWithin(path, each));
      configured.push({ folder, takes, isDefault: true, commands: withPaths(folder, ["deno", "test"]) });
    }
    const plain = await builtInSuites(context, deno, (folder) => withPaths(folder, ["deno", "test"]));
    return [...scripted, ...configured, ...plain];
  },
};
