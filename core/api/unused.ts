import type { DeclarationKind } from "../extract/facts.ts";
import type { QueryInput } from "./common.ts";
import type { Place } from "./refs.ts";

export interface UnusedInput extends QueryInput {
  /** Only the declarations in this file, folder or glob. Their uses are sought everywhere. */
  path?: string;
  /** The most declarations to return. */
  limit?: number;
}

export interface UnusedDeclaration extends Place {
  key: string;
  /** With its type, as in `Cart.total`. */
  name: string;
  kind: DeclarationKind;
  /** Its last line. */
  end: number;
  /** The first comment or document that spells its name. */
  describedAt?: Place;
}

/** Why a declaration is not listed, although the workspace may have no use of it. */
export type LeftOutReason =
  | "entry-point"
  | "public-api"
  | "framework"
  | "decorated"
  | "override"
  | "data"
  | "computed-name"
  | "generated";

/** Why the search for a declaration's uses was not finished. */
export type UnjudgedReason = "common-name" | "work-limit" | "syntax-error";

export interface Unused {
  /** By path and line. */
  declarations: UnusedDeclaration[];
  /** How many were found, those that `limit` left out included. */
  total: number;
  truncated: boolean;
  /** How many declarations of the product lie in `path`. */
  examined: number;
  leftOut: Partial<Record<LeftOutReason, number>>;
  unjudged: Partial<Record<UnjudgedReason, number>>;
  /** How many text files are not indexed, and so were not searched, by reason. */
  unsearched: Record<string, number>;
}
