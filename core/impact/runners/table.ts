import { folderOf } from "../../base/folders.ts";
import { groupBy } from "../../base/groups.ts";
import { cached } from "../../base/remember.ts";
import { flowOf } from "../../link/flow/flow.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { bats } from "./bats.ts";
import { cypress, playwright } from "./browser.ts";
import { bun, deno, node } from "./built-in.ts";
import { cargo } from "./cargo.ts";
import { ctest, dotnet, gradle, maven, sbt, swift } from "./compiled.ts";
import { type Linked, RunnerContext } from "./context.ts";
import { dart } from "./dart.ts";
import { type Doctest, readDoctests } from "./doctests.ts";
import { mix } from "./elixir.ts";
import { go } from "./go.ts";
import { jest } from "./jest.ts";
import { busted, plenary } from "./lua.ts";
import { mocha } from "./mocha.ts";
import { phpunit } from "./php.ts";
import { pytest } from "./pytest.ts";
import { django, unittest } from "./python.ts";
import { minitest, rspec } from "./ruby.ts";
import type { Runner, Suite } from "./runner.ts";
import { vitest } from "./vitest.ts";

/** Of two runners that take a file from the same folder, the earlier one runs it. */
const RUNNERS: readonly Runner[] = [
  playwright,
  cypress,
  vitest,
  jest,
  mocha,
  node,
  bun,
  deno,
  pytest,
  django,
  unittest,
  go,
  cargo,
  dart,
  mix,
  plenary,
  busted,
  maven,
  gradle,
  sbt,
  dotnet,
  phpunit,
  rspec,
  minitest,
  swift,
  ctest,
  bats,
];

export interface FoundSuite extends Suite {
  runner: Runner;
}

/** The suites of a workspace. */
export class Runners {
  readonly context: RunnerContext;
  readonly suites: readonly FoundSuite[];
  readonly doctests: ReadonlyMap<IndexedFile, readonly Doctest[]>;
  readonly #byFolder: Map<string, FoundSuite[]>;
  readonly #taking = new Map<IndexedFile, FoundSuite[]>();

  constructor(context: RunnerContext, suites: readonly FoundSuite[], doctests: Runners["doctests"]) {
    this.context = context;
    this.suites = suites;
    this.doctests = doctests;
    this.#byFolder = groupBy(suites, ({ folder }) => folder);
  }

  /** The suites in the folders above a path, the nearest first. */
  above(path: string): FoundSuite[] {
    return this.context.foldersUpFrom(folderOf(path)).flatMap((folder) => this.#byFolder.get(folder) ?? []);
  }

  /** Those of a file's language. */
  around({ path, language }: Pick<IndexedFile, "path" | "language">): FoundSuite[] {
    return this.above(path).filter(({ runner }) => runner.languages.includes(language));
  }

  /** The suites that would collect a file. The first is the one to run it with. */
  taking(file: IndexedFile): readonly FoundSuite[] {
    return cached(this.#taking, file, () => {
      const matching = this.around(file).filter((suite) => suite.takes(file));
      const named = matching.length > 0 ? RUNNERS.filter((runner) => this.#isNamedBy(runner, file)) : [];
      return matching
        .filter(
          ({ runner }) =>
            named.length === 0 || named.some((own) => own === runner || runner.emulates?.includes(own.name)),
        )
        .sort((a, b) => Number(a.isDefault ?? false) - Number(b.isDefault ?? false));
    });
  }

  #isNamedBy(runner: Runner, file: IndexedFile): boolean {
    return runner.languages.includes(file.language) && !!runner.isNamedBy?.(this.context, file);
  }
}

export async function openRunners(linked: Linked): Promise<Runners> {
  const context = new RunnerContext(linked, await flowOf(linked.snapshot));
  const present = new Set(linked.snapshot.files.map(({ language }) => language));
  const suites: FoundSuite[] = [];
  for (const runner of RUNNERS.filter(({ languages }) =>
    languages.some((language) => present.has(language)),
  )) {
    for (const suite of await runner.suites(context)) suites.push({ ...suite, runner });
  }
  return new Runners(context, suites, await context.memo(readDoctests));
}
