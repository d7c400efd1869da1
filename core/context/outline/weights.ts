/** What decides a declaration's place in the map. */
export const MAP_WEIGHTS = {
  /** A use from a test, example or vendored file, where one from source counts 1. */
  sideUser: 0.15,
  /** A mention in a file that imports an importer, shared among all declarations of that name. */
  indirectUser: 0.7,
  /** A mention of a unique name with no import on the way, as under autoloading. */
  unlinkedUser: 0.05,

  /** A file's weight is this plus its centrality, which is at most 1. */
  anyFile: 1.5,
  /** A large declaration says more about a project than a small one that is used as often. */
  length: 0.45,
  /** The same for a file, as the power of its size. */
  fileSize: 0.15,
  /** The logarithm of the uses is raised to this power. */
  contrast: 1.4,
  variable: 0.4,
  unexported: 0.35,
  /** A member against its type. */
  member: 0.85,
  /** Lowers the score of each further line from one file: the divisor grows by this much per line. */
  crowding: 0.15,
  /** How far repositories are levelled, from 0 to 1, so that the largest does not fill the map. */
  levelling: 0.85,

  /** With a query, relevance is from 0 to 1 and these are added to it. */
  relatedFile: 0.04,
  unrelatedFile: 0.005,
  /** With a query: a declaration that holds no hit, in a file that does. */
  unmatched: 0.25,
  /** With a query: a hit in a test or example. */
  sideHit: 0.15,
} as const;
