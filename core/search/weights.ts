import type { FileRole } from "../base/file-role.ts";
import type { DeclarationKind } from "../extract/facts.ts";

/** Every number behind the order of `ask`'s hits. */
export const ASK_WEIGHTS = {
  // What a hit's score is the sum of. Each is multiplied by a value from 0 to 1.
  /** The rarity-weighted share of the query on the line, or near it. */
  coverage: 4,
  /** The line holds the query as it was typed. */
  verbatim: 2,
  /** The line declares the very name that was asked for. It outweighs all the rest together. */
  definition: 10,
  /** The line declares a name made of the query's words. */
  declaresWords: 2,
  /** BM25 of the whole file, against the most that the query can score. */
  file: 1,
  path: 1,
  /** The query is the end of the file's path. */
  namesFile: 8,

  // How much a near miss counts, against 1 for the word itself on the line.
  inflection: 0.7,
  partsOnly: 0.5,
  scatteredParts: 0.3,
  otherCase: 0.85,
  nearby: 0.5,
  inSameStretch: 0.25,
  folder: 0.3,

  /** Taken off each further hit in a file, so that one file does not fill the answer. */
  repeat: 0.5,

  role: { source: 0, example: -0.7, docs: -0.7, data: -0.7, test: -1, vendored: -1.2 } satisfies Record<
    FileRole,
    number
  >,
  /** Kinds that are less likely to be what a bare name means. Any other counts 1. */
  kind: { variable: 0.8, field: 0.7, module: 0.7, heading: 0.15 } as Partial<Record<DeclarationKind, number>>,
};
