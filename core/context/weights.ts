import type { WeightSet } from "./request/kinds.ts";

// Every weight of `context`. A score is a sum of log-odds: one more point makes a file e times as likely.
// The two large tables are fitted by the retrieval benchmark's `--fit`. docs/context.md explains the signals.

type ByKind = readonly [question: number, task: number, trace: number, lookup?: number];

export const FILE_WEIGHTS = {
  test: [-2.7, -6.2, -6.7, -3.7],
  docs: [-2.2, -4.5, -4.5, -2],
  data: [-0.8, -4.4, -4.4, -2],
  example: [-1.2, -2.5, -2.2, -1],
  askedFor: [3.9, 5, 5, 5],
  onlyHere: [5, 4, 4, 6],
  home: [2, 2, 2, 2],
  size: [1.1, 0, 0.2, 2],
  logic: [0.9, 1.2, 0.1, 0.9],
  hasCode: [0, 0.5, 0.2, 0.1],
  text: [1.9, 1.7, 1.9, 1.3],
  stems: [1.2, 1, 1.7, 0.5],
  coverage: [0, 0.7, 0.2, 0],
  rareWords: [0.3, 0.7, 0, 0],
  passage: [2, 1.1, 2, 1.2],
  passages: [0.9, 0, 0.5, 0.2],
  titlePassage: [0, 0, 0.4, 0],
  pairs: [1.3, 0.5, 0.3, 0.4],
  titlePairs: [0, 0.4, 0.3, 0],
  names: [0.3, 0.7, 1.4, 0.7],
  fileName: [1.1, 0.2, 0.5, 2],
  titleFileName: [0, 0, 0.6, 0],
  folders: [1.3, 0.7, 1.2, 2.1],
  titlePath: [0.3, 0.2, 0.6, 0.4],
  definesTitle: [0.2, 0.4, 1, 0.7],
  definesType: [0, 0.4, 0.1, 0.2],
  definesMember: [1, 0, 0, 1.2],
  definesQuery: [2.1, 0, 0, 1.8],
  shortFileName: [0.3, 0, 0, 0.8],
  shortFolder: [0.2, 0.1, 0, 1],
  titleNamesake: [0, 0.4, 0, 0],
  bestName: [0.3, 0.4, 0.1, 0],
  namesake: [0.7, 0, 0, 0.1],
  frame: [2, 1.1, 2.4, 2],
  inTrace: [1, 0.2, 1.1, 1],
  path: [4, 2.2, 1, 4],
  module: [2, 0.8, 0, 2],
  twin: [2, 2, 1.4, 2],
  message: [1, 1.2, 1, 1],
  quotedProse: [0, 0.6, 0, 0],
  exercised: [2, 0.9, 1.9, 2],
  imported: [0.9, 2.3, 2.4, 0.6],
  importing: [0, 0, 0, 0.8],
  importedByTests: [0.1, 0.6, 0, 0],
  testedLikeThis: [0.6, 0.5, 0, 0.2],
  changedWithTests: [0.7, 1.3, 0.6, 0],
  commits: [1, 0.6, 1.4, 0.5],
  recent: [0, 1, 1.7, 0],
  importers: [0.5, 0, 0.6, 1.5],
  messages: [-2.3, 0, 0, -2],
  config: [0.8, 0, 0, 0],
  template: [0.6, 0, 0, 1],
  bundled: [-2.2, 0, 0, -2],
  testHelper: [-1.8, 0, 0, -1],
  testHint: [2, 0, 0, 2],
  testCodeHint: [1, 0, 0, 1],
  bestMember: [0.8, 0, 0, 1],
  docsHint: [2.9, 0, 0, 2],
  configHint: [2.6, 0, 0, 2],
  termsText: [0.9, 0.9, 0.9, 0.9],
  termsPassage: [0.9, 0.9, 0.9, 0.9],
  termsPath: [0.9, 0.9, 0.9, 0.9],
  byQuote: [11.7, 0, 0, 12],
  byStrings: [0.4, 0, 0, 1],
  byTests: [0.3, 0, 0, 1],
  byDocs: [0.5, 0, 0, 1],
} as const satisfies Record<string, ByKind>;

/** For choosing among the passages of one file. */
export const PASSAGE_WEIGHTS = {
  words: [3.7, 2.2, 2, 3.8],
  titleWords: [0, 0.9, 1, 0],
  declarationWords: [0, 0.2, 0.5, 0.3],
  nearby: [1.1, 0.5, 0, 0.1],
  pairs: [0.5, 0.5, 1, 0.4],
  echo: [1.1, 0.9, 1.1, 1],
  named: [1.8, 0.5, 1, 2.9],
  namedInTitle: [0, 0, 1, 0],
  namedWithOwner: [1.6, 0.4, 1, 1.8],
  ownerNamed: [0.6, 2, 1, 0.5],
  nameFit: [1.2, 0.7, 1.2, 1.2],
  frame: [3, 1.4, 3.1, 3],
  citedLine: [4, 1.3, 1, 4],
  exercised: [2, 1, 2, 2],
  usedByBest: [0.3, 0.3, 0.7, 0],
  size: [0.3, 0.4, 1, 1.3],
  isFunction: [1.5, 0.9, 0.5, 0.3],
  isTopLevel: [0.2, 1, 0, -1],
  opening: [1.5, 0, -0.2, 0.7],
  commentary: [-0.4, -2.3, -1, 0],
  termsWords: [1.9, 1, 1, 1],
  byQuote: [6, 0, 0, 6],
  bridged: [0.7, 0, 0, 1],
  branches: [0.4, 0.4, 0, 0.3],
} as const satisfies Record<string, ByKind>;

