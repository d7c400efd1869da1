// The lifter writes what C# has no syntax for as marks, each short enough to leave names in their columns:
// `class _ { }` holds members of the template's own class, `_ ^= Name` is a component's tag, and `Name ^= value`
// is one of its parameters.
import { type Expr, OWN_TEMPLATE, TOP_LEVEL, UNKNOWN } from "../../../code.ts";
import type { SyntaxNode } from "../../../syntax/node.ts";
import type { EmbeddingRules, GrammarRules } from "../../../walk/language.ts";
import type { Rule, Walker } from "../../../walk/walker.ts";
import { attributes, bases } from "../../csharp/declarations.ts";
import { csharp } from "../../csharp/index.ts";
import { RazorLifter } from "./lifter.ts";

const lastTags = new WeakMap<Walker, Expr>();

/** The class has the name of the file, which facts must not depend on. So its members extend a type without a name. */
function members(node: SyntaxNode, walk: Walker): void {
  const { scopes } = walk;
  const markup = scopes.current;
  scopes.current = scopes.file;
  attributes(node, walk);
  const own = walk.make.add({ kind: "free", name: OWN_TEMPLATE, index: TOP_LEVEL });
  const model = markup.variables?.get("Model")?.current;
  if (model !== undefined) walk.local("Model", model);
  walk.extend("", own, (extension) => {
    extension.bases = bases(node, walk);
    walk.withSelf(own, undefined, () => walk.visitChildren(node.field("body")));
  });
  scopes.current = markup;
}

const assignment: Rule = (node, walk) => {
  const target = node.first;
  const component = lastTags.get(walk);
  const isMark = node.has("^=");
  if (target?.text === "_") {
    const value = walk.visit(node.last);
    if (!isMark) return value;
    walk.call(value, [], "new");
    lastTags.set(walk, walk.make.instance(value));
  } else if (isMark && component !== undefined) {
    walk.member(component, target);
    walk.visit(node.last);
  } else return csharp.rules.assignment_expression?.(node, walk);
  return UNKNOWN;
};

/** In `Html.LabelFor(m => m.Name)` the parameter is the model, or one of its items. */
const lambda: Rule = (node, walk) => {
  const callee = node.parent?.parent?.parent?.field("function");
  const parameter = node.field("parameters");
  const isOfModel = callee?.startsWith("Html.") && callee.field("name")?.text.endsWith("For");
  if (!isOfModel || parameter?.type !== "implicit_parameter")
    return csharp.rules.lambda_expression?.(node, walk);
  const model = walk.mention("Model");
  return walk.function(node, () => {
    walk.local(parameter.text, walk.make.either([model, walk.make.part("iteration", model)]));
    walk.returns(walk.visit(node.field("body")));
  });
};

/** `untyped` are the names that the framework gives values whose types the file does not show. */
function razor(isComponent: boolean, untyped: string[]): EmbeddingRules {
  const rules: GrammarRules = {
    ...csharp,
    exports: "explicit",
    rules: {
      ...csharp.rules,
      compilation_unit: (node, walk) =>
        walk.scopes.within("block", () => {
          for (const name of untyped) walk.local(name, UNKNOWN);
          const own = walk.make.add({ kind: "free", name: OWN_TEMPLATE, index: TOP_LEVEL });
          walk.withSelf(own, undefined, () => walk.visitChildren(node));
        }),
      using_directive(node, walk) {
        const markup = walk.scopes.current;
        walk.scopes.current = walk.scopes.file;
        csharp.rules.using_directive?.(node, walk);
        walk.scopes.current = markup;
      },
      class_declaration: (node, walk) =>
        node.field("name")?.text === "_" ? members(node, walk) : csharp.rules.class_declaration?.(node, walk),
      assignment_expression: assignment,
      lambda_expression: lambda,
    },
  };
  return {
    embedded: (text) => ({ language: "csharp", text: new RazorLifter(text, isComponent).code }),
    rules,
  };
}

export const razorComponent = razor(true, ["context"]);
export const razorView = razor(false, ["Model", "ViewBag"]);
