import { words } from "../../../base/word-lists.ts";
import { UNKNOWN } from "../../code.ts";
import { NAMED_IN_CODE } from "../../facts.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import type { GrammarRules } from "../../walk/language.ts";
import type { Name } from "../../walk/recorder.ts";
import { blank } from "../../walk/rules.ts";
import type { Declared, Rule, Walker } from "../../walk/walker.ts";
import { specifierOf } from "./paths.ts";

/** They run the command that follows their options. Only the first two can run a function. */
const RUNS_FUNCTION = words("run time");
const RUNS_PROGRAM = words("exec command env sudo nohup bash sh zsh ksh dash");
const FUNCTION_NAME = /^[A-Za-z_][\w:.+-]*$/;
const BATS_CASE = /^([ \t]{0,40})(@test[ \t].{1,400}[ \t])(?=\{(?:\s|$))/gm;
const MAX_WRAPPERS = 4;

/** A variable may share the name of a function, so it is looked up with its `$`. */
const variable = ({ text, line, from }: Name): Name => ({ text: `$${text}`, line, from });

function load(specifier: string | undefined, line: number, walk: Walker): void {
  if (specifier === undefined) return;
  const script = walk.import(specifier, line, { form: NAMED_IN_CODE });
  walk.open(script);
  walk.forward(script);
}

/** A variable that a loop or `read` fills is not one from another file. */
function setsVariable(name: Name, walk: Walker): void {
  const { text: key } = variable(name);
  if (walk.scopes.scopeOf(key)) walk.name(variable(name));
  else if (walk.inFunction) walk.local(key, UNKNOWN);
}

/** Calls the first word of each command in the code that `trap` is given as a string. */
function trap(code: SyntaxNode, walk: Walker): void {
  const { text, line, from } = code;
  if (text.includes("\n")) return;
  for (const { 0: name, index } of text.matchAll(/(?<=^["']?|[;&|] {0,4})[A-Za-z_][\w:.-]*(?![\w:.=-])/g))
    walk.call(walk.name({ text: name, line, from: from + index }), []);
}

function run([program, ...rest]: readonly SyntaxNode[], walk: Walker, depth = 0, mayBeFunction = true): void {
  if (!program || depth > MAX_WRAPPERS) return;
  const { text, line } = program;
  const operands = rest.slice(
    Math.max(
      0,
      rest.findIndex((word) => !/^(?:[-!]|\w+=)/.test(word.text)),
    ),
  );
  const [first] = operands;
  if (!FUNCTION_NAME.test(text) || !mayBeFunction) {
    const specifier = text === "." ? undefined : specifierOf(program);
    // A bare word is found on the `PATH`, unless a shell is given it.
    const isPath = /[/$]/.test(text) || /\.\w+$/.test(text);
    if (specifier && isPath) walk.import(specifier, line, { kind: "path", form: NAMED_IN_CODE });
  } else walk.call(walk.name(program), []);

  if (text === "source" || text === ".") load(specifierOf(first), line, walk);
  else if (text === "load") {
    // Bats starts at the folder of the test, and adds an ending that is missing.
    const specifier = specifierOf(first)?.replace(/^\$PWD/, ".");
    load(specifier && /\.\w+$/.test(specifier) ? specifier : specifier && `${specifier}.bash`, line, walk);
  } else if (text === "trap" && first) trap(first, walk);
  else if (text === "read" || text === "mapfile") {
    for (const word of operands) if (word.type === "word") setsVariable(word, walk);
  } else if (text === "complete")
    run(rest.slice(rest.findIndex((word) => word.text === "-F") + 1 || rest.length), walk, depth + 1);
  else if (RUNS_FUNCTION.has(text) || RUNS_PROGRAM.has(text))
    run(operands, walk, depth + 1, RUNS_FUNCTION.has(text));
}

const functionDefinition: Rule = (node, walk) => {
  const [name, body] = [node.field("name"), node.field("body")];
  const inside = () => walk.function(node, () => void walk.visit(body));
  if (!name) return;
  if (walk.source.startsWith("@test", node.from)) {
    const title = walk.source
      .slice(node.from + "@test".length, body?.from)
      .trim()
      .replace(/^(["'])(.*)\1$/, "$2");
    const callee = walk.refer(walk.mention("@test"), node);
    const call = walk.call(callee, []);
    return walk.make.replace(call, { kind: "call", of: callee, items: [walk.make.string(title), inside()] });
  }
  const declared = walk.declare({ name, kind: "function", node, body }, (definition) => {
    definition.value = inside();
  });
  if (!walk.inFunction) walk.export(name.text, declared);
};

function declareVariable(declared: Declared, walk: Walker, visitValue: () => void): void {
  const { text: key } = variable(declared.name);
  const value = walk.declare({ ...declared, binds: false }, visitValue);
  walk.alias(key, value);
  walk.export(key, value);
}

/** The first assignment outside a function declares a variable. Any other is a use of it. */
const assign: Rule = (node, walk) => {
  const written = node.type === "variable_name" ? node : node.field("name");
  const name = written?.field("name") ?? written;
  const holder = node.parent?.type === "declaration_command" ? node.parent : node;
  const visitValue = () => void walk.visitAll([...(written?.fields("index") ?? []), ...node.fields("value")]);
  // What stands before a command is set for that command alone.
  if (!name || node.parent?.type === "command") return visitValue();
  const { text: key } = variable(name);
  const options = holder
    .childrenOf("word")
    .slice(0, 4)
    .map(({ text }) => text)
    .join("");
  const isLocal =
    holder.has("local") || ((holder.has("declare") || holder.has("typeset")) && !options.includes("g"));
  if (walk.inFunction && isLocal) {
    visitValue();
    walk.local(key, UNKNOWN);
  } else if (walk.inFunction || walk.scopes.scopeOf(key) || name === node) {
    walk.name(variable(name));
    visitValue();
  } else {
    const kind = holder.has("readonly") || options.includes("r") ? "constant" : "variable";
    declareVariable({ name, kind, node }, walk, visitValue);
  }
};

/** Bats writes a case as `@test "title" {`, which becomes the head of a function. */
const prepare = (text: string) =>
  text.replace(BATS_CASE, (_, indent: string, head: string) => `${indent}t()${blank(head.slice(3))}`);

/** The grammar fails on many substrings and replacements, as in `${a:$b:1}`. Only the variable's name matters there. */
const repair = (text: string) =>
  prepare(text)
    .replace(/(?<=\$\{\w{1,80})(?::(?![-=?])|\/)(?:[^{}`()\n]|\$\{\w{1,80}\}){1,200}(?=\})/g, (operation) =>
      "#".padEnd(operation.length, "_"),
    )
    .replace(/\\[$`]/g, "__")
    .replaceAll("<<<", "<  ");

export const shell: GrammarRules = {
  grammar: "bash",
  exports: "explicit",
  prepare,
  repair,
  rules: {
    function_definition: functionDefinition,
    command(node, walk) {
      const name = node.field("name");
      if (name) run([name, ...node.fields("argument")], walk);
      walk.visitChildren(node);
    },
    variable_assignment: assign,
    // The operator `:=` gives a variable its default.
    expansion(node, walk) {
      const [name, ...rest] = node.children;
      if (
        name?.type !== "variable_name" ||
        !node.has(":=") ||
        walk.inFunction ||
        walk.scopes.scopeOf(variable(name).text)
      )
        return walk.visitChildren(node);
      declareVariable({ name, kind: "variable", node }, walk, () => walk.visitAll(rest));
    },
    declaration_command(node, walk) {
      const namesFunctions = /^-\w*f/i.test(node.child("word")?.text ?? "");
      for (const child of node.children) {
        if (child.type !== "variable_name") walk.visit(child);
        else if (namesFunctions) walk.name(child);
        else assign(child, walk);
      }
    },
    variable_name(node, walk) {
      if (node.role === "variable") setsVariable(node, walk);
      else if (!/^\d/.test(node.text)) walk.name(variable(node));
    },
  },
};
