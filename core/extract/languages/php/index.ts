import { type Expr, UNKNOWN } from "../../code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import type { GrammarRules } from "../../walk/language.ts";
import type { Name } from "../../walk/recorder.ts";
import { branch, builtin, each, skip, transparent } from "../../walk/rules.ts";
import type { Rule, Walker } from "../../walk/walker.ts";
import { stringOf } from "../common.ts";
import { declarationRules } from "./declarations.ts";
import { documentedTypes } from "./doc-comments.ts";
import { membersInStrings } from "./eloquent.ts";
import { nameRules } from "./names.ts";
import { assumeAsserted, conditionRules, narrowed } from "./narrowing.ts";

const MAX_ADDED_ENTRIES = 32;
const MAX_SHARED_LOCALS = 32;

/** `$of->name` or `Of::name`. A name held in a variable cannot be followed. */
function member(node: SyntaxNode, walk: Walker): Expr {
  const of = walk.visit(node.first);
  const name = node.children[1];
  if (name?.type === "name") return name.text === "class" ? of : walk.member(of, name);
  if (node.type === "scoped_property_access_expression") return walk.member(of, name?.first);
  walk.visit(name);
  return UNKNOWN;
}

/** The files with a short opening tag, as lifted Blade has. */
const templates = new WeakSet<Walker>();

/** A template's variable that nothing sets is given to it from outside, and keeps its name. */
function variable(name: Name, walk: Walker): Expr {
  if (name.text !== "$this" && walk.scopes.scopeOf(name.text)) return walk.name(name);
  if (templates.has(walk) && walk.ownType === UNKNOWN) return walk.make.member(UNKNOWN, name.text);
  return name.text === "$this" ? walk.self : UNKNOWN;
}

/** `compact("a", "b")` is the array `["a" => $a, "b" => $b]`. */
function compacted(call: SyntaxNode, walk: Walker): Expr {
  const given = walk.visitAll(call.field("arguments")?.children).flatMap((item) => {
    const list = walk.make.at(item);
    return list.kind === "list" ? list.items : item;
  });
  const entries = given.flatMap((item) => {
    const name = walk.make.at(item);
    if (name.kind !== "string") return [];
    return walk.make.entry(name.name, variable({ text: `$${name.name}`, line: call.line }, walk));
  });
  return walk.make.object(entries);
}

const functionCall: Rule = (node, walk) => {
  const name = node.first?.type === "name" ? node.first.text : "";
  if (name === "compact") return compacted(node, walk);
  const call = walk.call(walk.visit(node.first), node.field("arguments")?.children);
  assumeAsserted(node, node.first?.text.slice(0, 8) ?? "", walk);
  if (!templates.has(walk) || !/^_(?:include|extends)/.test(name)) return call;
  // An included view sees the variables that its includer has set.
  const locals: Expr[] = [];
  for (const [local, { current }] of walk.scopes.file.variables ?? []) {
    if (locals.length >= MAX_SHARED_LOCALS) break;
    locals.push(walk.make.entry(local.replace("$", ""), current));
  }
  return walk.withParts(call, locals);
};

/** Gives variables the types of a statement's `@var` comment. `unnamed` is the one that it need not name. */
function documentVariables(statement: SyntaxNode, walk: Walker, unnamed = ""): void {
  for (const [written, type] of documentedTypes(statement, "var", walk)) {
    const text = written || unnamed;
    if (text === "" || text === "$this") continue;
    walk.scopes.set(text, narrowed(variable({ text, line: statement.line }, walk), type, walk));
  }
}

const statement: Rule = (node, walk) => {
  const target = node.first?.type === "assignment_expression" ? node.first.first : undefined;
  const setsVariables = target?.type === "variable_name" || target?.type === "list_literal";
  if (!setsVariables) documentVariables(node, walk);
  const [value] = walk.visitAll(node.children);
  if (setsVariables) documentVariables(node, walk, target.type === "variable_name" ? target.text : "");
  if (node.type === "return_statement" && value !== undefined) walk.returns(value);
};

/** `$data["key"] = $value` gives the variable another array. */
function addEntry(target: SyntaxNode, value: Expr, walk: Walker): void {
  const [array = UNKNOWN, key = UNKNOWN] = walk.visitAll(target.children);
  const [held, name] = [walk.make.at(array), walk.make.at(key)];
  const entries =
    held.kind === "object" || (held.kind === "list" && held.items.length === 0) ? held.items : undefined;
  if (target.children.length === 1 && value !== UNKNOWN && held.kind !== "object")
    walk.scopes.set(target.first?.text ?? "", walk.make.either([array, walk.make.collection(value)]));
  if (!entries || entries.length >= MAX_ADDED_ENTRIES || name.kind !== "string") return;
  const isKept = (item: Expr) => {
    const entry = walk.make.at(item);
    return entry.kind !== "entry" || entry.name !== name.name;
  };
  walk.scopes.set(
    target.first?.text ?? "",
    walk.make.object([...entries.filter(isKept), walk.make.entry(name.name, value)]),
  );
}

