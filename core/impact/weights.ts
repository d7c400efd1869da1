/** How likely each kind of step is to be taken when a test runs. They order the tests. */
export const CHANCE = {
  call: 0.8,
  /** A function that is passed on, or a value that is read. */
  reference: 0.65,
  /** A type that is only named in an annotation. */
  annotation: 0.3,
  inheritance: 0.9,
  dispatch: 0.5,
  nameOnly: 0.3,
  /** The same, in a file that names the type of the method. */
  guessBesideType: 0.6,
  loose: 0.2,
  otherDoubt: 0.5,
  /** A method that the language or a library calls, given that its object is made. */
  implicit: 0.3,
  /** A nested function, given that the one around it runs. */
  nested: 0.7,
  load: 0.9,
  /** Code that runs on import, for a file that imports it. */
  importer: 0.8,
  configuration: 0.5,
  /** A class that no import leads to, given that some module is loaded by a computed name. */
  loadedDynamically: 0.1,
  /** Test code that nothing is known to call. */
  unusedHelper: 0.5,
  /** A file that imports code which the trace had no time for. */
  untraced: 0.05,
  /** A test of the changed app, whatever path leads to it. */
  ownApp: 0.6,
  /** A name that is spelt, but bound to nothing. */
  mention: 0.2,
  /** Code behind a boundary, which comes after every traced path. */
  hidden: 1e-30,
} as const;

export const LIMITS = {
  /** Bounds the search for users, as the bytes of source that it has to look through. */
  searchedBytes: 120e6,
  /** The same for a trial walk from a class, for one from a method's callers, and for all those of a trace. */
  makerTrialBytes: 20e6,
  callerTrialBytes: 5e6,
  allTrialBytes: 80e6,
  /** Turning to a file costs about as much as looking through this much. */
  leastFileBytes: 1000,
  steps: 400_000,
  /** A trace that was cut short hides its whole project, so only this many importers are then checked. */
  importers: 400,
  /** In a change of more files, a file's declarations are followed, but not its tables, its path or its lines. */
  filesSearchedFor: 500,
  /** Such a change selects every test of its projects anyway, so its trace gets this share of `searchedBytes`. */
  sweepingShare: 0.2,
  /** Past this many changed columns, each counts as a change of its whole table. */
  columns: 100,
  /** Past this many changed declarations, a trace that was cut short looks for no mentions of them. */
  mentionedNames: 5000,
  boundariesPerReason: 10,
  /** After a rename, each of these is a file to fix. */
  mentions: 100,
} as const;

export type SearchLimits = Record<
  "searchedBytes" | "oneSearchBytes" | "allTrialBytes" | "importers" | "mentionedNames",
  number
>;

/** A worker cannot hold the facts of a large workspace, and would read them again at every step. */
export const searchLimits = ({ isCramped }: { isCramped: boolean }): SearchLimits =>
  isCramped
    ? { searchedBytes: 10e6, oneSearchBytes: 3e6, allTrialBytes: -1, importers: 0, mentionedNames: 10 }
    : { ...LIMITS, oneSearchBytes: Infinity };
