import type { Declaration, DeclarationKind } from "../facts.ts";
import type { ScannerRules } from "../walk/language.ts";
import { declare, type Lexicon, type Token, tokenize } from "./tokens.ts";

const WORD_OR_SIGN = /[\p{L}_][\p{L}\d_]*|\S/u;

/** A language of `keyword Name { members }` blocks. */
function blocks(
  lexicon: Lexicon,
  kinds: Record<string, DeclarationKind>,
  startsMember: (before: Token, token: Token, after: Token | undefined, kind: DeclarationKind) => boolean,
): ScannerRules {
  return {
    scan(text) {
      const declarations: Declaration[] = [];
      const tokens = tokenize(text, lexicon);
      let block: { declaration: Declaration; index: number } | undefined;
      let inBraces = false;
      for (const [at, token] of tokens.entries()) {
        const before = tokens[at - 1];
        const after = tokens[at + 1];
        const kind = token.depth === 0 && Object.hasOwn(kinds, token.text) ? kinds[token.text] : undefined;
        if (kind && after && isWord(after) && after.line === token.line) {
          block = { index: declarations.length, declaration: declare(declarations, after, kind, token.line) };
        } else if (block && before) {
          const owner = block.declaration.kind;
          if (token.depth === 0) inBraces = token.text === "{";
          const hasMembers = inBraces && owner !== "function";
          if (hasMembers && token.depth === 1 && isWord(token) && startsMember(before, token, after, owner)) {
            declare(declarations, token, owner === "enum" ? "constant" : "field", token.line, block.index);
          }
          if (token.depth > 0 || !isWord(token) || "|=&".includes(before.text))
            block.declaration.end = token.line;
          if (token.depth === 0 && token.text === "}") block = undefined;
        }
      }
      return declarations;
    },
  };
}

const isWord = ({ text }: Token) => /^[\p{L}_]/u.test(text);

const prismaBlocks = blocks(
  {
    skipped: [
      ["//", "\n"],
      ["/*", "*/"],
      ['"', '"'],
    ],
    escapes: true,
    token: WORD_OR_SIGN,
  },
  { model: "model", view: "model", type: "type", enum: "enum" },
  (before, token) => before.line < token.line || before.text === "{",
);

export const prisma: ScannerRules = {
  ...prismaBlocks,
  mentions(text, declarations) {
    const lines = text.split("\n");
    return declarations
      .filter(({ kind }) => kind === "model")
      .map(({ name, line, end }) => {
        const mapped = /^[ \t]*@@map\((?:name: ?)?"([^"\n]+)"/m.exec(lines.slice(line, end).join("\n"));
        return { kind: "defines", name: mapped?.[1] ?? name, line };
      });
  },
};

export const GRAPHQL_LEXICON: Lexicon = {
  skipped: [
    ["#", "\n"],
    ['"""', '"""'],
    ['"', '"'],
  ],
  escapes: true,
  token: WORD_OR_SIGN,
};

export const graphql = blocks(
  GRAPHQL_LEXICON,
  {
    type: "type",
    input: "type",
    union: "type",
    scalar: "type",
    interface: "interface",
    enum: "enum",
    query: "function",
    mutation: "function",
    subscription: "function",
    fragment: "function",
  },
  (before, _, after, kind) =>
    before.text !== "@" && (kind === "enum" || after?.text === ":" || after?.text === "("),
);
