import { type Expr, TOP_LEVEL, UNKNOWN, WHOLE_MODULE } from "../../code.ts";
import { NAMED_IN_CODE } from "../../facts.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import type { Rule, Rules, Walker } from "../../walk/walker.ts";
import { readTemplate } from "./globs.ts";
import { literalText, nameOf, spelling } from "./literals.ts";

/** With one of these a bundler gives a file's address or text, or a class that starts it, and not its exports. */
const AS_PATH = /[?&](?:worker|sharedworker|url|raw)(?:&|$)/;

/** `require(x)` or `import(x)`. */
export function loadModule(call: SyntaxNode, form: "require" | "", walk: Walker): Expr {
  const argument = call.field("arguments")?.first;
  const specifier = literalText(argument);
  if (specifier === undefined) {
    walk.visit(argument);
    if (!readTemplate(argument, call.line, walk)) walk.import("", call.line, { kind: "computed", form });
    return UNKNOWN;
  }
  if (AS_PATH.test(specifier)) return walk.import(specifier, call.line, { kind: "path", form });
  if (call.parent?.type === "expression_statement")
    return walk.import(specifier, call.line, { kind: "side-effect", form });
  return walk.import(specifier, call.line, { kind: form === "require" ? "import" : "dynamic", form });
}

/** The export that assigning to `module.exports`, `module.exports.x` or `exports.x` makes. */
export function commonJsExport(target: SyntaxNode): string | undefined {
  if (target.type !== "member_expression") return undefined;
  if (!target.startsWith("module.exports") && !target.startsWith("exports.")) return undefined;
  if (target.text === "module.exports") return WHOLE_MODULE;
  const object = target.field("object")?.text;
  return object === "exports" || object === "module.exports" ? target.field("property")?.text : undefined;
}

const importStatement: Rule = (node, walk) => {
  const required = node.child("import_require_clause");
  const specifier = literalText((required ?? node).field("source"));
  if (specifier === undefined) return;
  if (required?.first)
    return walk.alias(required.first.text, walk.import(specifier, node.line, { form: "require" }));
  const clause = node.child("import_clause");
  const kind = AS_PATH.test(specifier) ? "path" : clause ? "import" : "side-effect";
  const module = walk.import(specifier, node.line, { kind });
  for (const part of clause?.children ?? []) {
    if (part.type === "identifier")
      walk.alias(part.text, walk.naming("import", part, walk.take(module, "default")));
    else if (part.type === "namespace_import") walk.alias(part.first?.text ?? "", module);
    for (const item of part.childrenOf("import_specifier")) {
      const name = nameOf(item.field("name") ?? item);
      const value = walk.naming("import", name, walk.take(module, name.text));
      walk.alias((item.field("alias") ?? name).text, walk.naming("import", item.field("alias"), value));
    }
  }
};

const exportStatement: Rule = (node, walk) => {
  const atTop = walk.scopes.current.kind === "file";
  const specifier = literalText(node.field("source"));
  const module =
    specifier === undefined ? undefined : walk.import(specifier, node.line, { kind: "reexport" });
  const clause = node.child("export_clause");
  for (const item of clause?.children ?? []) {
    const name = spelling(item.field("name") ?? item);
    const value = module === undefined ? walk.scopes.read(name, TOP_LEVEL) : walk.take(module, name);
    for (const written of item.children) walk.naming("export", nameOf(written), value);
    if (atTop) walk.export(spelling(item.field("alias") ?? item.field("name") ?? item), value);
  }
  if (clause) return;
  if (module !== undefined) {
    const namespace = node.child("namespace_export");
    return namespace
      ? walk.export(namespace.first ? spelling(namespace.first) : "default", module)
      : walk.forward(module);
  }
  // A declaration exports itself, since it alone knows the names it binds.
  const declaration = node.field("declaration");
  if (declaration) return walk.visit(declaration);
  if (node.has("namespace")) return;
  const value = walk.visit(node.field("value") ?? node.last);
  if (atTop) walk.export(node.has("=") ? WHOLE_MODULE : "default", value);
};

/** The `export` or `declare` statement around a declaration, or else the declaration itself. */
export function statementOf(node: SyntaxNode): SyntaxNode {
  const { parent } = node;
  const wraps = parent?.type === "export_statement" || parent?.type === "ambient_declaration";
  return wraps ? statementOf(parent) : node;
}

/** Exports a declaration if its statement says so. */
export function exportIfMarked(statement: SyntaxNode, name: string, value: Expr, walk: Walker): void {
  if (statement.type !== "export_statement" || walk.scopes.current.kind !== "file") return;
  walk.export(statement.has("default") ? "default" : name, value);
}

/** A template's tag is lifted as a statement of one name. If nothing binds that, a framework may import it. */
const program: Rule = (node, walk) => {
  walk.visitChildren(node);
  const seen = new Set<string>();
  for (const { first } of node.childrenOf("expression_statement")) {
    if (first?.type !== "identifier" || !/^[A-Z]/.test(first.text)) continue;
    if (!walk.scopes.scopeOf(first.text) && !seen.has(first.text))
      walk.import(first.text, first.line, { form: NAMED_IN_CODE });
    seen.add(first.text);
  }
};

export const moduleRules: Rules = {
  program,
  import_statement: importStatement,
  export_statement: exportStatement,
};
