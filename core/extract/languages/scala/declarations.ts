import { type Definition, type Expr, MODIFIERS, SPREAD, TOP_LEVEL, UNKNOWN } from "../../code.ts";
import type { DeclarationKind } from "../../facts.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { type Name, nameWithin } from "../../walk/recorder.ts";
import { each } from "../../walk/rules.ts";
import type { Variable } from "../../walk/scopes.ts";
import type { Rule, Rules, Walker } from "../../walk/walker.ts";
import { anonymousClass, construct, typeOf } from "../common.ts";
import { declaring } from "../declaring.ts";
import { pattern, typeParameters } from "./types.ts";

const unquoted = (text: string) => text.replaceAll("`", "");

export const nameOf = (name: Name): Name =>
  name.text.startsWith("`") ? nameWithin(name, unquoted(name.text)) : name;

const isImplicit = (node: SyntaxNode) =>
  node.type === "given_definition" || (node.child("modifiers")?.has("implicit") ?? false);

/** An indented block takes in the comments and space before the next line of code. This is the last node without them. */
function endOf(node: SyntaxNode): SyntaxNode {
  let last = node;
  while (last.last && last.text.at(-1)?.trim() === "") last = last.last;
  return last;
}

/** The name in `end Cart`, which the tree leaves out. */
function endMarker(node: SyntaxNode, { text }: Name): Name | undefined {
  const last = endOf(node);
  const markers = /^(?:\s{1,200}end \w{1,100}){1,8}/.exec(last.textAfter(1000))?.[0];
  const isEnded = markers?.split(/\s+/).includes(text);
  return markers && isEnded
    ? nameWithin({ text: markers, line: last.endLine, from: last.to }, text)
    : undefined;
}

const declare: typeof declareAsWritten = (node, name, kind, walk, inside) => {
  const declared = declareAsWritten(node, name, kind, walk, inside);
  return walk.naming("read", name && endMarker(node, name), declared);
};

const declareAsWritten = declaring({
  last: endOf,
  isPrivate: (node) =>
    /^private(?:\[this\])?$/.test(node.child("modifiers")?.child("access_modifier")?.text ?? ""),
  modifiers: (node) => node.child("modifiers")?.tokens ?? [],
  decorators: (node, walk) => [
    ...walk.visitAll(node.childrenOf("annotation")),
    // The compiler uses these without naming them, as a framework does with what is annotated.
    ...(isImplicit(node) ? [walk.make.add({ kind: "free", name: "implicit", index: TOP_LEVEL })] : []),
  ],
  unquoted,
});

/** Binds a name where the methods of the enclosing type see it. */
export function bindOutsideType(name: string, value: Expr, nature: Variable["nature"], walk: Walker): void {
  const { current } = walk.scopes;
  walk.scopes.define(name, value, nature, current.kind === "type" ? current.parent : current);
}

/** Whether the compiler fills a list of parameters. */
const isContextual = (list: SyntaxNode | undefined) => list?.has("using") || list?.has("implicit");

const parametersOf = (node: SyntaxNode) =>
  node.children
    .filter(({ type }) => /^(?:class_)?parameters$/.test(type))
    .flatMap(({ children }) => children);

/** The last comes first, since its members hide those of the earlier ones. */
export function bases(node: SyntaxNode, walk: Walker): Expr[] {
  const types = (node.field("extend")?.children ?? []).flatMap((part) => {
    const value = walk.visit(part);
    return part.type === "arguments" ? [] : walk.relate("extends", value);
  });
  return types.reverse();
}

/** Visits a type's body. Its self-type is no base, since two traits may require each other. */
function members(body: SyntaxNode | undefined, definition: Definition, walk: Walker): void {
  const [alias, required] = body?.child("self_type")?.children ?? [];
  if (alias) walk.local(alias.text, walk.self);
  definition.value = walk.visit(required);
  walk.members(body);
}

const typeDefinition =
  (kind: DeclarationKind): Rule =>
  (node, walk) => {
    const outer = walk.ownType;
    const isCase = node.has("case") || node.type === "full_enum_case";
    declare(node, node.field("name"), kind, walk, (definition) => {
      if (node.type === "object_definition") definition.modifiers |= MODIFIERS.static;
      definition.typeParameters = typeParameters(node, walk);
      const parameters = parametersOf(node);
      for (const parameter of parameters) {
        const name = parameter.field("name");
        const type = () => typed(parameter, "default_value", walk);
        if (!name) walk.visit(parameter);
        else if (!isCase && !parameter.has("val") && !parameter.has("var")) walk.local(name.text, type());
        else
          walk.scopes.within("type", () =>
            declare(parameter, name, "field", walk, (field) => {
              field.value = type();
            }),
          );
      }
      definition.bases = bases(node, walk);
      if (node.type === "full_enum_case" && !node.field("extend"))
        definition.bases = [walk.make.instance(outer)];
      walk.visit(node.field("derive"));
      if (isCase)
        walk.assignMember(
          "copy",
          walk.function(node, () => walk.returns(walk.self)),
        );
      const [receiver] = parameters;
      const body = node.field("body");
      if (isImplicit(node) && receiver) extend(receiver, walk, () => walk.visitChildren(body));
      else members(body, definition, walk);
    });
  };

/** Makes what `inside` declares a member of a parameter's type. */
function extend(receiver: SyntaxNode, walk: Walker, inside: () => void): void {
  const written = receiver.field("type");
  const name = (written?.type === "generic_type" ? written.first : written)?.text ?? "";
  const isNamed = /^\w{1,100}$/.test(name);
  walk.extend(isNamed ? name : "Any", isNamed ? walk.mention(name) : UNKNOWN, inside);
}

