import { BUILTIN, CALL_MEMBER, type Expr, UNKNOWN } from "../../code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { each, either, list, transparent } from "../../walk/rules.ts";
import type { Rule, Rules, Walker } from "../../walk/walker.ts";
import { callable } from "./functions.ts";
import { literalText, spelling } from "./literals.ts";
import { asText, isText } from "./texts.ts";

const SAYS_NOTHING = new Set(["any", "unknown", "object", "never", "void", "undefined", "null"]);

/** What a possibly dotted type name names. */
function named(node: SyntaxNode | undefined, walk: Walker): Expr {
  if (node?.type === "type_identifier") return walk.name(node);
  if (node?.type === "nested_type_identifier") return walk.member(walk.visit(node.first), node.last);
  return walk.visit(node);
}

const genericType: Rule = (node, walk) => {
  const type = named(node.field("name"), walk);
  const typeArguments = walk.visitAll(node.field("type_arguments")?.children);
  const name = node.field("name")?.text;
  const isUtility = name === "ReturnType" || name === "InstanceType";
  return isUtility ? walk.make.call(typeArguments[0] ?? UNKNOWN) : walk.make.instance(type, typeArguments);
};

const objectType: Rule = (node, walk) => {
  const entries: Expr[] = [];
  for (const member of node.children) {
    if (member.type === "index_signature") {
      return walk.scopes.within("block", () => {
        const clause = member.child("mapped_type_clause");
        if (clause) walk.typeParameter(clause.first?.text ?? "", walk.visit(clause.field("type")));
        return walk.make.collection(walk.visit(member.field("type")), BUILTIN);
      });
    }
    const name = member.field("name");
    const value =
      member.type === "property_signature" ? walk.visit(member.field("type")) : callable(member, walk);
    entries.push(walk.make.entry(name ? spelling(name) : CALL_MEMBER, value));
  }
  return walk.make.object(entries);
};

export const typeRules: Rules = {
  ...each("type_identifier nested_type_identifier", (node, walk) => walk.make.instance(named(node, walk))),
  generic_type: genericType,
  ...each("predefined_type literal_type", (node) => (SAYS_NOTHING.has(node.text) ? UNKNOWN : BUILTIN)),
  ...each(
    "type_annotation opting_type_annotation omitting_type_annotation adding_type_annotation",
    transparent,
  ),
  ...each("parenthesized_type readonly_type optional_type", transparent),
  // What has the type of a function need not be that function, so the name is dropped and its value kept.
  type_query: (node, walk) => walk.make.part("element", walk.make.collection(walk.visit(node.first))),
  ...each("union_type intersection_type", either),
  array_type: (node, walk) => walk.make.collection(walk.visit(node.first)),
  tuple_type: list,
  rest_type: (node, walk) => walk.make.part("element", walk.visit(node.first)),
  // Outside a parameter list, these are the labelled items of a tuple type.
  ...each("required_parameter optional_parameter", (node, walk) => walk.visit(node.field("type"))),
  object_type: objectType,
  ...each("function_type constructor_type", callable),
  this_type: (_, walk) => walk.self,
  lookup_type(node, walk) {
    const [object = UNKNOWN] = walk.visitAll(node.children);
    const key = literalText(node.last?.first);
    return key === undefined ? walk.make.part("element", object) : walk.make.member(object, key);
  },
  conditional_type: (node, walk) =>
    walk.scopes.within("block", () => walk.make.either(walk.visitAll(node.children).slice(2))),
  infer_type: (node, walk) => walk.typeParameter(node.first?.text ?? "", UNKNOWN),
  index_signature: (node, walk) => walk.visit(node.field("type")),
  type_predicate(node, walk) {
    walk.visit(node.field("type"));
    return BUILTIN;
  },
  ...each("as_expression satisfies_expression", (node, walk) => {
    const [value = UNKNOWN, type = UNKNOWN] = walk.visitAll(node.children);
    if (type === UNKNOWN) return value;
    if (isText(node.last)) return asText(value, walk);
    walk.expect(value, type);
    return node.type === "as_expression" ? type : value;
  }),
  type_assertion(node, walk) {
    const type = walk.visit(node.first?.first);
    const value = walk.visit(node.last);
    return type === UNKNOWN ? value : type;
  },
  ...each("non_null_expression instantiation_expression", (node, walk) => walk.visitAll(node.children)[0]),
};

/** Respells, without moving anything, the valid TypeScript that both grammars reject. */
export function repairTypeScript(text: string): string {
  return (
    text
      .replace(/\bexport type \*/g, "export      *")
      // Call signatures that only a line break separates.
      .replace(/^([ \t]*)[ \t]<(?=[ \t]*\r?$|[A-Z]|const )/gm, (match, indent: string, at: number) =>
        continuesExpression(text, at) ? match : `${indent};<`,
      )
  );
}

/** Whether the code before a line leaves no room for a semicolon. */
function continuesExpression(text: string, lineStart: number): boolean {
  let at = lineStart - 1;
  while (at >= 0 && text.charCodeAt(at) <= 32) at--;
  return at < 0 || "{(=,;:?|&".includes(text.charAt(at)) || text.startsWith("=>", at - 1);
}