/** With an embedding model. `byWords` is what is kept of the weights above. A trace is ranked without a model. */
export const MEANING_WEIGHTS = {
  files: {
    byWords: [0.7, 0.8, 1, 1],
    meaning: [1.1, 0, 0, 0.7],
    meaningPlace: [3, 0.5, 0, 0.7],
  },
  passages: {
    byWords: [0.9, 1, 1, 1.1],
    meaning: [1.5, 0.6, 0, 0],
  },
} as const satisfies Record<string, Record<string, ByKind>>;

/** What is left of a file's meaning where the caller gave terms. Good terms leave a model little to add. */
export const MEANING_BESIDE_TERMS = 0.4;

/** The log-odds that a pack holds a right file. */
export const CONFIDENCE_WEIGHTS = {
  base: [-4.1, -2, -2],
  lead: [4.9, 4, 4],
  coverage: [3, 2, 2],
  quoted: [2.1, 0, 0],
  termsApart: [-2.4, 0, 0],
} as const satisfies Record<string, ByKind>;

/** Confidence is low where a pack is less likely than this to hold a right file. */
export const LEAST_CONFIDENT = 0.6;

export type ConfidenceSignal = keyof typeof CONFIDENCE_WEIGHTS;
export type FileSignal = keyof typeof FILE_WEIGHTS | "meaning" | "meaningPlace";
export type PassageSignal = keyof typeof PASSAGE_WEIGHTS | "meaning";

/** All that the benchmark fits. */
export interface Weights {
  files: Record<string, ByKind>;
  passages: Record<string, ByKind>;
  meaning: Record<"files" | "passages", Record<string, ByKind>>;
  /** After its best passage, a question gets only those that add this much chance for each 1,000 tokens. */
  leastRate: number;
}

export const WEIGHTS: Weights = {
  files: FILE_WEIGHTS,
  passages: PASSAGE_WEIGHTS,
  meaning: MEANING_WEIGHTS,
  leastRate: 0.125,
};

export const TERM_WEIGHTS = {
  /** What one occurrence counts for, by where it stands. */
  zones: { title: 1, prose: 1, code: 1, diagnostic: 1, boilerplate: 0.1, guess: 0 },
  /** Occurrences count for less and less: f of them weigh 4f / (f + 3). */
  saturation: 3,
  title: 3,
  /** Numbers, and words that any report uses. */
  filler: 0.2,
  /** A word of the caller's `terms`. */
  guess: 3,
  /** What is kept of a word's own stress, if it is among those too. */
  both: 0.5,
  /** Words that stand for one of a question's. */
  abbreviation: 2,
  synonym: 1.5,
  /** What is left of the stress on the commonest words of English, in a question. */
  everyday: 0.3,
  /** What a match counts for, where a better one stands for the same word. */
  alternative: 0.3,
};

export const PACKING = {
  /** Below 1, room is spread more evenly over the files than their odds are. */
  fileExponent: 0.85,
  /** Below 1, a passage's cost grows more slowly than its size. */
  sizeExponent: 0.8,
  /** How many times more a passage is worth for each obligation that it would be the first to meet. */
  obligation: 1,
  /** A passage that is less likely than this is not worth its tokens, at a typical budget. */
  leastValue: 0.002,
  typicalBudget: 3000,
  /** How steeply a question's `leastRate` falls as the budget rises above the typical one. */
  budgetExponent: 3,
  /** Beside a chain of calls or the layers of a model, a passage needs this share of the best one's value. */
  besideRequired: 0.6,
  perMissingStep: 0.25,
};

/** For the openings of further functions, which a question gets when its budget is above the typical one. */
export const OPENINGS = {
  lines: 15,
  /** How many of the best functions have their calls followed, and the share of worth that flows each way. */
  followed: 60,
  callee: 0.5,
  caller: 0.3,
  /** The share of the budget above the typical one that they may take. */
  room: 3,
  leastValue: 0.0005,
};

/** For the chain of calls that answers "how does it work". Gains are shares of the best function's relevance. */
export const CHAIN = {
  /** How many of the best functions a chain is grown from, and how much more the one that it grew from counts. */
  anchors: 4,
  anchor: 1,
  steps: 6,
  /** How many named functions that the chain does not reach are added, and with how many steps each. */
  named: 4,
  stepsAfterGap: 3,
  namesakes: 3,
  callees: 60,
  /** What a function gains by the request's words in its name, by its best callee, and by doing real work. */
  name: 0.4,
  ahead: 0.5,
  prior: 0.3,
  /** The share of its own relevance that a function passes to the handler of its request. */
  request: 0.4,
  /** For each call further from where the chain began. */
  decay: 0.7,
  leastGain: 0.22,
  overrides: 3,
  substantialLines: 25,
  fewUsers: 4,
  fewCallees: 2,
  wholeLines: 40,
};

/** Each view's vote in the consensus. */
export const VIEW_WEIGHTS = {
  original: 1,
  diagnostics: 0.3,
  identifiers: 0.3,
  leaveOut: 0.4,
  withoutTerms: 0.4,
};
/** A view gives a file 1 / (RANK_OFFSET + its rank). */
export const RANK_OFFSET = 5;

const COLUMN: Record<WeightSet, 0 | 1 | 2 | 3> = { question: 0, task: 1, trace: 2, lookup: 3 };

/** Where a table has no weight for a lookup, it is that for any question. */
export function weightsFor<Signal extends string>(table: Record<Signal, ByKind>, set: WeightSet) {
  return (signal: Signal): number => table[signal][COLUMN[set]] ?? table[signal][0];
}
