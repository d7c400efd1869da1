/** Files that code starts or locates by their path: workers, child processes and the like. */

import type { SyntaxNode } from "../../syntax/node.ts";
import type { Walker } from "../../walk/walker.ts";
import { argumentsOf } from "../common.ts";
import { above, FILE, FOLDER, fromFolder, joined, type PathSyntax, writtenPaths } from "../written-paths.ts";
import { readTemplate } from "./globs.ts";
import { literalText, optionOf } from "./literals.ts";

const WORKERS = /^(?:Worker|SharedWorker|Workbox)$/;
/** These take the path as an option. */
const POOLS = /^(?:Piscina|Tinypool)$/;
const STARTS =
  /^(?:fork|execaNode|importScripts|addModule|register|resolve|spawn|spawnSync|execFile|execFileSync)$/;
const RUNS_PROGRAM = /^(?:spawn|execFile)/;
const SAME_PATH = /^(?:fileURLToPath|pathToFileURL|normalize|String)$/;
const WRAPPERS = /^(?:parenthesized|as|non_null|satisfies)_expression$/;
const SCRIPT = /\.[cm]?[jt]sx?$/;
const OWN_PLACE = new Map(
  Object.entries({
    __dirname: FOLDER,
    __filename: FILE,
    "import.meta.dirname": FOLDER,
    "import.meta.filename": FILE,
    "import.meta.url": FILE,
  }),
);

const calleeOf = (call: SyntaxNode) => call.field("function") ?? call.field("constructor");
const lastName = (node: SyntaxNode | undefined) =>
  (node?.type === "member_expression" ? node.last : node?.type === "identifier" ? node : undefined)?.text ??
  "";
const isResolver = (callee: SyntaxNode | undefined) =>
  /^(?:_?require|import\.meta)\.resolve$/.test(callee?.text ?? "");

const syntax: PathSyntax = {
  read(node, inner) {
    if (WRAPPERS.test(node.type)) return inner(node.first);
    const own = OWN_PLACE.get(node.text);
    if (own) return [own];
    switch (node.type) {
      case "identifier":
      case "shorthand_property_identifier":
        return undefined;
      case "string":
      case "template_string":
        return joined(
          node.children.map((part) =>
            part.type === "template_substitution" ? inner(part.first) : [part.text],
          ),
          "",
        );
      case "ternary_expression":
        return node.children.slice(1).flatMap(inner);
      case "binary_expression":
        return node.has("+") ? joined(node.children.map(inner), "") : node.children.flatMap(inner);
      case "member_expression":
        return /^(?:href|pathname)$/.test(lastName(node)) ? inner(node.first) : [];
      case "new_expression":
      case "call_expression": {
        const callee = calleeOf(node);
        const name = lastName(callee);
        const given = argumentsOf(node);
        if (isResolver(callee))
          return joined([[FOLDER], inner(given[0]).filter((it) => it.startsWith("."))], "/");
        if (name === "URL") {
          const base = above(inner(given[1]));
          return inner(given[0]).flatMap((path) =>
            path.startsWith("/") ? path : joined([base, [path]], "/"),
          );
        }
        if (name === "join" || name === "resolve") return joined(given.map(inner), "/");
        if (name === "dirname") return above(inner(given[0]));
        if (name === "toString") return inner(callee?.first);
        if (name === "cwd") return ["."];
        return SAME_PATH.test(name) ? inner(given[0]) : [];
      }
      default:
        return [];
    }
  },

  assigned(statement) {
    const list = statement.type === "export_statement" ? statement.field("declaration") : statement;
    return (list?.childrenOf("variable_declarator") ?? []).flatMap((declarator): [string, SyntaxNode][] => {
      const [name, value] = [declarator.field("name"), declarator.field("value")];
      return name?.type === "identifier" && value ? [[name.text, value]] : [];
    });
  },
};

/** The argument that names the script which a call or `new` starts. */
function scriptOf(call: SyntaxNode, name: string): SyntaxNode | undefined {
  const given = argumentsOf(call);
  const [first, second] = given;
  if (POOLS.test(name)) return optionOf(first, "filename");
  if (name === "register") return /serviceWorker$/.test(lastName(calleeOf(call)?.first)) ? first : undefined;
  if (!RUNS_PROGRAM.test(name)) return name === "resolve" ? undefined : first;
  const isNode = first?.text === "process.execPath" || literalText(first) === "node";
  return isNode ? second?.children.find((it) => !literalText(it)?.startsWith("-")) : undefined;
}

/**
 * Records the file that a call or `new` starts or locates. With the form "url" it may be any asset or a folder, and
 * with "assumed" its path starts at the page or the working folder, which only the running program knows.
 */
export function readStarted(call: SyntaxNode, walk: Walker): void {
  const callee = calleeOf(call);
  const name = lastName(callee);
  const isNew = call.type === "new_expression";
  if (!(isNew ? name === "URL" || WORKERS.test(name) || POOLS.test(name) : STARTS.test(name))) return;
  const add = (specifier: string | undefined, form: string) =>
    specifier && walk.import(specifier, call.line, { kind: "path", form });
  if (isResolver(callee)) {
    add(literalText(argumentsOf(call)[0]), callee?.startsWith("import") ? "" : "require");
    return;
  }
  const paths = writtenPaths(name === "URL" ? call : scriptOf(call, name), syntax);
  const [first, base] = argumentsOf(call);
  const isTemplate = paths.length === 0 && name === "URL" && base?.text === "import.meta.url";
  if (isTemplate && SCRIPT.test(first?.text.slice(0, -1) ?? "")) readTemplate(first, call.line, walk);
  for (const path of paths) {
    if (name === "URL") add(fromFolder(path), "url");
    else if (path.startsWith(FOLDER)) add(fromFolder(path), "");
    else if (SCRIPT.test(path) && !path.includes("//")) add(path, "assumed");
  }
}
