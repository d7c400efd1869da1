// Haml's blocks end by indentation, so each piece of its Ruby is lifted as a statement of its own.

import type { EmbeddingRules } from "../../walk/language.ts";
import { LiftedCode } from "./lifted.ts";
import { withoutRubyComment } from "./percent-tags.ts";

const TAG = /(?:[%.]|#(?!\{))[\w:.#-]+/y;
const SCRIPT_MARK = /[<>]{0,2}[!&]?[=~](?!=)|-/y;
/** A keyword that opens or continues a block. Only the expression after it is kept. */
const BLOCK_KEYWORD =
  /^\s*(?:if|elsif|unless|case|when|while|until|else|begin|rescue|ensure|end|for \w+ in)\b/;
const OPENS_BLOCK = /\sdo(?: ?\|([^|]{0,200})\|)?$/;
const CLOSERS: Record<string, string> = { "{": "}", "(": ")", "[": "]" };
/** A longer list of attributes, or interpolation, is taken to be unclosed. */
const MAX_BRACKETED = 2000;

export const haml: EmbeddingRules = {
  embedded(text) {
    const lifted = new LiftedCode(text);
    // The lines under a comment, or under a filter such as `:javascript`, are not Haml.
    let nested: { indent: number; opener: string } | undefined;
    for (let start = 0; start < text.length; ) {
      let end = lineEnd(text, start);
      const line = text.slice(start, end);
      const indent = line.search(/\S/);
      if (nested && indent >= 0 && indent <= nested.indent) nested = undefined;
      if (nested?.opener === ":ruby") lifted.copy(start, end);
      else if (nested && nested.opener !== "-#") liftInterpolations(text, start, end, lifted);
      else if (!nested && indent >= 0) {
        const opener = /^(?:- ?#|:\w+)/.exec(line.slice(indent))?.[0].replace(" ", "");
        if (opener) nested = { indent, opener };
        else end = liftLine(text, start + indent, lifted);
      }
      start = end + 1;
    }
    return { language: "ruby", text: lifted.finish() };
  },
};

function lineEnd(text: string, from: number): number {
  const end = text.indexOf("\n", from);
  return end < 0 ? text.length : end;
}

function after(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : at;
}

/** The offset after the bracket that closes the one at `open`. */
function afterBrackets(text: string, open: number, limit: number): number | undefined {
  const opener = text.charAt(open);
  for (let at = open, depth = 0; at < Math.min(limit, open + MAX_BRACKETED); at++) {
    if (text[at] === opener) depth++;
    else if (text[at] === CLOSERS[opener] && --depth === 0) return at + 1;
  }
  return undefined;
}

/** Returns where the line ends, with those that continue it. */
function liftLine(text: string, start: number, lifted: LiftedCode): number {
  let at = after(TAG, text, start);
  while (at > start && Object.hasOwn(CLOSERS, text.charAt(at))) {
    const end = afterBrackets(text, at, text.length);
    if (end === undefined) return lineEnd(text, at);
    // Attributes in round brackets are in the syntax of HTML.
    if (text[at] === "(") liftInterpolations(text, at, end, lifted);
    else {
      // They are a call's arguments, which may be whole hashes. A list takes those too.
      lifted.write(at, "[");
      lifted.copy(at + 1, end - 1);
      lifted.write(end - 1, "];");
    }
    at = end;
  }
  const code = at > start && text[at] === "-" ? at : after(SCRIPT_MARK, text, at);
  let end = lineEnd(text, at);
  if (code === at) {
    liftInterpolations(text, at, end, lifted);
    return end;
  }
  for (let from = code; end < text.length && text.slice(from, end).trimEnd().endsWith(","); ) {
    from = end + 1;
    end = lineEnd(text, from);
  }
  const script = withoutRubyComment(text.slice(code, end)).trimEnd();
  const keyword = BLOCK_KEYWORD.exec(script)?.[0] ?? "";
  const block = OPENS_BLOCK.exec(script);
  if (!/(?:when|rescue)$/.test(keyword))
    lifted.copy(code + keyword.length, code + Math.max(keyword.length, block?.index ?? script.length));
  // A block's parameters hide helpers of their names.
  const parameters = block?.[1]?.match(/[a-z_]\w*/g);
  if (parameters) lifted.write(code + script.length, `;${parameters.join("=")}=nil`);
  return end;
}

function liftInterpolations(text: string, start: number, end: number, lifted: LiftedCode): void {
  const part = text.slice(start, end);
  for (let open = part.indexOf("#{"); open >= 0; ) {
    const close = afterBrackets(part, open + 1, part.length);
    if (close === undefined) return;
    if (part[open - 1] !== "\\") {
      lifted.copy(start + open + 2, start + close - 1);
      lifted.write(start + close - 1, ";");
    }
    open = part.indexOf("#{", close);
  }
}
