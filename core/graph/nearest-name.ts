import { nearestTo } from "../base/suggest.ts";
import { declaresTerm } from "../store/name-terms.ts";
import type { Snapshot } from "../store/snapshot.ts";

const PLAIN_NAME = /^[\p{L}_$][\p{L}\d_$]{3,79}$/u;
const MOST_EXTRA_LETTERS = 2;

/** The declared name that a mistyped one may stand for. Only those with the same first letter are compared. */
export function nearestName(snapshot: Snapshot, typed: string): string | undefined {
  const name = typed.split(/\.|::|#/).at(-1) ?? "";
  if (!PLAIN_NAME.test(name)) return undefined;
  const { structure } = snapshot;
  const wanted = declaresTerm(name);
  const candidates = structure
    .termsStartingWith(declaresTerm(name.charAt(0)))
    .filter((term) => Math.abs(term.length - wanted.length) <= MOST_EXTRA_LETTERS)
    .filter((term) => structure.postings(term).files.length > 0);
  const term = nearestTo(wanted, candidates);
  const files = term === undefined ? [] : structure.postings(term).files.toSorted((a, b) => a - b);
  const declared = files.slice(0, 1).flatMap((id) => snapshot.declarations(snapshot.file(id)));
  return declared.find((declaration) => declaresTerm(declaration.name) === term)?.name;
}
