import type { ParsedLanguage } from "../../base/languages.ts";
import type { Declaration, Import } from "../facts.ts";
import type { Mention } from "../mentions/mention.ts";
import type { WalkRules } from "./walker.ts";

/** A language that is parsed by a tree-sitter grammar. */
export interface GrammarRules extends WalkRules {
  /** The grammar's file name, without `.wasm`. */
  grammar: string;
  /** Where files of several languages end alike, the rules for this text. Undefined if its language is not parsed. */
  choose?(text: string): GrammarRules | undefined;
  /** Rewrites code so that the grammar sees more of it, keeping every offset. Dropped if it adds errors. */
  prepare?(text: string): string;
  /** Rewrites code that the grammar fails on, keeping every offset. Tried only after a syntax error. */
  repair?(text: string): string;
}

/** A file that holds another language's code, like a Vue component. */
export interface EmbeddingRules {
  /** The code alone, on its original lines. */
  embedded(text: string): { language: ParsedLanguage; text: string };
  /** In place of that language's own rules, if the lifted code has marks that they lack. */
  rules?: GrammarRules;
}

/** A format simple enough to outline without a grammar. */
export interface ScannerRules {
  scan(text: string): Declaration[];
  imports?(text: string): Import[];
  /** The database tables that a schema names. */
  mentions?(text: string, declarations: readonly Declaration[]): Mention[];
}

export type LanguageRules = GrammarRules | EmbeddingRules | ScannerRules;
