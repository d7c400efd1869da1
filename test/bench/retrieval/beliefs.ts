import type { ConfidenceSignal, FileSignal, PassageSignal } from "../../../core/context/weights.ts";

// Where each weight starts, for a question, a task and a trace, and what it falls back to where the rows are silent.
// They never ask for a test or name a path in a question, for instance, and users do. An absent signal starts at 0.
// A lookup starts where a question does.

export const FILE_CENTRES: Partial<Record<FileSignal, number[]>> = {
  test: [-3.6, -6, -6],
  docs: [-2, -4.4, -4.4],
  data: [-2, -4.4, -4.4],
  example: [-1, -2.2, -2.2],
  askedFor: [5, 5, 5],
  onlyHere: [6, 4, 4],
  home: [2, 2, 2],
  size: [2.8, 0, 0],
  text: [1, 2, 2],
  stems: [1, 2, 2],
  passage: [2, 2, 2],
  passages: [0.5, 0.5, 0.5],
  pairs: [0.5, 0.5, 0.5],
  names: [1.3, 1.2, 1.2],
  fileName: [2.4, 0.5, 0.5],
  folders: [1.8, 1.2, 1.2],
  definesTitle: [1, 1, 1],
  definesMember: [1, 0.5, 0.5],
  definesQuery: [2.1, 0, 0],
  bestName: [0.5, 0.5, 0.5],
  namesake: [0.5, 0.5, 0.5],
  frame: [2, 1, 2],
  inTrace: [1, 0.5, 1],
  path: [4, 1, 1],
  module: [2, 0.5, 0.5],
  twin: [2, 2, 2],
  message: [1, 1, 1],
  quotedProse: [0.5, 0.5, 0],
  exercised: [2, 1, 2],
  imported: [0, 2, 2],
  commits: [1.3, 0.7, 0.7],
  recent: [0, 1.5, 1.5],
  importers: [1.5, 0, 0],
  messages: [-2, 0, 0],
  template: [1, 0, 0],
  bundled: [-2, 0, 0],
  testHelper: [-1, 0, 0],
  testHint: [2, 0, 0],
  testCodeHint: [1, 0, 0],
  bestMember: [0.5, 0, 0],
  docsHint: [2, 0, 0],
  configHint: [2, 0, 0],
  termsText: [0.9, 0.9, 0.9],
  termsPassage: [0.9, 0.9, 0.9],
  termsPath: [0.9, 0.9, 0.9],
  byQuote: [12, 0, 0],
  byStrings: [1, 0, 0],
  byTests: [1, 0, 0],
  byDocs: [1, 0, 0],
};

export const PASSAGE_CENTRES: Partial<Record<PassageSignal, number[]>> = {
  words: [4, 2, 2],
  titleWords: [0, 1, 1],
  declarationWords: [0.5, 0.5, 0.5],
  pairs: [1, 1, 1],
  echo: [1, 1, 1],
  named: [3, 1, 1],
  namedInTitle: [0, 1, 1],
  namedWithOwner: [2, 1, 1],
  ownerNamed: [0.5, 1, 1],
  nameFit: [2, 1, 1],
  frame: [3, 1, 3],
  citedLine: [4, 1, 1],
  exercised: [2, 1, 2],
  usedByBest: [0, 0.5, 0.5],
  size: [0.5, 1, 1],
  isFunction: [0.3, 0.5, 0.5],
  isTopLevel: [-1, 0, 0],
  opening: [0.7, 0, 0],
  commentary: [0, -1, -1],
  termsWords: [1, 1, 1],
  byQuote: [6, 0, 0],
  bridged: [1, 0, 0],
};

export const CONFIDENCE_CENTRES: Partial<Record<ConfidenceSignal, number[]>> = {
  base: [-3, -2, -2],
  lead: [3, 4, 4],
  coverage: [3, 2, 2],
  quoted: [3, 0, 0],
  termsApart: [-2, 0, 0],
};

/** Only these may count against something, so that an explanation never blames a file for matching. */
export const MAY_BE_NEGATIVE = new Set([
  "base",
  "termsApart",
  "test",
  "docs",
  "data",
  "example",
  "messages",
  "bundled",
  "testHelper",
  "commentary",
  "isTopLevel",
  "opening",
]);

/** The rows' terms are nearly all good guesses. Left free, these would rise so far that wrong ones bury the answer. */
export const AT_MOST = { termsText: 0.9, termsPassage: 0.9, termsPath: 0.9 };

/** How firmly a weight is held to its centre. The traces come from two repositories only. */
export const PULL = { question: 1, task: 2, trace: 2, lookup: 1 };

/** For a question, a task, a trace and a lookup. */
export const MEANING_CENTRES = {
  byWords: [1, 1, 1, 1],
  meaning: [2, 0, 0, 0],
  meaningPlace: [2, 0, 0, 0],
};
