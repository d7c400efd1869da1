import { scanRuns, termsOfRun } from "../base/terms.ts";
import { maskSecrets } from "../discover/secrets.ts";
import { STOP_WORDS, stemOf } from "../search/english.ts";

/** A commit that touches more is a sweep, which says nothing about any one file. */
export const MOST_FILES = 30;
export const MOST_COMMITS = 5000;

export interface Commit {
  /** 16 characters that name the commit together with its parent, which a shallow clone may lack for now. */
  id: string;
  /** How many files it touches in the whole repository. Zero for a sweep. */
  size: number;
  /** Those of them that are inside the workspace, relative to the repository's folder there. */
  paths: string[];
  /** How often each stem occurs in its message. */
  terms: Map<string, number>;
}

/** The rest of a longer message is a changelog or a pasted log. */
const MESSAGE_CHARACTERS = 2000;
/** These name people and tickets, not the change. */
const TRAILER = /^(?:[\w-]{1,30}-(?:by|id)|cc): .*$/gim;

export function stemOfMessageTerm(term: string): string | undefined {
  return STOP_WORDS.has(term) ? undefined : stemOf(term);
}

/** Makes a function that counts a message's stems. It remembers each word, since messages share most. */
export function messageReader(): (message: string) => Map<string, number> {
  const stemsByRun = new Map<string, string[]>();
  return (message) => {
    const counts = new Map<string, number>();
    // Masked before it is cut, since half a secret is not recognised.
    const text = maskSecrets(message).slice(0, MESSAGE_CHARACTERS).replace(TRAILER, "");
    scanRuns(text, (run) => {
      const stems = stemsByRun.get(run) ?? termsOfRun(run).flatMap((term) => stemOfMessageTerm(term) ?? []);
      stemsByRun.set(run, stems);
      for (const stem of stems) counts.set(stem, (counts.get(stem) ?? 0) + 1);
    });
    return counts;
  };
}
