import { argument, withPaths } from "./arguments.ts";
import type { RunnerContext } from "./context.ts";
import { pathsFrom } from "./packages.ts";
import type { Commands, Runner, Suite } from "./runner.ts";

const takes: Suite["takes"] = ({ path }) => path.endsWith("_spec.lua");
const projectFolders = (context: RunnerContext) => [
  ...new Set([...context.repos, ...context.foldersWith(".busted")]),
];

export const busted: Runner = {
  name: "busted",
  runsAnyFile: true,
  languages: ["lua"],
  async suites(context) {
    const suites: Suite[] = [];
    for (const folder of projectFolders(context)) {
      const file = context.fileIn(folder, ".busted");
      const helper = /\bhelper ?= ?["']([^"'\n]{1,200})["']/.exec(await context.text(file))?.slice(1) ?? [];
      const commands = withPaths(folder, ["busted"]);
      suites.push({ folder, takes, loads: pathsFrom(folder, helper), isDefault: !file, commands });
    }
    return suites;
  },
};

/** Neovim's plenary has no configuration file, so it is known by the command in a project's task file. */
export const plenary: Runner = {
  name: "plenary",
  languages: ["lua"],
  async suites(context) {
    const suites: Suite[] = [];
    for (const folder of projectFolders(context)) {
      const text = await context.text(context.fileIn(folder, "Makefile", "makefile", "justfile"));
      if (!text.includes("PlenaryBusted")) continue;
      const init = /[\w./-]{0,100}(?:minimal\w{0,20}|init)\.(?:lua|vim)\b/.exec(text)?.[0];
      const start = ["nvim", "--headless", ...(init ? ["--noplugin", "-u", init] : []), "-c"];
      const options = init ? ` { minimal_init = '${init}' }` : "";
      // The path becomes part of an editor command, so only a plain one is run.
      const commands: Commands = (tests) =>
        tests.flatMap((test) => {
          const path = argument(folder, test.path);
          const words = [...start, `PlenaryBustedDirectory ${path}${options}`];
          return /^[\w./-]+$/.test(path) ? { tests: [test], folder, words } : [];
        });
      suites.push({ folder, takes, loads: pathsFrom(folder, init ? [init] : []), commands });
    }
    return suites;
  },
};
