import { BUILTIN, type Expr, UNKNOWN } from "../../code.ts";
import type { DeclarationKind } from "../../facts.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { each } from "../../walk/rules.ts";
import type { Rule, Rules, Walker } from "../../walk/walker.ts";
import { annotation, lastName } from "./annotations.ts";
import { assume } from "./conditions.ts";
import { isPublic } from "./definitions.ts";
import { readAddition } from "./lists.ts";
import { readSearchPathAssignment } from "./search-path.ts";

const UNPACKING = new Set(["pattern_list", "tuple_pattern", "list_pattern", "tuple", "list"]);

type Bind = (name: SyntaxNode, value: Expr) => void;

/** Gives a value to a name, an attribute or a pattern of them. */
function assignTo(target: SyntaxNode | undefined, value: Expr, walk: Walker, bind?: Bind): void {
  if (!target) return;
  if (target.type === "identifier") {
    if (bind) bind(target, value);
    else if (walk.scopes.current.enclosing.nonlocals?.has(target.text)) walk.reassign(target.text, value);
    else walk.scopes.set(target.text, value);
  } else if (UNPACKING.has(target.type)) {
    for (const [position, part] of target.children.entries()) {
      assignTo(part, walk.make.item(value, position), walk, bind);
    }
  } else if (target.type === "list_splat_pattern") {
    assignTo(target.first, UNKNOWN, walk, bind);
  } else {
    const assigned = walk.visit(target);
    if (target.type === "subscript" && target.last?.type === "string") walk.written(value, assigned);
    const member = walk.make.at(assigned);
    if (member.kind !== "member" || member.of === UNKNOWN) return;
    if (member.of === walk.self || member.of === walk.ownType) walk.assignMember(member.name, value);
  }
}

/** After `self.items.append(x)`, the field holds `x`. */
export function readStored(result: Expr, walk: Walker): void {
  const call = walk.make.at(result);
  if (call.kind !== "call") return;
  const [method, value = UNKNOWN] = [walk.make.at(call.of), call.items.at(-1)];
  if (method.kind !== "member" || !/^(?:append|appendleft)$/.test(method.name) || call.items.length !== 1)
    return;
  const field = walk.make.at(method.of);
  if (field.kind === "member" && field.of !== UNKNOWN && field.of === walk.self && value > BUILTIN)
    walk.assignMember(field.name, walk.make.collection(value));
}

function kindOf(name: string, node: SyntaxNode, walk: Walker): DeclarationKind {
  if (node.field("right")?.type === "lambda") return "function";
  if (walk.inType) return "field";
  if (lastName(node.field("type")?.first) === "TypeAlias") return "type";
  return name === name.toUpperCase() ? "constant" : "variable";
}

/** An assignment in a module or class body declares its name. */
function declareAssigned(node: SyntaxNode, name: SyntaxNode, walk: Walker, read: () => Expr): Expr {
  const kind = kindOf(name.text, node, walk);
  const expr = walk.declare(
    { name, kind, node, exported: isPublic(name.text), binds: false },
    (definition) => {
      definition.value = kind === "type" ? annotation(node.field("right"), walk) : read();
    },
  );
  // Bound only now, since the right side of `x = x` means an earlier `x`.
  walk.alias(name.text, expr);
  return expr;
}

const assignment: Rule = (node, walk) => {
  readSearchPathAssignment(node, walk);
  const left = node.field("left");
  const read = () => {
    const type = annotation(node.field("type"), walk);
    const value = walk.visit(node.field("right"));
    if (type === UNKNOWN) return value;
    if (type === BUILTIN) return walk.make.stringIn(value) ?? type;
    walk.expect(value, type);
    return type;
  };
  if (left?.type === "identifier" && !walk.inFunction) return declareAssigned(node, left, walk, read);
  const value = read();
  if (walk.inFunction) assignTo(left, value, walk);
  else assignTo(left, value, walk, (name, part) => declareAssigned(node, name, walk, () => part));
  return value;
};

/** A comprehension's filter narrows its own variables. Others would keep the type after it. */
function assumeOfOwn(condition: SyntaxNode | undefined, walk: Walker): void {
  const subject = condition?.field("arguments")?.first?.text ?? "";
  if (walk.scopes.current.variables?.has(subject)) assume(condition, true, walk);
}

const comprehension: Rule = (node, walk) =>
  walk.scopes.within("block", () => {
    for (const clause of node.children.slice(1)) {
      if (clause.type !== "for_in_clause") {
        walk.visit(clause);
        assumeOfOwn(clause.first, walk);
      } else {
        const each = walk.make.part("iteration", walk.visit(clause.field("right")));
        assignTo(clause.field("left"), each, walk, (name, value) => walk.local(name.text, value));
      }
    }
    if (node.first?.type !== "pair") return walk.make.collection(walk.visit(node.first));
    const [key, value = UNKNOWN] = walk.visitAll(node.first.children);
    return walk.make.collection(value, key);
  });

/** `with x as y`, `except E as y` and `case p as y`. */
const asPattern: Rule = (node, walk) => {
  const source = walk.visit(node.first);
  const target = node.field("alias")?.first ?? node.last;
  if (node.parent?.type === "with_item") {
    const method = node.parent.parent?.parent?.has("async") ? "__aenter__" : "__enter__";
    assignTo(target, walk.make.call(walk.make.member(source, method)), walk);
  } else {
    assignTo(target, node.parent?.type === "except_clause" ? walk.make.instance(source) : UNKNOWN, walk);
  }
};

export const assignmentRules: Rules = {
  assignment,
  augmented_assignment(node, walk) {
    readSearchPathAssignment(node, walk);
    readAddition(node, walk);
  },
  as_pattern: asPattern,
  named_expression(node, walk) {
    const value = walk.visit(node.field("value"));
    assignTo(node.field("name"), value, walk);
    return value;
  },
  for_statement(node, walk) {
    const each = walk.make.part("iteration", walk.visit(node.field("right")));
    walk.scopes.branch(() => {
      assignTo(node.field("left"), each, walk);
      walk.visit(node.field("body"));
    });
    walk.visit(node.field("alternative"));
  },
  ...each(
    "list_comprehension set_comprehension dictionary_comprehension generator_expression",
    comprehension,
  ),
};
