import type { Language } from "../../base/languages.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import type { RunnerContext } from "./context.ts";

/** One row of the table of runners. */
export interface Runner {
  name: string;
  languages: readonly Language[];
  /** Whether a file says that it is written for this runner, as by importing it. No other runner takes such a file. */
  isNamedBy?(context: RunnerContext, file: IndexedFile): boolean;
  /** The other runners whose tests it can run. */
  emulates?: readonly string[];
  /** Whether it can also run a test that it does not collect by its path. */
  runsAnyFile?: boolean;
  /** Finds the runner in manifests and configuration files, which are read and never run. */
  suites(context: RunnerContext): Promise<Suite[]> | Suite[];
}

/** A runner as it is set up in one folder. */
export interface Suite {
  /** Its tests lie below this folder. */
  folder: string;
  /** Whether the runner would collect a file, going by its path. */
  takes(file: IndexedFile): boolean;
  /** The paths that it loads around its tests. A module's path may lack its extension. */
  loads?: readonly string[];
  /** The paths below its folder that it loads by a pattern. */
  loadsAlso?: Matcher;
  /** The files that it gives in place of the modules that are imported. */
  substitutes?: readonly Substitute[];
  /** Whether it replaces every module by its mock, unasked. */
  mocksAll?: boolean;
  /** Set if it runs plain functions. It tells their names, beside the language's usual ones. */
  isCaseName?: Matcher;
  /** Nothing configures the runner here, so any other suite that takes a file comes first. */
  isDefault?: boolean;
  /** Suites that share this function share their commands. A test that is in no result cannot be run. */
  commands: Commands;
}

export type Commands = (tests: readonly IndexedFile[]) => Promise<Run[]> | Run[];

export type Matcher = (text: string) => boolean;

export interface Substitute {
  path: string;
  replaces: Matcher;
}

/** A command, not yet quoted. */
export interface Run {
  tests: readonly IndexedFile[];
  folder: string;
  /** The commands that must succeed first. */
  before?: string[][];
  words: string[];
}
