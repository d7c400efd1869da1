import { type Declaration, type DeclarationKind, qualifiedName } from "../facts.ts";
import type { ScannerRules } from "../walk/language.ts";
import { declare, type Lexicon, tokenize } from "./tokens.ts";

export const PROTOBUF_LEXICON: Lexicon = {
  skipped: [
    ["//", "\n"],
    ["/*", "*/"],
    ['"', '"'],
    ["'", "'"],
  ],
  escapes: true,
  token: /\w+|\S/u,
};

const BLOCKS = new Map<string, DeclarationKind>([
  ["message", "type"],
  ["enum", "enum"],
  ["service", "interface"],
]);

/** Deeper messages are left out, since each spells the names of all around it. */
const MAX_NESTING = 32;

export const protobuf: ScannerRules = {
  scan(text) {
    const declarations: Declaration[] = [];
    const tokens = tokenize(text, PROTOBUF_LEXICON);
    const open: { declaration: Declaration; index: number; depth: number }[] = [];
    let statement = tokens[0];
    let inOptions = false;
    for (const [at, token] of tokens.entries()) {
      const [name, after] = [tokens[at + 1], tokens[at + 2]];
      const block = open.at(-1);
      const owner = block?.declaration.kind;
      const add = (named: typeof token, kind: DeclarationKind) => {
        const declaration = declare(declarations, named, kind, statement?.line ?? named.line, block?.index);
        if (block) declaration.container = qualifiedName(block.declaration);
        return declaration;
      };
      const isMethod = token.text === "rpc" && owner === "interface" && after?.text === "(";
      const kind = isMethod ? "method" : after?.text === "{" ? BLOCKS.get(token.text) : undefined;
      if (kind && name && token === statement && open.length < MAX_NESTING) {
        open.push({ index: declarations.length, declaration: add(name, kind), depth: token.depth });
      } else if (name?.text === "=" && !inOptions && statement?.text !== "option") {
        if (owner === "type" || owner === "enum") add(token, owner === "enum" ? "constant" : "field");
      }
      if (token.text === "[" || token.text === "]") inOptions = token.text === "[";
      if (!inOptions && ";{}".includes(token.text)) statement = name;
      if (block) block.declaration.end = token.line;
      if (token.depth === block?.depth && ";}".includes(token.text)) open.pop();
    }
    return declarations;
  },
};
