import { TERMS } from "../../extract/terms.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { type Analysis, filesMentioning, remembered } from "../analysis.ts";
import { CHANCE } from "../weights.ts";

const namesakesOf = remembered(({ snapshot }, name: string) =>
  Math.max(1, snapshot.structure.postings(TERMS.method(name)).files.length),
);

const namingFiles = remembered((analysis, name: string) => new Set(filesMentioning(analysis, name)));

/**
 * How likely a call that fits a method by name alone is to mean it. It is likely in a file that names the method's
 * type, and unlikely if the name is one that many types use, such as `call`.
 */
export function chanceOfGuess(
  analysis: Analysis,
  method: { name: string; owner: string | undefined },
  user: IndexedFile,
  usual: number,
): number {
  if (method.owner !== undefined && namingFiles(analysis, method.owner).has(user))
    return CHANCE.guessBesideType;
  return usual / Math.sqrt(namesakesOf(analysis, method.name));
}
