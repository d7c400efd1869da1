import type { ParsedLanguage } from "../../../base/languages.ts";
import type { EmbeddingRules } from "../../walk/language.ts";
import { LiftedCode } from "./lifted.ts";

/** An engine whose code stands between `<%` and `%>`. */
interface Engine {
  language: ParsedLanguage;
  /** The marks after `<%` and before `%>` that only say how to escape output and trim space. */
  marks: string;
  /** A string, which is skipped, or the start of a comment that runs to the end of the line. */
  commentOrString: RegExp;
  /** Code that the next tag carries on, so that no semicolon may follow it. */
  unfinished: RegExp;
  /** A tag that is not in the host's syntax, with the name of the template that it includes. */
  directive?: RegExp;
}

function lifter(engine: Engine): EmbeddingRules {
  return {
    embedded(text) {
      const lifted = new LiftedCode(text);
      for (let open = text.indexOf("<%"); open >= 0; ) {
        // `<%%` writes a tag as text.
        const close = text[open + 2] === "%" ? open + 1 : text.indexOf("%>", open + 2);
        if (close < 0) break;
        if (!"%#".includes(text.charAt(open + 2))) liftTag(engine, text, open, close, lifted);
        open = text.indexOf("<%", close + 2);
      }
      return { language: engine.language, text: lifted.finish() };
    },
  };
}

function liftTag(engine: Engine, text: string, open: number, close: number, lifted: LiftedCode): void {
  let start = open + 2;
  while (start < Math.min(close, open + 4) && engine.marks.includes(text.charAt(start))) start++;
  const end = close > start && engine.marks.includes(text.charAt(close - 1)) ? close - 1 : close;
  const code = withoutLastComment(engine, text.slice(start, end)).trimEnd();
  const included = engine.directive?.exec(code.trimStart())?.[1];
  if (included) {
    lifted.write(start, `;include("${included}");`);
    return;
  }
  if (engine.language === "javascript" && /[=-]/.test(text.charAt(open + 2))) lifted.write(open, ";");
  lifted.copy(start, start + code.length);
  if (!engine.unfinished.test(code.slice(-1))) lifted.write(close, ";");
}

/** A comment ends with its tag, but in the lifted code it would hide the tags that follow on its line. */
function withoutLastComment({ commentOrString }: Engine, code: string): string {
  const lastLine = code.lastIndexOf("\n") + 1;
  for (const { 1: comment, index } of code.slice(lastLine).matchAll(commentOrString))
    if (comment) return code.slice(0, lastLine + index);
  return code;
}

const ERB: Engine = {
  language: "ruby",
  marks: "=-",
  commentOrString: /"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?|(?<!\S)(#)(?!\{)/g,
  unfinished: /^$|[(,]/,
};

export const erb = lifter(ERB);
export const withoutRubyComment = (code: string) => withoutLastComment(ERB, code);

export const ejs = lifter({
  language: "javascript",
  marks: "=-_",
  commentOrString: /"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?|`[^`]*`?|(?<![\\:])(\/\/)/g,
  unfinished: /^$|[{}(,]/,
  directive: /^include +([\w./-]{1,200})$/,
});
