import { fold } from "../base/terms.ts";
import { storableTerm } from "./segment-format.ts";

// The structure layer holds several vocabularies, told apart by prefix.

/** Found on the line of each declaration with this whole name, whatever its case. */
export function declaresTerm(name: string): string {
  return `d:${storableTerm(fold(name))}`;
}

/** Found on the line of each declaration whose name holds this search term. */
export function nameTerm(term: string): string {
  return `n:${term}`;
}
