import { blank } from "../../walk/rules.ts";
import { flattenConditionals } from "../conditionals.ts";
import { eraseMacros } from "./macros.ts";

/** Macros that take arguments where no call may stand: in a condition, or among template parameters. */
function blankMacroCalls(text: string): string {
  const balanced = "\\((?:[^()]|\\((?:[^()]|\\([^()]{0,99}\\)){0,200}\\)){0,400}\\)";
  const call = `[A-Z][A-Z0-9]{0,30}_[A-Z0-9_]{1,60}${balanced}`;
  return text
    .replace(/(?<=^[ \t]{0,20}#[ \t]{0,20}(?:el)?if )(?:.*\\\n)*.*/gm, (condition) =>
      /[<:"]/.test(condition) ? `1${blank(condition.slice(1))}` : condition,
    )
    .replace(new RegExp(`,\\s{1,40}${call}(?=>\\n)`, "g"), blank);
}

export function repair(text: string): string {
  return eraseMacros(blankMacroCalls(flattenConditionals(text)));
}
