// The methods that Ruby and Rails call by a symbol. Each is recorded at the symbol, so that a rename finds it.

import { camelize } from "inflection";
import { words } from "../../../base/word-lists.ts";
import { type Expr, UNKNOWN } from "../../code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { type Name, nameWithin } from "../../walk/recorder.ts";
import type { Rule, Walker } from "../../walk/walker.ts";
import { argumentsOf } from "../common.ts";

/** The macros whose symbols are methods that an instance will be sent. */
const CALLBACK =
  /^(?:(?:prepend_|append_)?(?:before|after|around)_\w+|validate|validates(?:_\w+_of)?|layout)$/;
/** The options of any macro that name a method, such as a condition. */
const CALLBACK_OPTION = /^(?:if|unless|reject_if|do|guards?|success|(?:before|after)(?:_\w+)?)$/;
const HANDLER_MACROS = words("rescue_from rate_limit");
/** These name a method without using it. */
const MARKING =
  /^(?:helper_method|private|public|protected|module_function|private_class_method|memoize|skip_\w+_action)$/;
const BUILT_IN_VALIDATIONS = words(
  "absence acceptance comparison confirmation exclusion format inclusion length numericality presence " +
    "uniqueness associated if unless on except_on allow_nil allow_blank strict message",
);
const SENDERS = words("send public_send __send__ try try!");
const REFLECTORS = words("method public_method respond_to?");

export function symbolName(node: SyntaxNode | undefined): Name | undefined {
  return node?.type === "simple_symbol" ? nameWithin(node, node.text.slice(1)) : undefined;
}

/** One symbol, or those of a list. */
function symbolsIn(node: SyntaxNode | undefined): Name[] {
  if (node?.type === "symbol_array") return [...node.children];
  return (node?.type === "array" ? node.children : [node]).flatMap((item) => symbolName(item) ?? []);
}

export const keyOf = (pair: SyntaxNode) => pair.field("key")?.text.replace(/^:/, "") ?? "";

export function optionOf(call: SyntaxNode, key: string): SyntaxNode | undefined {
  return argumentsOf(call)
    .find((it) => it.type === "pair" && keyOf(it) === key)
    ?.field("value");
}

/** Records the methods that a call in a class's body names, as `after_save :log, if: :paid?` does. */
export function macroSymbols(call: SyntaxNode, macro: string, walk: Walker): void {
  const instance = () => walk.make.instance(walk.ownType);
  const use = (name: Name) => walk.member(instance(), name);
  const mark = (role: "read" | "export") => (name: Name) =>
    walk.naming(role, name, walk.make.member(walk.self, name.text));
  const isCallback = CALLBACK.test(macro);
  const readOption = (pair: SyntaxNode) => {
    const [key, value] = [keyOf(pair), pair.field("value")];
    if (CALLBACK_OPTION.test(key) || (key === "with" && HANDLER_MACROS.has(macro)))
      symbolsIn(value).forEach(use);
    else if ((key === "only" || key === "except") && macro.endsWith("_action"))
      symbolsIn(value).forEach(mark("read"));
  };
  for (const argument of argumentsOf(call)) {
    if (argument.type === "pair") {
      readOption(argument);
      if (macro !== "validates") continue;
      argument.field("value")?.childrenOf("pair").forEach(readOption);
      useValidator(argument, walk);
    } else if (isCallback) symbolsIn(argument).forEach(use);
    else if (MARKING.test(macro)) symbolsIn(argument).forEach(mark("export"));
    else if (macro === "validates_with" && /^(?:constant|scope_resolution)$/.test(argument.type)) {
      const validator = walk.make.instance(constantNamed(argument.text, walk));
      walk.member(validator, { text: "validate", line: argument.line });
    }
  }
}

/** `validates :to, email: true` runs `EmailValidator#validate_each`. */
function useValidator(pair: SyntaxNode, walk: Walker): void {
  const [key, { line }] = [keyOf(pair), pair];
  if (BUILT_IN_VALIDATIONS.has(key) || !/^\w+$/.test(key)) return;
  const validator = walk.name({ text: `${camelize(key)}Validator`, line });
  walk.member(walk.make.instance(validator), { text: "validate_each", line });
}

/** `A::B`, from its text, without recording a use. */
export function constantNamed(path: string, walk: Walker): Expr {
  const [first = "", ...rest] = path.replace(/^::/, "").split("::");
  return rest.reduce((of, name) => walk.make.member(of, name), walk.mention(first));
}

/** Records the method in `send(:pay)` or `method(:pay)`. Gives the result of calling it, if it is called. */
export function sentSymbol(
  call: SyntaxNode,
  sender: string,
  receiver: Expr | undefined,
  walk: Walker,
): Expr | undefined {
  const isSent = SENDERS.has(sender);
  const name = isSent || REFLECTORS.has(sender) ? symbolName(argumentsOf(call)[0]) : undefined;
  if (!name) return undefined;
  const method = receiver === undefined ? walk.name(name) : walk.member(receiver, name);
  return isSent ? walk.call(method, []) : undefined;
}

/** `&:pay` is short for `{ |it| it.pay }`. */
export const blockArgument: Rule = (node, walk) => {
  const name = symbolName(node.first);
  if (!name) return walk.visit(node.first);
  return walk.function(node, () =>
    walk.returns(walk.call(walk.member(walk.addParameter("it", UNKNOWN), name), [])),
  );
};
