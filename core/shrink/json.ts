import { decode, encode } from "@toon-format/toon";
import type { CheapestJson } from "../api/shrink.ts";
import { printable } from "../base/printable.ts";
import type { CountTokens } from "../context/tokens.ts";
import { parseJson, rewriteJson } from "./json-text.ts";
import { countLongText } from "./long-text.ts";

/** TOON indents each level, so its size grows with the square of the depth. */
const DEEPEST_TOON = 32;

/** The form of a JSON document that costs the fewest tokens. A tie goes to the form nearest the original. */
export function cheapestJson(input: string, countTokens: CountTokens): CheapestJson {
  const source = input.replace(/^\ufeff/, "");
  const value = parseJson(source);
  // Once it has parsed, a carriage return can only be spacing, and other controls can only be inside strings.
  const original = printable(source.replace(/\r\n?/g, "\n"));
  const { minified, canonical, depth } = rewriteJson(original);

  const originalTokens = countLongText(original, countTokens);
  let best: CheapestJson = { format: "original", text: original, tokens: originalTokens, originalTokens };
  const others = [
    ["minified", minified],
    ["toon", depth > 0 && depth <= DEEPEST_TOON ? exactToon(value, canonical) : undefined],
  ] as const;
  for (const [format, text] of others) {
    if (!text || text === original) continue;
    const tokens = countLongText(text, countTokens);
    if (tokens < best.tokens) best = { format, text, tokens, originalTokens };
  }
  return best;
}

/**
 * The check is against the source's text, not its parsed value. Parsing has by then rounded large numbers,
 * turned `1.0` into `1`, dropped repeated keys and sorted numeric ones.
 */
function exactToon(value: unknown, canonical: string): string | undefined {
  if (JSON.stringify(value) !== canonical) return undefined;
  try {
    const toon = encode(value);
    const survivesPrinting = toon.isWellFormed() && printable(toon) === toon;
    return survivesPrinting && JSON.stringify(decode(toon)) === canonical ? toon : undefined;
  } catch {
    return undefined;
  }
}
