import { printParseErrorCode, visit } from "jsonc-parser";
import { messageOf, RepociteError } from "../base/errors.ts";
import { printable } from "../base/printable.ts";

export function parseJson(source: string): unknown {
  try {
    return JSON.parse(source);
  } catch (error) {
    const fault = source.trim() === "" ? "it is empty" : (firstFault(source) ?? messageOf(error));
    throw new RepociteError("usage", `The input is not one JSON document: ${fault}.`);
  }
}

/** Each engine words its errors differently, and not all give a position. */
function firstFault(source: string): string | undefined {
  let fault: string | undefined;
  try {
    visit(
      source,
      {
        onError(code, _offset, _length, line, column) {
          const what = printParseErrorCode(code).replace(/\B[A-Z]/g, " $&");
          fault = `${what.toLowerCase()} at line ${line + 1}, column ${column + 1}`;
          throw new SyntaxError(fault);
        },
      },
      { disallowComments: true },
    );
  } catch {
    // Stopped at the first fault, or by nesting too deep for this parser.
  }
  return fault;
}

export interface Rewritten {
  /** Without spacing or needless escapes. Numbers and keys stay as and where they are. */
  minified: string;
  /** The same, with each string exactly as `JSON.stringify` writes it. */
  canonical: string;
  depth: number;
}

/** Works on the text of valid JSON, so that no number passes through floating point. */
export function rewriteJson(source: string): Rewritten {
  const pieces: string[] = [];
  let copied = 0;
  let depth = 0;
  let deepest = 0;
  const replace = (from: number, to: number, replacement: string) => {
    if (from > copied || replacement) pieces.push(source.slice(copied, from) + replacement);
    copied = to;
  };

  for (let at = 0; at < source.length; at++) {
    const char = source.charAt(at);
    if (char <= " ") replace(at, at + 1, "");
    else if (char === "[" || char === "{") deepest = Math.max(deepest, ++depth);
    else if (char === "]" || char === "}") depth--;
    else if (char === '"') {
      const start = at;
      let hasEscape = false;
      for (at++; source[at] !== '"'; at++) {
        if (source[at] !== "\\") continue;
        hasEscape = true;
        at++;
      }
      if (hasEscape) replace(start, at + 1, JSON.stringify(JSON.parse(source.slice(start, at + 1))));
    }
  }
  const canonical = pieces.join("") + source.slice(copied);
  return { minified: printable(canonical), canonical, depth: deepest };
}
