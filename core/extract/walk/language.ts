import type { ParsedLanguage } from "../../base/languages.ts";
import type { Expr } from "../code.ts";
import type { Declaration } from "../facts.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import type { Walker } from "./walker.ts";

/** Handles one type of node, visiting what it needs of the children. Returns the node's value, if it has one. */
// biome-ignore lint/suspicious/noConfusingVoidType: a rule for a statement returns nothing
export type Rule = (node: SyntaxNode, walk: Walker) => Expr | void;

/** By node type. The children of a node without a rule are visited in order. */
export type Rules = Record<string, Rule>;

export interface GrammarRules {
  /** The grammar's file name, without `.wasm`. */
  grammar: string;
  rules: Rules;
  /** What other files can take: what rules `export`, top-level declarations, or top-level imports as well. */
  exports: "explicit" | "declarations" | "bindings";
  /** Whether a bare name can mean a member of the enclosing type. */
  implicitSelf?: boolean;
  /** Whether code in a module has a `self`, as in a class. */
  modulesAreTypes?: boolean;
  /** Rewrites code so that the grammar sees more of it, keeping every offset. Dropped if it adds errors. */
  prepare?(text: string): string;
  /** Rewrites code that the grammar fails on, keeping every offset. Tried only after a syntax error. */
  repair?(text: string): string;
}

/** A file that holds another language's code, like a Vue component. */
export interface EmbeddingRules {
  /** The code alone, on its original lines. */
  embedded(text: string): { language: ParsedLanguage; text: string };
}

/** A format simple enough to outline without a grammar. */
export interface ScannerRules {
  scan(text: string): Declaration[];
}

export type LanguageRules = GrammarRules | EmbeddingRules | ScannerRules;
