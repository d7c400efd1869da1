import { BUILTIN, type Definition, type Expr, SPREAD, UNKNOWN } from "../code.ts";
import type { DeclarationKind } from "../facts.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import type { GrammarRules } from "../walk/language.ts";
import { block, branchBlock, builtin, each, name, skip, transparent } from "../walk/rules.ts";
import type { Rule, Walker } from "../walk/walker.ts";
import { isCapitalised, joinsUrl } from "./common.ts";

const TYPE_KINDS: Record<string, DeclarationKind> = { struct_type: "struct", interface_type: "interface" };

/** The bare name in `*pkg.Name[T]`. */
function typeName(type: SyntaxNode | undefined): SyntaxNode | undefined {
  if (!type || type.type === "type_identifier") return type;
  return typeName(type.field("name") ?? type.field("type") ?? type.first);
}

const importSpec: Rule = (node, walk) => {
  const path = node.field("path")?.text.slice(1, -1) ?? "";
  const alias = node.field("name")?.text;
  const module = walk.import(path, node.line, { kind: alias === "_" ? "side-effect" : "import" });
  if (alias === ".") return walk.open(module);
  // Only the package itself states its name. This is the convention; the binder checks the rest.
  const folder = path.split("/").findLast((part) => !/^v\d+$/.test(part)) ?? path;
  if (alias !== "_") walk.alias(alias ?? folder.replace(/^go-|[.-](?:go|v\d+)$/g, ""), module);
};

function typeParameters(node: SyntaxNode, walk: Walker, definition?: Definition): void {
  for (const group of node.field("type_parameters")?.children ?? []) {
    const constraint = walk.visit(group.field("type"));
    for (const { text } of group.fields("name")) walk.typeParameter(text, constraint, definition);
  }
}

/** Each name of a parameter or result list with its type. A nameless one is "_". */
function typedNames(list: SyntaxNode | undefined, walk: Walker): [string, Expr][] {
  return (list?.children ?? []).flatMap((group) => {
    const element = walk.visit(group.field("type"));
    const type = group.has("...") ? walk.make.collection(element) : element;
    const names = group.fields("name").map(({ text }) => text);
    // A parameter is known by the expression of its type, so `a, b string` needs two.
    const own = (at: number) => (at === 0 || type <= BUILTIN ? type : walk.make.add(walk.make.at(type)));
    return (names.length > 0 ? names : ["_"]).map((text, at): [string, Expr] => [text, own(at)]);
  });
}

function callable(node: SyntaxNode, walk: Walker): Expr {
  return walk.function(node, (callable) => {
    typeParameters(node, walk);
    const receiver = typedNames(node.field("receiver"), walk);
    const parameters = typedNames(node.field("parameters"), walk);
    const result = node.field("result");
    const results = result?.type === "parameter_list" ? typedNames(result, walk) : undefined;
    const types = results?.map(([, type]) => type) ?? [walk.visit(result)];
    callable.returns = types.length === 1 ? (types[0] ?? UNKNOWN) : walk.make.list(types);
    const variadic = node.field("parameters")?.last?.has("...") ? parameters.at(-1) : undefined;
    for (const [, type] of receiver) walk.written(walk.self, type);
    for (const parameter of parameters)
      walk.addParameter(parameter === variadic ? SPREAD : parameter[0], parameter[1]);
    for (const [text, type] of [...receiver, ...parameters, ...(results ?? [])])
      walk.local(text, UNKNOWN, type);
    walk.visitChildren(node.field("body"));
  });
}

const functionDeclaration: Rule = (node, walk) => {
  const name = node.field("name");
  if (!name) return;
  const declared = { name, node, body: node.field("body"), exported: isCapitalised(name.text) };
  walk.declare({ ...declared, kind: "function" }, (definition) => {
    definition.value = callable(node, walk);
  });
};

const methodDeclaration: Rule = (node, walk) => {
  const receiver = typeName(node.field("receiver")?.first?.field("type"))?.text;
  if (receiver) walk.extend(receiver, walk.scopes.read(receiver, -1), () => functionDeclaration(node, walk));
};

const typeSpec: Rule = (node, walk) => {
  const name = node.field("name");
  const type = node.field("type");
  if (!name || !type) return;
  const kind = TYPE_KINDS[type.type] ?? "type";
  walk.declare({ name, kind, node, exported: isCapitalised(name.text) }, (definition) => {
    typeParameters(node, walk, definition);
    if (kind === "type") {
      definition.value = walk.visit(type);
      return;
    }
    const members = (type.child("field_declaration_list") ?? type).children;
    walk.scopes.within("type", () => {
      for (const member of members) typeMember(member, walk, definition);
    });
  });
};

function typeMember(node: SyntaxNode, walk: Walker, owner: Definition): void {
  if (node.type === "method_elem") {
    functionDeclaration(node, walk);
    return;
  }
  const names = node.fields("name");
  for (const name of names) {
    walk.declare({ name, kind: "field", node, exported: isCapitalised(name.text) }, (definition) => {
      definition.value = walk.visit(node.field("type"));
    });
  }
  if (names.length > 0) return;
  const embedded = node.field("type") ?? node.first;
  const base = walk.relate("extends", walk.visit(embedded));
  owner.bases.push(base);
  walk.assignMember(typeName(embedded)?.text ?? "", base);
}

