import { blank } from "../../walk/rules.ts";
import { flattenConditionals } from "../conditionals.ts";

/** Rewrites what is newer than the grammar, or trips it. */
export function repair(text: string): string {
  return (
    flattenConditionals(text)
      .replace(/\bref(?= partial struct\b)/g, blank)
      // An assignment through `?.` becomes a plain one.
      .replace(/\?(?=(?:\.\w{1,60}){1,4} (?:[-+|&]|\?\?)?= )/g, blank)
  );
}