/** The declared type of a variable or parameter, or else its value. */
function typed(node: SyntaxNode, role: string, walk: Walker): Expr {
  const type = walk.visit(node.field("type"));
  const value = walk.visit(node.field(role));
  walk.expect(value, type);
  return type === UNKNOWN || (role === "value" && walk.make.at(value).kind === "string") ? value : type;
}

/** Its lists of parameters count as one, as do the lists of arguments of a call. */
function callable(node: SyntaxNode, walk: Walker, body = () => walk.visit(node.field("body"))): Expr {
  const value = walk.function(node, (it) => {
    typeParameters(node, walk);
    for (const parameter of parametersOf(node)) {
      const name = parameter.field("name")?.text;
      const type = name ? typed(parameter, "default_value", walk) : walk.visit(parameter);
      const isRepeated = parameter.field("type")?.type === "repeated_parameter_type";
      if (!isRepeated && !parameter.has("=") && !isContextual(parameter.parent)) it.required++;
      if (!isRepeated) walk.parameter(name ?? "", type);
      else walk.local(name ?? "", UNKNOWN, walk.addParameter(SPREAD, type));
    }
    it.returns = walk.visit(node.field("return_type"));
    walk.returns(body());
  });
  // A method that needs no arguments runs when it is read.
  const isRead = node.childrenOf("parameters").every(isContextual);
  return isRead ? walk.make.call(value) : value;
}

const functionDefinition: Rule = (node, walk) =>
  declare(node, node.field("name"), "function", walk, (definition) => {
    definition.value = callable(node, walk);
  });

const variable: Rule = (node, walk) => {
  const target = node.field("pattern") ?? node.field("name");
  const names =
    target?.type === "identifiers" ? target.children : node.children.filter((it) => it.role === target?.role);
  const isPlain = names.every(({ type }) => type.endsWith("identifier"));
  let value: Expr | undefined;
  const bind = (name: SyntaxNode, held: () => Expr) => {
    if (walk.inFunction) return walk.local(name.text, held());
    declare(node, name, walk.inType ? "field" : "variable", walk, (definition) => {
      definition.value = held();
    });
  };
  const initial = () => {
    value ??= typed(node, "value", walk);
    return value;
  };
  if (isPlain) for (const name of names) bind(name, initial);
  else pattern(target, initial(), walk, (name, held) => bind(name, () => held));
};

export const declarationRules: Rules = {
  ...each("class_definition object_definition full_enum_case", typeDefinition("class")),
  trait_definition: typeDefinition("trait"),
  enum_definition: typeDefinition("enum"),
  simple_enum_case: (node, walk) =>
    declare(node, node.field("name"), "constant", walk, (definition) => {
      definition.value = walk.make.instance(walk.ownType);
      walk.visit(node.field("extend"));
    }),
  type_definition: (node, walk) =>
    declare(node, node.field("name"), "type", walk, (definition) => {
      definition.typeParameters = typeParameters(node, walk);
      const meant = walk.visit(node.field("type") ?? node.field("bound"));
      if (!node.child("opaque_modifier")) definition.value = meant;
    }),
  ...each("function_definition function_declaration", functionDefinition),
  ...each("val_definition var_definition val_declaration var_declaration", variable),
  given_definition(node, walk) {
    const type = node.field("return_type");
    const body = node.field("body");
    const name = node.field("name") ?? {
      text: `given_${/\w{1,100}/.exec(type?.text ?? "") ?? ""}`,
      line: node.line,
    };
    const isClass = body?.type.endsWith("template_body");
    declare(node, name, isClass ? "class" : walk.inType ? "field" : "variable", walk, (definition) => {
      if (!isClass) definition.value = callable(node, walk);
      else {
        typeParameters(node, walk);
        for (const it of parametersOf(node))
          walk.local(it.field("name")?.text ?? "", walk.visit(it.field("type") ?? it));
        definition.bases = [walk.relate("extends", walk.visit(type))];
        walk.members(body);
      }
    });
  },
  extension_definition(node, walk) {
    const parameters = parametersOf(node);
    const receiver = node.childrenOf("parameters").find((list) => !list.has("using"))?.first;
    const isTopLevel = !walk.inType && !walk.inFunction;
    walk.scopes.within("block", () => {
      typeParameters(node, walk);
      for (const it of parameters)
        walk.local(it.field("name")?.text ?? "", walk.visit(it.field("type") ?? it));
      if (!receiver) return;
      extend(receiver, walk, () => {
        for (const method of node.fields("body")) {
          const declared = walk.visit(method);
          const name = method.field("name");
          // It is imported by its own name.
          if (isTopLevel && name) walk.export(unquoted(name.text), declared);
        }
      });
    });
  },
  instance_expression(node, walk) {
    const body = node.child("template_body");
    const written = node.children.find((it) => it !== body);
    const given = node.childrenOf("arguments").flatMap(({ children }) => children);
    const type = walk.visit(written);
    if (!body) {
      construct(type, given, walk);
      return type;
    }
    walk.visitAll(given);
    return anonymousClass(node, walk, (definition) => {
      const all = walk.make.at(type);
      definition.bases = (all.kind === "either" ? all.items : [type]).map((base) =>
        walk.relate("extends", base),
      );
      members(body, definition, walk);
    });
  },
  annotation: (node, walk) =>
    walk.call(typeOf(walk.visit(node.field("name")), walk), node.field("arguments")?.children),
  self_type: () => {},
};