/** A struct with no name, as in a table of test cases. */
const anonymousStruct: Rule = (node, walk) => {
  const entries = (node.first?.children ?? []).flatMap((field) => {
    const type = walk.visit(field.field("type"));
    return field.fields("name").map(({ text }) => walk.make.entry(text, type));
  });
  return walk.make.object(entries);
};

/** The value for each of `count` names on the left of an assignment. */
function valuesFor(count: number, right: SyntaxNode | undefined, walk: Walker): Expr[] {
  const nodes = right?.type === "expression_list" ? right.children : [right];
  const values = nodes.map((node) => walk.visit(node));
  const [only = UNKNOWN] = values;
  if (values.length === count || nodes[0]?.type !== "call_expression") return values;
  return Array.from({ length: count }, (_, position) => walk.make.item(only, position));
}

function valueSpec(kind: DeclarationKind): Rule {
  return (node, walk) => {
    const names = node.fields("name");
    let values: Expr[] | undefined;
    let type = UNKNOWN;
    const visitOnce = () => {
      if (!values) type = walk.visit(node.field("type"));
      values ??= valuesFor(names.length, node.field("value"), walk);
      return values;
    };
    for (const [position, name] of names.entries()) {
      if (walk.inFunction || name.text === "_") {
        const value = visitOnce()[position] ?? UNKNOWN;
        walk.written(value, type);
        walk.local(name.text, value, type);
        continue;
      }
      walk.declare({ name, kind, node, exported: isCapitalised(name.text) }, (definition) => {
        const value = visitOnce()[position] ?? UNKNOWN;
        walk.written(value, type);
        definition.value = type === UNKNOWN ? value : type;
      });
    }
  };
}

/** A variable keeps the type of its first value, so later assignments say nothing. */
function defineAll(left: SyntaxNode | undefined, values: Expr[], walk: Walker): void {
  for (const [position, { text }] of (left?.children ?? []).entries()) {
    if (!walk.scopes.current.variables?.has(text)) walk.local(text, UNKNOWN, values[position]);
  }
}

const shortDeclaration: Rule = (node, walk) => {
  const left = node.field("left");
  defineAll(left, valuesFor(left?.children.length ?? 0, node.field("right"), walk), walk);
};

/** The binder goes by a variable's first type, so a later value is kept beside it, for value flow. */
function reassign(name: string, value: Expr, walk: Walker): void {
  const scope = walk.scopes.scopeOf(name);
  const variable = scope?.variables?.get(name);
  if (!variable || value <= BUILTIN || name === "err") return;
  const held = walk.make.add({ kind: "either", items: variable.values.slice(0, 1) });
  // In an inner block the assignment may not run.
  const isCertain = scope === walk.scopes.current;
  walk.written(isCertain ? value : walk.make.either([variable.current, value]), held);
  variable.current = held;
}

const assignment: Rule = (node, walk) => {
  const left = node.field("left")?.children ?? [];
  const targets = walk.visitAll(left);
  const values = valuesFor(left.length, node.field("right"), walk);
  for (const [position, { type, text }] of left.entries()) {
    const [target = UNKNOWN, given = UNKNOWN] = [targets[position], values[position]];
    const value = node.has("=") ? given : (node.has("+=") && walk.make.joined([target, given])) || UNKNOWN;
    const isLocal = type === "identifier" && walk.scopes.scopeOf(text)?.enclosing.kind === "function";
    if (isLocal) reassign(text, value, walk);
    else if (type === "identifier" || type === "selector_expression") walk.written(value, target);
    else if (left[position]?.field("index")?.type === "interpreted_string_literal")
      walk.written(value, target);
  }
};

const typeSwitch: Rule = (node, walk) =>
  walk.scopes.within("block", () => {
    walk.visit(node.field("initializer"));
    const value = walk.visit(node.field("value"));
    for (const clause of node.children.filter(({ type }) => type.endsWith("_case"))) {
      walk.scopes.within("block", () => {
        const types = walk.visitAll(clause.fields("type"));
        defineAll(node.field("alias"), types.length === 1 ? types : [value], walk);
        walk.visitAll(clause.fields(""));
      });
    }
  });

const call: Rule = (node, walk) => {
  const callee = node.field("function");
  const argumentNodes = node.field("arguments")?.children;
  const builtinName = callee?.type === "identifier" && !walk.scopes.scopeOf(callee.text) ? callee.text : "";
  if (builtinName === "make" || builtinName === "append") return walk.visitAll(argumentNodes)[0];
  if (builtinName === "new") return walk.make.instance(walk.visitAll(argumentNodes)[0] ?? UNKNOWN);
  return walk.call(walk.visit(callee), argumentNodes);
};