function assign(target: SyntaxNode | undefined, value: Expr, walk: Walker): void {
  if (target?.type === "variable_name") walk.scopes.set(target.text, value);
  else if (target?.type === "list_literal" || target?.type === "by_ref") {
    // With keys or gaps, a variable's position is not that of its value.
    const isInOrder = target.type === "list_literal" && !/=>|[[(,]\s{0,80},/.test(target.text);
    for (const [at, part] of target.children.entries())
      assign(part, isInOrder ? walk.make.item(value, at) : UNKNOWN, walk);
  } else if (target?.type === "subscript_expression" && target.first?.type === "variable_name") {
    addEntry(target, value, walk);
  } else {
    const place = walk.visit(target);
    // Writing a property may run another method than reading it.
    if (target?.type === "member_access_expression") walk.withParts(place, [value]);
    const isOwn = target?.type === "member_access_expression" && target.first?.text === "$this";
    if (isOwn && value !== UNKNOWN) walk.assignMember(target.last?.text ?? "", value);
  }
}

const forEach: Rule = (node, walk) => {
  const [over, target, ...body] = node.children;
  const item = walk.make.part("element", walk.visit(over));
  walk.scopes.branch(() => {
    if (target?.type === "pair") assign(target.first, UNKNOWN, walk);
    assign(target?.type === "pair" ? target.last : target, item, walk);
    documentVariables(node, walk);
    walk.visitAll(body);
  });
};

const array: Rule = (node, walk) => {
  const items = node.children.map((element) => {
    const [key = UNKNOWN, value] = walk.visitAll(element.children);
    const name = walk.make.at(key);
    if (value === undefined) return key;
    return name.kind === "string"
      ? walk.make.entry(name.name, value)
      : walk.withParts(walk.make.entry("", value), [key]);
  });
  return node.first?.has("=>") ? walk.make.object(items) : walk.make.list(items);
};

export const php: GrammarRules = {
  grammar: "php",
  exports: "declarations",
  rules: {
    ...nameRules,
    ...declarationRules,
    ...conditionRules,
    ...each("use_declaration declare_directive goto_statement named_label_statement null", skip),
    php_tag(node, walk) {
      if (node.text === "<?") templates.add(walk);
    },
    attribute: (node, walk) => walk.call(walk.visit(node.first), node.field("parameters")?.children),

    ...each("assignment_expression reference_assignment_expression", (node, walk) => {
      const value = walk.visit(node.field("right"));
      assign(node.field("left"), value, walk);
      return value;
    }),
    foreach_statement: forEach,
    catch_clause: (node, walk) =>
      walk.scopes.branch(() => {
        assign(node.field("name"), walk.visit(node.field("type")), walk);
        walk.visit(node.field("body"));
      }),
    ...each("else_clause for_statement case_statement default_statement", branch),
    ...each("expression_statement return_statement echo_statement", statement),

    variable_name: variable,
    ...each(
      "member_access_expression nullsafe_member_access_expression class_constant_access_expression scoped_property_access_expression",
      member,
    ),
    ...each("member_call_expression nullsafe_member_call_expression scoped_call_expression", (node, walk) => {
      const callee = member(node, walk);
      const call = walk.call(callee, node.field("arguments")?.children);
      membersInStrings(node, callee, walk);
      assumeAsserted(node, node.field("name")?.text ?? "", walk);
      return call;
    }),
    function_call_expression: functionCall,
    object_creation_expression(node, walk) {
      const type = walk.visit(node.first);
      if (node.first?.type === "anonymous_class") return type;
      if (/^(?:self|static)$/.test(node.first?.text ?? "")) walk.refer(type, node.first ?? node);
      return walk.call(type, node.child("arguments")?.children, "new");
    },
    argument(node, walk) {
      const [label, value] = [node.field("name"), walk.visit(node.last)];
      return label ? walk.make.entry(label.text, value) : value;
    },
    array_creation_expression: array,
    subscript_expression(node, walk) {
      const [whole = UNKNOWN, key = UNKNOWN] = walk.visitAll(node.children);
      return walk.make.subscript(whole, key);
    },
    ...each("parenthesized_expression clone_expression optional_type", transparent),
    ...each("string encapsed_string heredoc_body", stringOf("string_content escape_sequence")),
    ...each("integer float boolean", builtin),

    named_type: (node, walk) =>
      /^(?:self|static)$/.test(node.text) ? walk.self : walk.make.instance(walk.visit(node.first)),
    ...each("union_type intersection_type type_list", (node, walk) =>
      walk.make.either(walk.visitAll(node.children).filter((type) => type !== UNKNOWN)),
    ),
  },
};
