import { fold } from "../../base/terms.ts";
import { type Declaration, isType } from "../../extract/facts.ts";
import { inverseFrequency } from "../../search/bm25.ts";
import type { Candidate } from "./candidates.ts";
import type { Evidence } from "./evidence.ts";
import { isCallable } from "./passages.ts";
import type { DeclaredName } from "./pointers.ts";

/** A declaration that the request calls by its name. */
export interface Named {
  declaration: Declaration;
  name: DeclaredName;
  /** From 0 to 1: high if the word is surely a name, is rare, and is written in the same case. */
  strength: number;
  /** The request also names the type that it belongs to. */
  withOwner: boolean;
}

const OTHER_CASE = 0.4;
const MERE_VALUE = 0.5;

export function namedIn(
  { snapshot, pointers, request, terms }: Evidence,
  { file, declarations }: Candidate,
): Named[] {
  const names = new Map(
    pointers.names.filter(({ files }) => files.includes(file.id)).map((name) => [name.folded, name]),
  );
  if (names.size === 0) return [];
  const total = snapshot.files.length;
  return declarations.flatMap((declaration) => {
    const name = names.get(fold(declaration.name));
    if (!name) return [];
    const rarity = terms.find((term) => term.text === name.folded)?.rarity ?? 1;
    const strength =
      name.certainty *
      Math.min(1, rarity / inverseFrequency(1, total)) *
      (declaration.name === name.text ? 1 : OTHER_CASE) *
      (isType(declaration.kind) || isCallable(declaration) ? 1 : MERE_VALUE);
    const owner = fold(declaration.container?.split(".").at(-1) ?? "");
    const ownerCertainty = request.mentions.names.get(owner)?.certainty ?? 0;
    const withOwner =
      owner !== name.folded && (name.owners.has(owner) || (ownerCertainty >= 0.5 && name.certainty === 1));
    return [{ declaration, name, strength, withOwner }];
  });
}