/** In `T{Key: v}` the key names a field of `T`, not a variable. */
function literalValue(node: SyntaxNode | undefined, type: Expr, isMap: boolean, walk: Walker): Expr {
  const parts = (node?.children ?? []).map((element) => {
    const key = element.type === "keyed_element" ? element.first?.first : undefined;
    const given = (key ? element.last : element)?.first;
    const isField = key?.type === "identifier" && !isMap;
    const keyValue = isField ? walk.member(type, key) : walk.visit(key);
    const value =
      given?.type === "literal_value"
        ? literalValue(given, walk.make.part("element", type), false, walk)
        : walk.visit(given);
    if (isField) walk.written(value, keyValue);
    return isField ? keyValue : key ? walk.make.list([keyValue, value]) : value;
  });
  return walk.withParts(type, parts);
}

/** Since Go 1.26 `new` also takes a value, where the grammar wants a type. Under another name it is a plain call. */
const NEW_OF_VALUE =
  /\bnew(?=\((?:["'`\d&!-]|(?!func\b|struct\b|interface\b|chan\b)[\w.]{1,80}(?:[({]| [-+*/])))/g;

export const go: GrammarRules = {
  grammar: "go",
  exports: "declarations",
  repair: (text) => text.replace(NEW_OF_VALUE, "neW"),
  rules: {
    package_clause: (node, walk) => walk.namespace(node.first?.text ?? ""),
    import_spec: importSpec,
    function_declaration: functionDeclaration,
    method_declaration: methodDeclaration,
    ...each("func_literal function_type method_elem", callable),
    ...each("type_spec type_alias", typeSpec),
    var_spec: valueSpec("variable"),
    const_spec: valueSpec("constant"),
    short_var_declaration: shortDeclaration,
    assignment_statement: assignment,
    receive_statement: (node, walk) =>
      node.has(":=") ? shortDeclaration(node, walk) : walk.visitChildren(node),
    range_clause(node, walk) {
      const over = walk.visit(node.field("right"));
      if (!node.has(":=")) return;
      defineAll(node.field("left"), [walk.make.part("key", over), walk.make.part("element", over)], walk);
    },
    type_switch_statement: typeSwitch,
    block,
    ...each("if_statement for_statement expression_switch_statement", block),
    ...each("expression_case default_case communication_case", branchBlock),

    identifier: name,
    selector_expression: (node, walk) => walk.member(walk.visit(node.field("operand")), node.field("field")),
    call_expression: call,
    composite_literal(node, walk) {
      const type = walk.visit(node.field("type"));
      return literalValue(node.field("body"), type, node.field("type")?.type === "map_type", walk);
    },
    index_expression(node, walk) {
      const [holder = UNKNOWN, key = UNKNOWN] = walk.visitAll(node.children);
      return walk.make.subscript(holder, key);
    },
    ...each("slice_expression type_conversion_expression", (node, walk) => walk.visitAll(node.children)[0]),
    unary_expression(node, walk) {
      const operand = walk.visit(node.first);
      return node.has("<-") ? walk.make.part("element", operand) : operand;
    },
    ...each("parenthesized_expression type_assertion_expression variadic_argument", transparent),
    binary_expression(node, walk) {
      const operands = walk.visitAll(node.children);
      if (!node.has("+")) return BUILTIN;
      // An argument such as `prefix + path` may be a path, though neither side is a literal.
      const mayBePath =
        ((node.parent?.type === "argument_list" && node.position < 3) || joinsUrl(node)) &&
        !operands.includes(BUILTIN);
      return walk.make.joined(operands) ?? (mayBePath ? walk.make.string("{}{}", operands) : BUILTIN);
    },
    return_statement: (node, walk) => walk.returns(walk.visitAll(node.first?.children)[0] ?? UNKNOWN),
    ...each("int_literal float_literal rune_literal true false", builtin),
    ...each("interpreted_string_literal raw_string_literal", (node, walk) =>
      walk.make.string(node.text.slice(1, -1)),
    ),
    label_name: skip,

    type_identifier: (node, walk) => walk.make.instance(walk.name(node)),
    qualified_type(node, walk) {
      return node.first && walk.make.instance(walk.member(walk.name(node.first), node.field("name")));
    },
    generic_type(node, walk) {
      const type = walk.make.at(walk.visit(node.field("type")));
      const typeArguments = walk.visitAll(node.field("type_arguments")?.children);
      return type.kind === "instance" ? walk.make.instance(type.of, typeArguments) : UNKNOWN;
    },
    ...each("pointer_type parenthesized_type type_elem type_constraint", transparent),
    ...each("slice_type array_type implicit_length_array_type", (node, walk) =>
      walk.make.collection(walk.visitAll(node.children).at(-1) ?? UNKNOWN, BUILTIN),
    ),
    ...each("map_type channel_type", (node, walk) => {
      const types = walk.visitAll(node.children);
      return walk.make.collection(types.at(-1) ?? UNKNOWN, types[0]);
    }),
    struct_type: anonymousStruct,
  },
};
