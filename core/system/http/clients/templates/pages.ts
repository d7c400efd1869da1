import { roleOf } from "../../../../base/file-role.ts";
import { defineDerived, jsonCodec } from "../../../../store/derived.ts";
import { type Engine, HOLES } from "./holes.ts";
import { Markup } from "./markup.ts";
import type { Code, Page } from "./types.ts";
import { usesIn } from "./uses.ts";

const ENDINGS: [Engine, RegExp][] = [
  ["erb", /\.erb$/],
  ["ejs", /\.ejs$/],
  ["blade", /\.blade\.php$/],
  ["razor", /\.(?:cshtml|razor)$/],
  ["braces", /\.(?:html?|twig|jinja2?|j2|djhtml|gohtml|tmpl|tpl|njk|hbs|mustache|liquid)$/],
];
export const PAGE_PATH = new RegExp(ENDINGS.map(([, { source }]) => source).join("|"));
/** A larger page was generated. */
const MAX_SIZE = 200_000;
const ASSIGNMENT = /\b(\w{1,80}) = [^;\n]{1,400}/g;
const MAY_NAME_ROUTE = /url|path|route|form_start/i;

export const engineOf = (path: string) => ENDINGS.find(([, ending]) => ending.test(path))?.[0] ?? "braces";

/** Kept apart from the endpoints, so that no template is read again when only code has changed. */
export const PAGES = defineDerived<Page[]>({
  name: "pages",
  codec: jsonCodec(),
  needsNoParsing: true,
  async build(snapshot) {
    const pages: Page[] = [];
    for (const file of snapshot.filesMatching(PAGE_PATH)) {
      const { path } = file;
      if (/^(?:test|vendored|docs)$/.test(roleOf(path)) || snapshot.contentOf(file).size > MAX_SIZE) continue;
      const [text = "", engine] = [await snapshot.read(file), engineOf(path)];
      const markup = new Markup(text, HOLES[engine](text));
      const uses = usesIn(markup);
      const others = engine === "braces" ? otherTags(markup) : assignments(markup, text);
      const hasHostCode = engine !== "braces" && markup.holes.length > 0;
      if (hasHostCode || uses.length + others.length > 0) pages.push({ path, uses, others });
    }
    return pages;
  },
});

function otherTags(markup: Markup): Code[] {
  return markup.holes
    .filter((it) => it.kind !== "comment" && !markup.taken.has(it) && MAY_NAME_ROUTE.test(it.code))
    .map((hole) => markup.codeOf(hole));
}

/** Facts do not keep the names of local variables. */
function assignments({ taken, lineAt }: Markup, text: string): Code[] {
  const printed = new Set(Array.from(taken, ({ code }) => code.replace(/^\$/, "")));
  return Array.from(printed.size > 0 ? text.matchAll(ASSIGNMENT) : [])
    .filter(([, name = ""]) => printed.has(name))
    .map(({ 0: code, index }) => ({ code, line: lineAt(index), last: lineAt(index) }));
}
