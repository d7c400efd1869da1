import { isParsed, type Language, type ParsedLanguage } from "../../base/languages.ts";

/** What a language changes about the meaning of a name in its text. */
interface NameRules {
  /** The marks that it lets into a name. */
  marks?: "$ anywhere" | "$ for variables" | "@ ? !";
  /** Code may add methods to the language's own classes. */
  extendsBuiltIns?: true;
  /** An attribute is read by calling a method. */
  readsByCall?: true;
  /** An import's path ends in the item that it takes. */
  importsItems?: true;
  /** A string at the start of a body is a comment. */
  hasDocstrings?: true;
  /** All that lies outside `<script>` is a template. */
  hasMarkup?: true;
}

const RULES: Record<ParsedLanguage, NameRules> = {
  typescript: { marks: "$ anywhere" },
  tsx: { marks: "$ anywhere" },
  javascript: { marks: "$ anywhere" },
  vue: { marks: "$ anywhere", hasMarkup: true },
  // Here `$count` reads the store `count`.
  svelte: { hasMarkup: true },
  astro: { marks: "$ anywhere", hasMarkup: true },
  css: {},
  notebook: {},
  python: { hasDocstrings: true },
  go: {},
  dart: {},
  elixir: { marks: "@ ? !", hasDocstrings: true },
  lua: {},
  terraform: {},
  rust: { importsItems: true },
  java: {},
  kotlin: {},
  scala: {},
  ruby: { marks: "@ ? !", extendsBuiltIns: true, readsByCall: true },
  erb: { marks: "@ ? !", extendsBuiltIns: true, readsByCall: true },
  haml: { marks: "@ ? !", extendsBuiltIns: true, readsByCall: true },
  ejs: { marks: "$ anywhere" },
  php: { marks: "$ for variables" },
  blade: { marks: "$ for variables" },
  csharp: {},
  cshtml: {},
  razor: {},
  c: {},
  cpp: {},
  objc: {},
  shell: {},
  swift: {},
  sql: {},
  prisma: {},
  graphql: {},
  protobuf: {},
  markdown: {},
  restructuredtext: {},
};

export function nameRulesOf(language: Language): NameRules {
  return isParsed(language) ? RULES[language] : {};
}
