import { type Expr, TOP_LEVEL, UNKNOWN } from "../../code.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import type { GrammarRules } from "../../walk/language.ts";
import type { Name } from "../../walk/recorder.ts";
import { block, list } from "../../walk/rules.ts";
import type { Rule, Walker } from "../../walk/walker.ts";
import { parameters } from "../c/declarations.ts";
import { readDeclarator } from "../c/declarators.ts";
import { c, cpp } from "../c/index.ts";
import { isCapitalised, isLocal, typedLocal } from "../common.ts";
import { declarationRules, protocolName, protocolsIn, typeAmong } from "./declarations.ts";
import { prepare, repair } from "./repair.ts";

/** By convention these give an object of the receiver's class, whatever they declare. */
const KEEPS_CLASS = /^(?:init(?![a-z]).*|alloc|allocWithZone:|new|class|self|copy|retain|autorelease)$/;
const DECLARES_CLASS = /^[ \t]{0,20}@(?:interface|protocol|class) +\w/m;
/** MATLAB, Mathematica and Mercury also end their files in `.m`, and start no line with any of these. */
const IS_OF_C_FAMILY =
  /^[ \t]{0,20}(?:#[ \t]{0,9}(?:import|include|if|define|pragma)|@(?:interface|implementation|protocol|import)\b|\/[/*]|(?:int|void|static) )/m;

const at = ({ line, from }: Name, text: string): Name => ({ text, line, from });

/** A message without arguments and the dot are two spellings of one thing, which a property or a method may answer. */
const eitherResult = (member: Expr, call: Expr, walk: Walker) => walk.make.either([call, member]);

function send(receiverNode: SyntaxNode | undefined, selector: Name, items: SyntaxNode[], walk: Walker): Expr {
  let receiver = walk.visit(receiverNode);
  const isClass = receiverNode?.type === "identifier" && isCapitalised(receiverNode.text);
  if (isClass && /^(?:alloc|new)$/.test(selector.text)) receiver = walk.call(receiver, [], "new");
  const member = walk.member(receiver, selector.text === "new" ? at(selector, "init") : selector);
  const call = walk.call(member, items);
  if (KEEPS_CLASS.test(selector.text)) return receiverNode?.text === "super" ? walk.self : receiver;
  return items.length === 0 ? eitherResult(member, call, walk) : call;
}

const message: Rule = (node, walk) => {
  const keywords = node.fields("method");
  const [first] = keywords;
  if (!first) return walk.visitChildren(node);
  const items = node.children.filter(({ role }) => role !== "method" && role !== "receiver");
  const selector = items.length > 0 ? keywords.map(({ text }) => `${text}:`).join("") : first.text;
  return send(node.field("receiver"), at(first, selector), items, walk);
};

const property: Rule = (node, walk) => {
  const name = node.field("field");
  if (!name) return walk.visitChildren(node);
  if (node.has("->") || node.role === "function") return walk.member(walk.visit(node.first), name);
  if (KEEPS_CLASS.test(name.text)) return send(node.first, name, [], walk);
  const receiver = walk.visit(node.first);
  if (node.role === "left" && node.parent?.type === "assignment_expression") {
    const setter = `set${name.text.charAt(0).toUpperCase()}${name.text.slice(1)}:`;
    walk.call(walk.member(receiver, at(name, setter)), []);
  }
  const member = walk.member(receiver, name);
  return eitherResult(member, walk.make.call(member), walk);
};

const identifier: Rule = (node, walk) => {
  const { text } = node;
  if (isLocal(text, walk)) return walk.name(node);
  if (text === "self") return walk.self;
  if (text === "super") return walk.super;
  // A bare name may be an instance variable, but a call of one is never a message.
  if (node.role === "function" && !text.startsWith("_"))
    return walk.refer(walk.scopes.read(text, TOP_LEVEL), node);
  const value = walk.name(node);
  // The compiler keeps the property `name` in `_name`.
  return /^_[a-z]/.test(text) && node.role !== "function"
    ? walk.make.either([value, walk.make.member(walk.self, text.slice(1))])
    : value;
};

const loop: Rule = (node, walk) => {
  const type = node.field("type");
  if (!node.has("in") || !type) return block(node, walk);
  walk.scopes.within("block", () => {
    const [declarator, ...rest] = node.children.slice(type.position + 1);
    typedLocal(declarator && readDeclarator(declarator).name, walk.visit(type), walk);
    walk.visitAll(rest);
  });
};

function openHeader(path: string, line: number, walk: Walker): void {
  const header = walk.import(path, line, { form: "system" });
  walk.open(header);
  walk.forward(header);
}

const rules: GrammarRules = {
  grammar: "objc",
  exports: "explicit",
  implicitSelf: true,
  prepare,
  repair,
  rules: {
    ...c.rules,
    ...declarationRules,
    module_import: ({ first, line }, walk) =>
      first && openHeader(`${first.text}/${first.text}.h`, line, walk),

    identifier,
    message_expression: message,
    field_expression: property,
    for_statement: loop,
    array_literal: list,
    block_literal: (node, walk) =>
      walk.function(node, () => {
        const signature = node.child("type_name")?.last;
        const inner = signature?.field("declarator") ?? signature;
        parameters(
          node.child("parameter_list") ?? signature?.field("parameters") ?? inner?.field("parameters"),
          walk,
        );
        walk.visit(node.child("compound_statement"));
      }),
    catch_clause: (node, walk) =>
      walk.scopes.within("block", () => {
        const caught = node.child("type_name");
        typedLocal(caught?.last && readDeclarator(caught.last).name, typeAmong(caught, walk), walk);
        walk.visit(node.last);
      }),
    // Whoever is given a selector may send it to any object.
    selector_expression(node, walk) {
      const offset = node.text.search(/(?<=\(\s{0,9})\w/);
      const text = node.text.slice(offset, -1).replace(/\s/g, "");
      if (offset > 0)
        walk.call(walk.member(UNKNOWN, { text, line: node.line, from: node.from + offset }), []);
    },
    at_expression(node, walk) {
      const name = node.startsWith("@protocol") && node.first?.field("arguments")?.first;
      if (name) walk.name(protocolName(name));
      else walk.visitChildren(node);
    },

    type_identifier: (node, walk) =>
      node.text === "instancetype" ? walk.self : walk.make.instance(walk.name(node)),
    type_name: typeAmong,
    typeof_specifier: (node, walk) => (/^self$/.test(node.first?.text ?? "") ? walk.self : UNKNOWN),
    typedefed_specifier: (node, walk) =>
      walk.make.either(protocolsIn(node.child("protocol_reference_list"), walk)),
    // In `View<Drawing> *` the brackets hold a protocol, and in `NSArray<View *> *` a type argument.
    generic_specifier(node, walk) {
      const types = [walk.visit(node.first)];
      for (const item of node.childrenOf("type_name")) {
        if (item.children.length > 1 || item.first?.type !== "type_identifier") walk.visit(item);
        else types.push(walk.make.instance(walk.name(protocolName(item))));
      }
      return walk.make.either(types);
    },
  },
};

export const objc: GrammarRules = {
  ...rules,
  choose: (text) => (IS_OF_C_FAMILY.test(text) || !/\S/.test(text) ? rules : undefined),
};

/** C++, or a header that only its text shows to be Objective-C. */
export const cppOrObjc: GrammarRules = {
  ...cpp,
  choose: (text) =>
    DECLARES_CLASS.test(text) ||
    (/^#import [<"].{1,200}\.h[>"]/m.test(text) && !/^(?:class|namespace|template)\b/m.test(text))
      ? rules
      : cpp,
};
