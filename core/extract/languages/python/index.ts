import { BUILTIN, type Expr, SPREAD, UNKNOWN } from "../../code.ts";
import type { GrammarRules } from "../../walk/language.ts";
import { branch, builtin, each, list, name, returns, transparent } from "../../walk/rules.ts";
import type { Rule } from "../../walk/walker.ts";
import { holeValue } from "../common.ts";
import { annotation, lastName } from "./annotations.ts";
import { assignmentRules, readStored } from "./assignments.ts";
import { conditionRules } from "./conditions.ts";
import { definitionRules } from "./definitions.ts";
import { importRules } from "./imports.ts";
import { sum } from "./lists.ts";
import { mapsMethods, methodMap } from "./method-maps.ts";
import { readSearchPathCall } from "./search-path.ts";

const string: Rule = (node, walk) => {
  if (node.parent?.type === "expression_statement" && !node.child("interpolation")) return BUILTIN;
  let text = "";
  const holes: Expr[] = [];
  for (const part of node.children) {
    if (part.type === "string_content") text += part.text;
    else if (part.type === "interpolation") {
      holes.push(holeValue(part, walk));
      text += "{}";
    }
  }
  return walk.make.string(text, holes);
};

/** `"/bills/%s" % id` is a template too. */
const percentFormat: Rule = (node, walk) => {
  const [format, values = UNKNOWN] = walk.visitAll(node.children);
  const [text, tuple] = [walk.make.at(format ?? UNKNOWN), walk.make.at(values)];
  if (text.kind !== "string") return UNKNOWN;
  return walk.make.string(text.name.replace(/%[sd]/g, "{}"), tuple.kind === "list" ? tuple.items : [values]);
};

const call: Rule = (node, walk) => {
  const callee = node.field("function");
  const list = node.field("arguments");
  const argumentNodes = list?.type === "generator_expression" ? [list] : (list?.children ?? []);
  const [first, second] = argumentNodes;
  const calleeName = lastName(callee);
  if (calleeName === "super" && callee?.type === "identifier") return walk.super;
  if (calleeName === "cast" && second && /^(?:t\.|typing\.)?cast$/.test(callee?.text ?? "")) {
    const type = annotation(first, walk);
    const value = walk.visit(second);
    return type === UNKNOWN ? value : type;
  }
  if (calleeName === "TypeVar" && first?.type === "string") {
    const bound = argumentNodes.find((argument) => argument.field("name")?.text === "bound");
    const of = annotation(bound?.field("value"), walk);
    return walk.make.add({ kind: "typeParameter", name: first.text.slice(1, -1), of });
  }
  readSearchPathCall(node, calleeName, walk);
  const result = walk.call(walk.visit(callee), argumentNodes);
  readStored(result, walk);
  if (calleeName !== "import_module" && calleeName !== "__import__") return result;
  const literal = first?.type === "string" && first.children.length === 3 && first.child("string_content");
  if (literal) return walk.import(literal.text, node.line, { kind: "dynamic" });
  walk.import("", node.line, { kind: "computed" });
  return result;
};

export const python: GrammarRules = {
  grammar: "python",
  exports: "bindings",
  rules: {
    ...importRules,
    ...definitionRules,
    ...assignmentRules,
    ...conditionRules,
    ...each("else_clause while_statement except_clause case_clause", branch),
    ...each("global_statement nonlocal_statement", (node, walk) => {
      const { enclosing } = walk.scopes.current;
      enclosing.nonlocals ??= new Set();
      for (const { text } of node.children) enclosing.nonlocals.add(text);
    }),
    return_statement: returns,
    yield(node, walk) {
      const value = walk.visit(node.first);
      walk.returns(node.has("from") ? value : walk.make.collection(value));
    },

    identifier: name,
    attribute(node, walk) {
      const member = walk.member(walk.visit(node.first), node.field("attribute"));
      const isAssigned = node.role === "left" && node.parent?.type === "assignment";
      return isAssigned ? member : (walk.scopes.narrowed(node) ?? member);
    },
    call,
    keyword_argument(node, walk) {
      // An option that is switched off counts as `None`, which tells it from one that is on.
      const value = node.field("value");
      return walk.make.entry(node.first?.text ?? "", value?.type === "false" ? UNKNOWN : walk.visit(value));
    },
    ...each("list_splat dictionary_splat", (node, walk) => walk.make.entry(SPREAD, walk.visit(node.first))),
    subscript(node, walk) {
      // Outside an annotation this can only make an alias for one.
      if (lastName(node.first) === "Annotated") return annotation(node, walk);
      const [value = UNKNOWN, key = UNKNOWN] = walk.visitAll(node.children);
      if (node.last?.type === "slice") return value;
      if (node.role === "left" && node.last?.type === "string") return walk.make.subscript(value, key);
      const position = node.last?.type === "integer" ? Number(node.last.text) : Number.NaN;
      return position < 100 ? walk.make.item(value, position) : walk.make.part("element", value);
    },
    dictionary(node, walk) {
      if (mapsMethods(node)) return methodMap(node, walk);
      const named: Expr[] = [];
      const entries = node.children.map((pair) => {
        if (pair.type !== "pair") {
          const spread = walk.visit(pair);
          if (pair.type === "dictionary_splat") named.push(spread);
          return spread;
        }
        const key = pair.first?.type === "string" ? pair.first.children[1] : undefined;
        const isPlain = key?.type === "string_content" && pair.first?.children.length === 3;
        if (!isPlain) walk.visit(pair.first);
        const value = walk.visit(pair.last);
        // Tables of data are large, and their keys name no code.
        if (
          isPlain &&
          value > BUILTIN &&
          walk.make.at(value).kind !== "string" &&
          /^\w{1,60}$/.test(key.text)
        )
          named.push(walk.make.entry(key.text, value));
        return value;
      });
      return walk.withParts(walk.make.collection(walk.make.either(entries), BUILTIN), named);
    },
    ...each("list tuple set expression_list", list),
    ...each("parenthesized_expression await", transparent),
    binary_operator: (node, walk) => (node.has("%") ? percentFormat : sum)(node, walk),
    string,
    ...each("integer float true false concatenated_string comparison_operator not_operator", builtin),
  },
};
