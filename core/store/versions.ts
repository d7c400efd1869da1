/** For each kind of stored data, a hash of the code, libraries and grammars that make it. */
interface Versions {
  /** The catalog and the segments. */
  index: string;
  /** All that `derived.ts` stores. */
  derived: string;
  history: string;
  vectors: string;
}

/** The bundler or the test runner defines it, from `runtimes/build/versions.mjs`. */
declare const REPOCITE_VERSIONS: Versions | undefined;

export const VERSIONS = typeof REPOCITE_VERSIONS === "undefined" ? unknownVersions() : REPOCITE_VERSIONS;

/** Source that runs without a build cannot tell what code it is, so it trusts only what it stores itself. */
function unknownVersions(): Versions {
  const own = crypto.randomUUID();
  return { index: own, derived: own, history: own, vectors: own };
}
