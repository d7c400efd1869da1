import { type Callable, type Expr, SPREAD, UNKNOWN } from "../../code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Rule, Rules, Walker } from "../../walk/walker.ts";
import { annotation, lastName } from "./annotations.ts";
import { injected, injectedParameters, isFixture, renamedFixture, useFixtures } from "./pytest.ts";

const IMPLICIT_CLASS_METHODS = new Set(["__new__", "__init_subclass__", "__class_getitem__"]);

export const isPublic = (name: string) => !name.startsWith("_") || name.endsWith("__");

function decoratorsOf(node: SyntaxNode): SyntaxNode[] {
  return node.parent?.type === "decorated_definition" ? node.parent.childrenOf("decorator") : [];
}

/** A bare decorator is called with the definition; one with arguments is a call already. */
function applyDecorators(decorators: SyntaxNode[], walk: Walker): Expr[] {
  return decorators.map(({ first }) =>
    first?.type === "call" ? walk.visit(first) : walk.call(walk.visit(first), []),
  );
}

function describe(node: SyntaxNode, name: SyntaxNode) {
  const start = decoratorsOf(node)[0]?.line;
  return { name, node, start, body: node.field("body"), exported: isPublic(name.text), binds: true };
}

/** Defaults and annotations are read before any parameter is bound, as Python does. */
function parameters(
  list: SyntaxNode | undefined,
  receiver: Expr | undefined,
  walk: Walker,
  isInjected?: (name: string) => boolean,
): void {
  const read = (list?.children ?? []).map((node) => ({
    target: node.type === "identifier" || node.type.endsWith("_pattern") ? node : node.first,
    type: annotation(node.field("type"), walk),
    fallback: walk.visit(node.field("value")),
  }));
  for (const [position, { target, type, fallback }] of read.entries()) {
    if (target?.type === "identifier") {
      if (position === 0 && receiver !== undefined) walk.local(target.text, UNKNOWN, receiver);
      else if (isInjected?.(target.text) && !target.parent?.field("value")) injected(target, type, walk);
      else {
        walk.parameter(target.text, type);
        walk.written(fallback, walk.mention(target.text));
      }
    } else if (target?.first) {
      const key = target.type === "dictionary_splat_pattern" ? UNKNOWN : undefined;
      walk.local(target.first.text, walk.addParameter(SPREAD, walk.make.collection(type, key)));
    }
  }
}

function typeParameters(
  node: SyntaxNode,
  walk: Walker,
  definition?: Parameters<Walker["typeParameter"]>[2],
): void {
  for (const { first } of node.field("type_parameters")?.children ?? []) {
    const constrained = first?.type === "constrained_type";
    const name = constrained ? first.first : first;
    if (name) walk.typeParameter(name.text, constrained ? annotation(first.last, walk) : UNKNOWN, definition);
  }
}

function receiverOf(name: string, decorators: string[], walk: Walker): Expr | undefined {
  if (!walk.inType || decorators.includes("staticmethod")) return undefined;
  return decorators.includes("classmethod") || IMPLICIT_CLASS_METHODS.has(name) ? walk.ownType : walk.self;
}

const functionDefinition: Rule = (node, walk) => {
  const name = node.field("name");
  if (!name) return;
  const decorators = decoratorsOf(node);
  const decoratorNames = decorators.map(({ first }) => lastName(first));
  const receiver = receiverOf(name.text, decoratorNames, walk);
  const declared = walk.declare({ ...describe(node, name), kind: "function" }, (definition) => {
    definition.decorators = applyDecorators(decorators, walk);
    useFixtures(decorators, walk);
    let signature: Callable | undefined;
    const value = walk.function(node, (callable) => {
      signature = callable;
      typeParameters(node, walk);
      callable.returns = annotation(node.field("return_type"), walk);
      parameters(node.field("parameters"), receiver, walk, injectedParameters(name.text, decorators));
      walk.visitChildren(node.field("body"));
    });
    // A fixture that yields provides what it yields.
    if (signature && decorators.some(isFixture) && /\byield\b/.test(node.text)) {
      signature.returns = walk.make.part("iteration", signature.returns);
    }
    // Reading a property runs it, so its value is its result.
    const isProperty = decoratorNames.some((text) => /property$|^[sg]etter$|^deleter$/i.test(text));
    definition.value = isProperty ? walk.make.call(value) : value;
  });
  const fixtureName = renamedFixture(decorators);
  if (fixtureName && !walk.scopes.scopeOf(fixtureName)) walk.export(fixtureName, declared);
};

const classDefinition: Rule = (node, walk) => {
  const name = node.field("name");
  if (!name) return;
  const bases = node.field("superclasses")?.children ?? [];
  const isProtocol = bases.some((base) => lastName(base.field("value") ?? base) === "Protocol");
  walk.declare({ ...describe(node, name), kind: isProtocol ? "interface" : "class" }, (definition) => {
    definition.decorators = applyDecorators(decoratorsOf(node), walk);
    useFixtures(decoratorsOf(node), walk);
    typeParameters(node, walk, definition);
    for (const base of bases) {
      if (base.type === "keyword_argument") walk.visit(base);
      else if (lastName(base.field("value")) === "Generic") {
        definition.typeParameters = base.fields("subscript").map(({ text }) => text);
      } else if (base.type === "call") definition.bases.push(walk.make.instance(walk.visit(base)));
      else if (base.text !== "object") definition.bases.push(walk.relate("extends", annotation(base, walk)));
    }
    walk.members(node.field("body"));
  });
};

export const definitionRules: Rules = {
  decorated_definition: (node, walk) => walk.visit(node.field("definition")),
  function_definition: functionDefinition,
  class_definition: classDefinition,
  lambda: (node, walk) =>
    walk.function(node, () => {
      parameters(node.field("parameters"), undefined, walk);
      walk.returns(walk.visit(node.field("body")));
    }),
  type_alias_statement(node, walk) {
    const left = node.first?.first;
    const name = left?.type === "generic_type" ? left.first : left;
    if (!name) return;
    walk.declare({ name, kind: "type", node, binds: true }, (definition) => {
      definition.value = annotation(node.last, walk);
    });
  },
};
