import type { ParsedLanguage } from "../../../base/languages.ts";
import type { EmbeddingRules } from "../../walk/language.ts";
import { blank } from "../../walk/rules.ts";
import { templateUses } from "./component-markup.ts";

/** Quotes are followed, because an attribute such as `generic="T extends A<B>"` may hold a `>`. */
function endOfTag(text: string, from: number): number {
  let quote = "";
  for (let at = from; at < text.length; at++) {
    const character = text.charAt(at);
    if (quote) quote = character === quote ? "" : quote;
    else if (character === '"' || character === "'") quote = character;
    else if (character === ">") return at + 1;
  }
  return text.length;
}

/** A Vue or Svelte component is its `<script>` blocks, left on their lines, and the names that its template uses. */
export const component: EmbeddingRules = {
  embedded(text) {
    let language: ParsedLanguage = "javascript";
    let code = "";
    let read = 0;
    const opening = /<!--|<script(?=[\s>])/g;
    for (let match = opening.exec(text); match; match = opening.exec(text)) {
      const isComment = match[0] === "<!--";
      const start = isComment ? match.index : endOfTag(text, match.index);
      const tag = text.slice(match.index, start);
      if (tag.endsWith("/>")) continue;
      const found = text.indexOf(isComment ? "-->" : "</script", start);
      const end = found < 0 ? text.length : found;
      opening.lastIndex = end;
      if (isComment || /\btype=["']?[\w/+]{0,40}json/.test(tag)) continue;
      if (/\blang=["']?[tj]sx/.test(tag)) language = "tsx";
      else if (/\blang=["']?(?:ts|typescript)/.test(tag) && language !== "tsx") language = "typescript";
      code += templateUses(text.slice(read, start)) + text.slice(start, end);
      read = end;
    }
    return { language, text: code + templateUses(text.slice(read)) };
  },
};

const FRONTMATTER = /^(\s*---)([\s\S]*?\n)---/;

/** An Astro component starts with TypeScript between two rules. The rest is as in the others. */
export const astro: EmbeddingRules = {
  embedded(text) {
    const [whole = "", opening = "", code = ""] = FRONTMATTER.exec(text) ?? [];
    const frontmatter = whole && `${blank(opening)}${code};  `;
    return { language: "typescript", text: frontmatter + component.embedded(text.slice(whole.length)).text };
  },
};
