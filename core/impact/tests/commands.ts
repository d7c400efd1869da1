import type { Impact, TestCommand } from "../../api/index.ts";
import { addTo } from "../../base/groups.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import { analysisOf } from "../analysis.ts";
import type { Commands } from "../runners/runner.ts";
import { shellCommand } from "../runners/shell.ts";

/** Linux takes no argument above 128 KiB, and `npx` hands its whole command to a shell as one. */
const MAX_COMMAND_BYTES = 60_000;

/** The commands that run some test files from the folder `from`, that of the first test first. */
export async function commandsFor(
  snapshot: Snapshot,
  paths: readonly string[],
  from: string,
): Promise<Required<Pick<Impact, "commands" | "testsWithoutRunner">>> {
  const { runners } = await analysisOf(snapshot);
  const groups = new Map<Commands, IndexedFile[]>();
  const names = new Map<Commands, string>();
  for (const file of paths.flatMap((path) => snapshot.fileAt(path) ?? [])) {
    const suite = runners.taking(file)[0] ?? runners.around(file).find(({ runner }) => runner.runsAnyFile);
    if (!suite) continue;
    addTo(groups, suite.commands, file);
    names.set(suite.commands, suite.runner.name);
  }
  const commands: TestCommand[] = [];
  for (const [make, tests] of groups)
    commands.push(...(await spelt(names.get(make) ?? "", make, tests, from)));
  const covered = new Set(commands.flatMap(({ tests }) => tests));
  return { commands, testsWithoutRunner: paths.filter((path) => !covered.has(path)) };
}

async function spelt(
  runner: string,
  make: Commands,
  all: readonly IndexedFile[],
  from: string,
): Promise<TestCommand[]> {
  const commands: TestCommand[] = [];
  for (const run of await make(all)) {
    const { tests, folder } = run;
    const command = shellCommand(run, from);
    if (tests.length > 1 && new TextEncoder().encode(command).length > MAX_COMMAND_BYTES) {
      const half = Math.ceil(tests.length / 2);
      for (const part of [tests.slice(0, half), tests.slice(half)])
        commands.push(...(await spelt(runner, make, part, from)));
    } else if (tests.length > 0)
      commands.push({ runner, folder, command, tests: tests.map(({ path }) => path) });
  }
  return commands;
}
