// One row for each engine: where it is in use, which calls render its templates, and which tags take in others.

import type { Language } from "../../../base/languages.ts";
import type { FileFilter } from "../../reading/likely-files.ts";
import { TEMPLATE_FILES } from "./files.ts";
import type { Syntax } from "./tags.ts";

export interface Engine {
  syntax: Syntax;
  filters: FileFilter[];
  /** By the name of a call, the positions at which it may take a template's name. The data comes next. */
  renders: Record<string, number[]>;
  /** Calls that read a file. They count in a source file that mentions one of `compiles`. */
  reads: string[];
  compiles: string[];
  /** The endings of the files that a name may mean, and those that the engine adds to a name. */
  files: RegExp;
  addedEndings: string[];
  /** A string that names a template is looked for in the source files with a word of each list. */
  words: string[][];
  /** The tags and functions that name another template. */
  includes: RegExp;
}

const TEXTS: Language[] = ["html", "template", "text", "xml", "markdown", "unknown"];
const JVM = TEMPLATE_FILES.thymeleaf.hosts;
const words = (text: string) => text.split(" ");
const at = (positions: number[], names: string) =>
  Object.fromEntries(words(names).map((it) => [it, positions]));

export const ENGINES: readonly Engine[] = [
  {
    syntax: "jinja",
    filters: [
      { languages: ["python"], imports: ["jinja2"], signs: words("render_template Jinja2Templates") },
      {
        languages: TEXTS,
        path: TEMPLATE_FILES.jinja.path,
        needs: {
          languages: ["python"],
          signs: words("render render_to_string TemplateResponse get_template as_view Library TemplateView"),
          imports: words("django.views.generic django.views django.contrib"),
        },
      },
    ],
    renders: {
      ...at([1, 0], "render TemplateResponse"),
      ...at([0], "render_to_string render_to_response SimpleTemplateResponse get_template select_template"),
      ...at(
        [0],
        "render_template stream_template get_or_select_template get_template_attribute inclusion_tag",
      ),
    },
    reads: words("open read_text"),
    compiles: words("Template from_string render_template_string"),
    files:
      /\.(?:jinja2?|j2|djhtml|x?html?|txt|xml|md|json|js|css|svg|ics|eml|tex|csv|rst|ya?ml|tpl|tmpl|mjml)$/,
    addedEndings: [],
    words: [words("html txt xml jinja jinja2 j2"), words("template render")],
    includes: /^(?:extends|include|import|from)$/,
  },
  {
    syntax: "twig",
    filters: [{ languages: ["template"], path: TEMPLATE_FILES.twig.path }],
    renders: {
      ...at(
        [0],
        "renderView renderForm renderBlock renderBlockView display stream Template htmlTemplate textTemplate",
      ),
      ...at([0, 1], "render"),
    },
    reads: [],
    compiles: [],
    files: /\.twig$/,
    addedEndings: [".twig", ".html.twig"],
    words: [["twig"]],
    includes: /^(?:extends|include|import|from|embed|use|source|form_theme|block)$/,
  },
  {
    syntax: "go",
    filters: [
      {
        languages: TEXTS,
        path: TEMPLATE_FILES.go.path,
        needs: {
          languages: ["go"],
          imports: words("html/template text/template"),
          signs: words("LoadHTMLGlob LoadHTMLFiles LoadHTMLFS Views"),
        },
      },
    ],
    renders: {
      ...at([1], "ExecuteTemplate HTML"),
      ...at([1, 0, 2], "Render"),
      ...at([0], "Lookup"),
      // These take any number of files, and `Execute` runs the template that is picked from a map.
      ...at([], "ParseFiles ParseFS Execute"),
    },
    reads: ["ReadFile"],
    compiles: ["Parse"],
    files: /\.(?:gohtml|gotmpl|tmpl|tpl|html?|txt|xml|md)$/,
    addedEndings: words(".html .tmpl .gohtml"),
    words: [words("html tmpl gohtml tpl gotmpl"), words("template render")],
    includes: /^(?:template|block)$/,
  },
  {
    syntax: "thymeleaf",
    filters: [
      {
        languages: ["html"],
        path: /\/(?:templates|WEB-INF)\/.{1,300}\.html$/,
        needs: { languages: JVM, signs: words("Controller ModelAndView addViewController") },
      },
      { languages: JVM, signs: words("TemplateEngine SpringTemplateEngine ITemplateEngine") },
    ],
    renders: at([0], "ModelAndView setViewName process ThymeleafContent"),
    reads: [],
    compiles: [],
    files: /\.(?:html|txt)$/,
    addedEndings: [".html", ".txt"],
    words: [],
    includes: /^(?:th|layout):(?:replace|insert|include|decorate|decorator|substituteby)$/,
  },
];
