import { words } from "../../base/word-lists.ts";
import { type Expr, TOP_LEVEL, UNKNOWN } from "../code.ts";
import type { DeclarationKind } from "../facts.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import type { GrammarRules } from "../walk/language.ts";
import { type Name, nameWithin } from "../walk/recorder.ts";
import { each } from "../walk/rules.ts";
import type { Rule, Walker } from "../walk/walker.ts";

/** By type of block, what its address starts with. A resource's address starts with its own type. */
const PREFIXES = new Map([
  ["resource", []],
  ["data", ["data"]],
  ["ephemeral", ["ephemeral"]],
  ["variable", ["var"]],
  ["output", ["output"]],
  ["module", ["module"]],
]);
const OWN_OBJECTS = words("each count self path terraform");
const META_ARGUMENTS = words("source version count for_each providers depends_on");

/** The export that stands for the folder which a module block loads. */
const sourceOf = (module: string) => `module.${module}.source`;

const unquoted = (label: SyntaxNode) => nameWithin(label, label.text.replaceAll('"', ""));
const attributesOf = (block: SyntaxNode) => block.child("body")?.childrenOf("attribute") ?? [];

/** Declares the last name of an address such as `var.region`, and offers it under the whole address. */
function declare(
  prefix: string[],
  name: Name,
  kind: DeclarationKind,
  node: SyntaxNode,
  walk: Walker,
  inside: () => void,
): void {
  const container = prefix.join(".");
  const exported = prefix[0] !== "local" && prefix[0] !== "data";
  const declared = walk.declare({ name, kind, node, container, exported, binds: false }, inside);
  walk.export(`${container}.${name.text}`, declared);
}

/** A use that spells only the last name of an address. */
function use(name: Name, of: Expr, walk: Walker): void {
  walk.refer(walk.make.add({ kind: "bound", name: name.text, of, index: TOP_LEVEL }), name);
}

function moduleCall(name: string, node: SyntaxNode, walk: Walker): void {
  const attributes = attributesOf(node);
  const source = attributes.find(({ first }) => first?.text === "source")?.last;
  if (!source?.startsWith('"')) return;
  const module = walk.import(source.text.slice(1, -1), source.line);
  walk.export(sourceOf(name), module);
  for (const { first: key } of attributes) {
    if (key && !META_ARGUMENTS.has(key.text)) use(key, walk.make.member(module, `var.${key.text}`), walk);
  }
}

function topBlock(node: SyntaxNode, walk: Walker): void {
  const [type, ...labels] = node.children.filter(({ type }) => /^(?:identifier|string_lit)$/.test(type));
  const [prefix, name] = [PREFIXES.get(type?.text ?? ""), labels.pop()];
  if (type?.text === "locals") {
    for (const local of attributesOf(node)) {
      if (local.first) declare(["local"], local.first, "constant", local, walk, () => walk.visit(local.last));
    }
  } else if (prefix && name) {
    const isModule = type?.text === "module";
    const address = [...prefix, ...labels.map((label) => unquoted(label).text)];
    declare(address, unquoted(name), isModule ? "module" : "variable", node, walk, () => {
      if (isModule) moduleCall(unquoted(name).text, node, walk);
      walk.visitChildren(node);
    });
  } else walk.visitChildren(node);
}

/** The grammar puts the steps of `a.b[0].c` after the variable, as its siblings. */
function stepsAfter(node: SyntaxNode): SyntaxNode[] {
  const steps: SyntaxNode[] = [];
  for (let at = node.position + 1; steps.length < 2; at++) {
    const step = node.parent?.children[at];
    if (!step || !/^(?:get_attr|index|splat)$/.test(step.type)) break;
    const name = (step.type === "splat" ? step.first?.child("get_attr") : step)?.child("identifier");
    if (name) steps.push(name);
  }
  return steps;
}

const variable: Rule = (node, walk) => {
  const root = node.text;
  const [first, second] = stepsAfter(node);
  if (!first || OWN_OBJECTS.has(root) || walk.scopes.scopeOf(root)) return;
  if (root === "data" || root === "ephemeral") {
    if (second) use(second, walk.mention(`${root}.${first.text}.${second.text}`), walk);
    return;
  }
  use(first, walk.mention(`${root}.${first.text}`), walk);
  if (root === "module" && second)
    use(second, walk.make.member(walk.mention(sourceOf(first.text)), `output.${second.text}`), walk);
};

/** The variables of a loop hide addresses that start with their names, but not in what it loops over. */
const loop: Rule = (node, walk) =>
  walk.scopes.within("block", () => {
    for (const part of node.children) {
      walk.visit(part);
      if (part.type !== "for_intro" && part.type !== "template_for_start") continue;
      for (const { text } of part.childrenOf("identifier")) walk.local(text, UNKNOWN);
    }
  });

export const terraform: GrammarRules = {
  grammar: "hcl",
  exports: "declarations",
  rules: {
    // Outside the file's own scope, nothing is exported under its bare name.
    config_file: (node, walk) => walk.scopes.within("module", () => walk.visitChildren(node)),
    block: (node, walk) =>
      node.parent?.parent?.type === "block" ? walk.visitChildren(node) : topBlock(node, walk),
    variable_expr: variable,
    ...each("for_tuple_expr for_object_expr template_for", loop),
  },
};
