/** Reads the path in a word such as `"$(dirname "$0")/lib.sh"`. */

import type { SyntaxNode } from "../../syntax/node.ts";
import {
  above,
  FILE,
  FOLDER,
  fromFolder,
  joined,
  type PathSyntax,
  type Paths,
  writtenPaths,
} from "../written-paths.ts";

/** Stands for a part that cannot be read. */
const HOLE = "\u0002";
const OWN_FILE = /^(?:0|BASH_SOURCE|BATS_TEST_FILENAME)$/;
/** They give the path that is their last argument, in another form. */
const KEEPS_PATH = /^(?:cd|pushd|realpath|g?readlink|echo)$/;
/** No file of the workspace lies there. */
const OUTSIDE = /^(?:HOME|XDG_\w+|TMPDIR|BATS_\w*TMPDIR)$/;

function expansion(node: SyntaxNode, inner: (node: SyntaxNode | undefined) => Paths): Paths {
  const variable = node.first?.field("name") ?? node.first;
  const name = variable?.text ?? "";
  if (name === "BATS_TEST_DIRNAME") return [FOLDER];
  if (OUTSIDE.test(name)) return ["/"];
  const value = OWN_FILE.test(name) ? [FILE] : inner(variable);
  const operation = node.text.slice((node.first?.to ?? 0) - node.from).replace(/\}$/, "");
  if (operation === "%/*" || operation === ":h" || operation === ":A:h") return above(value);
  if (operation === "") return value;
  if (!/^:?[-=?]/.test(operation)) return [];
  return value.length > 0 || operation.includes("?") ? value : inner(node.children[1]);
}

const SYNTAX: PathSyntax = {
  read(node, inner) {
    switch (node.type) {
      case "variable_name":
        return undefined;
      case "word":
      case "number":
      case "string_content":
        return [node.text];
      case "raw_string":
        return [node.text.slice(1, -1)];
      case "string":
      case "concatenation":
      case "command_name":
        return joined(
          node.children.map(inner).map((paths) => (paths.length > 0 ? paths : [HOLE])),
          "",
        );
      case "simple_expansion":
      case "expansion":
        return expansion(node, inner);
      // In `$(cd folder && pwd)` the first command says where.
      case "command_substitution":
      case "list":
      case "redirected_statement":
        return /\bcd\b.*\bcd\b/s.test(node.text.slice(0, 400)) ? [] : inner(node.first);
      case "command": {
        const [program = "", last] = [node.field("name")?.text, node.fields("argument").at(-1)];
        if (program === "dirname") return above(inner(last));
        return KEEPS_PATH.test(program) ? inner(last) : [];
      }
      default:
        return [];
    }
  },
  assigned: (statement) =>
    [statement, ...(statement.type === "declaration_command" ? statement.children : [])].flatMap((node) => {
      const [name, value] = [node.field("name"), node.field("value")];
      return node.type === "variable_assignment" && name && value
        ? [[name.text, value] as [string, SyntaxNode]]
        : [];
    }),
};

/**
 * The specifier of the file that a word names, if enough of it can be read. It starts with a dot if it is from the
 * script's own folder, with `$PWD` if it is from the working folder, and with `*` if it is from one that is not known.
 */
export function specifierOf(word: SyntaxNode | undefined): string | undefined {
  const [path] = writtenPaths(word, SYNTAX);
  if (path === undefined || /^[/~-]|[*?\n]/.test(path)) return undefined;
  const hole = path.lastIndexOf(HOLE);
  if (hole < 0) return path.includes(FOLDER) ? fromFolder(path) : `$PWD/${path.replace(/^\.\//, "")}`;
  const ending = path.slice(hole + 1).replace(/^(?:\/\.{1,2}(?=\/)){1,20}/, "");
  return /^\/[^/]/.test(ending) && !/\/\.{1,2}(?:\/|$)/.test(ending) ? `*${ending}` : undefined;
}
