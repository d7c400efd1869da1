/** Rules that many languages share. */

import { BUILTIN } from "../code.ts";
import type { Rule, Rules } from "./walker.ts";

/** One rule for several node types, which are separated by spaces. */
export function each(types: string, rule: Rule): Rules {
  return Object.fromEntries(types.split(" ").map((type) => [type, rule]));
}

export const skip: Rule = () => {};

export const name: Rule = (node, walk) => walk.name(node);

/** A number, a comparison or the like: its operands matter, its value does not. */
export const builtin: Rule = (node, walk) => {
  walk.visitChildren(node);
  return BUILTIN;
};

/** Brackets, `await` and the like, which have the value of their last child. */
export const transparent: Rule = (node, walk) => walk.visitAll(node.children).at(-1);

export const block: Rule = (node, walk) => walk.scopes.within("block", () => walk.visitChildren(node));

/** Code that may not run. */
export const branch: Rule = (node, walk) => walk.scopes.branch(() => walk.visitChildren(node));

/** Code that may not run, with a scope of its own. */
export const branchBlock: Rule = (node, walk) => walk.scopes.branch(() => block(node, walk));

export const returns: Rule = (node, walk) => {
  if (node.first) walk.returns(walk.visit(node.first));
};

export const list: Rule = (node, walk) => walk.make.list(walk.visitAll(node.children));

export const either: Rule = (node, walk) => walk.make.either(walk.visitAll(node.children));

/** Replaces all but line breaks with spaces. */
export function blank(text: string): string {
  return text.replace(/[^\n]+/g, (run) => " ".repeat(run.length));
}
