/** What several layers need to know about a language. It is data only, so importing it loads no rules. */
interface Traits {
  /** Its extensions, `=whole` file names and `!interpreters`, all in lower case. */
  files: string;
  /** Languages of one family can call each other's code. */
  family: string;
  /** Whether a name reaches another file only through an import, and never through a shared package or scope. */
  needsImports?: true;
  /** Whether its files are documents, with headings in place of declarations. */
  isProse?: true;
}

/** The languages whose structure is read. After adding one, the compiler lists what each layer lacks. */
const PARSED = {
  typescript: { family: "javascript", needsImports: true, files: "ts mts cts !ts-node !tsx !deno !bun" },
  tsx: { family: "javascript", needsImports: true, files: "tsx" },
  javascript: { family: "javascript", needsImports: true, files: "js mjs cjs jsx !node !nodejs !zx" },
  vue: { family: "javascript", needsImports: true, files: "vue" },
  svelte: { family: "javascript", needsImports: true, files: "svelte" },
  astro: { family: "javascript", needsImports: true, files: "astro" },
  css: { family: "css", needsImports: true, files: "css scss sass less styl" },
  ejs: { family: "javascript", needsImports: true, files: "ejs" },
  python: { family: "python", needsImports: true, files: "py pyi pyw !python !pypy !uv" },
  notebook: { family: "python", needsImports: true, files: "ipynb" },
  go: { family: "go", files: "go" },
  dart: { family: "dart", files: "dart" },
  elixir: { family: "elixir", files: "ex exs !elixir" },
  lua: { family: "lua", files: "lua !lua !luajit" },
  terraform: { family: "terraform", files: "tf tofu" },
  rust: { family: "rust", files: "rs" },
  java: { family: "jvm", files: "java" },
  kotlin: { family: "jvm", files: "kt kts" },
  scala: { family: "jvm", files: "scala sc sbt" },
  ruby: {
    family: "ruby",
    files:
      "rb rake gemspec ru jbuilder jb rabl rsb axlsx prawn xml.builder rss.builder atom.builder =rakefile =gemfile =podfile =fastfile =vagrantfile !ruby !jruby",
  },
  erb: { family: "ruby", files: "erb" },
  haml: { family: "ruby", files: "haml" },
  php: { family: "php", files: "php phtml !php" },
  blade: { family: "php", files: "blade.php" },
  csharp: { family: "csharp", files: "cs csx" },
  cshtml: { family: "csharp", files: "cshtml" },
  razor: { family: "csharp", files: "razor" },
  c: { family: "c", files: "c" },
  // The C++ grammar reads C headers as well, and nothing in a header's name tells the two apart.
  cpp: { family: "c", files: "cpp cc cxx c++ h hpp hh hxx h++ ipp inl tpp cu cuh" },
  objc: { family: "c", files: "m mm" },
  shell: { family: "shell", files: "sh bash zsh ksh bats !sh !bash !zsh !ksh !dash !ash !bats" },
  swift: { family: "swift", files: "swift !swift" },
  sql: { family: "sql", files: "sql ddl psql pgsql" },
  prisma: { family: "prisma", files: "prisma" },
  graphql: { family: "graphql", files: "graphql graphqls gql" },
  protobuf: { family: "protobuf", files: "proto" },
  markdown: { family: "markdown", isProse: true, files: "md markdown mdx mdc" },
  restructuredtext: { family: "restructuredtext", isProse: true, files: "rst" },
} as const satisfies Record<string, Traits>;

/** Programs that are only searched as text, with their files. */
const UNSUPPORTED = {
  fish: "fish !fish",
  powershell: "ps1 psm1 !pwsh",
  batch: "bat cmd",
  perl: "pl pm !perl",
  r: "r !rscript",
  groovy: "groovy gradle =jenkinsfile !groovy",
  erlang: "erl hrl",
  haskell: "hs",
  ocaml: "ml mli",
  fsharp: "fs fsx",
  clojure: "clj cljs cljc",
  lisp: "lisp el scm",
  julia: "jl",
  zig: "zig",
  nim: "nim",
  vb: "vb",
  fortran: "f f90",
  cython: "pyx pxd",
  assembly: "asm s",
  solidity: "sol",
  hcl: "hcl",
  coffeescript: "coffee",
  nix: "nix",
};

/** Prose, data and configuration, which have no structure to miss. */
const PLAIN = {
  text: "txt text log adoc asciidoc org tex rdoc pod man snap golden out patch diff rockspec",
  json: "json jsonc json5 jsonl ndjson geojson webmanifest map",
  yaml: "yaml yml cff",
  toml: "toml",
  xml: "xml xsd xsl xslt svg plist kml csproj fsproj vbproj props targets resx xaml storyboard xib nuspec",
  html: "html htm xhtml",
  template: "hbs mustache jinja jinja2 j2 njk liquid twig tmpl tpl py-tpl pug stub",
  csv: "csv tsv",
  gettext: "po pot",
  config:
    "ini cfg conf config properties env example sample dist lock mod sum work in sln editorconfig pbxproj",
  make: "mk cmake am ac =makefile =gnumakefile =justfile =cmakelists.txt !make",
  dockerfile: "dockerfile =dockerfile =containerfile",
};

export type ParsedLanguage = keyof typeof PARSED;
export type Language = ParsedLanguage | keyof typeof UNSUPPORTED | keyof typeof PLAIN | "unknown";
export type LanguageRole = "parsed" | "unsupported" | "plain";
export type ParsedFamily = (typeof PARSED)[ParsedLanguage]["family"];
/** A language that is not parsed is a family by itself. */
export type Family = ParsedFamily | Exclude<Language, ParsedLanguage>;

export const PARSED_LANGUAGES = Object.keys(PARSED) as readonly ParsedLanguage[];

/** Every language that can be told from a file's name or first line, with its `files`. */
export const LANGUAGE_FILES = [
  ...PARSED_LANGUAGES.map((language) => [language, PARSED[language].files]),
  ...Object.entries({ ...UNSUPPORTED, ...PLAIN }),
] as readonly [Language, string][];

/** The languages whose code is JavaScript, or is compiled to it. */
export const JAVASCRIPT = languagesOfFamily("javascript");

export function isParsed(language: Language): language is ParsedLanguage {
  return Object.hasOwn(PARSED, language);
}

export function languageRole(language: Language): LanguageRole {
  if (isParsed(language)) return "parsed";
  return Object.hasOwn(PLAIN, language) ? "plain" : "unsupported";
}

export function familyOf(language: Language): Family {
  return isParsed(language) ? PARSED[language].family : language;
}

export function languagesOfFamily(family: Family): readonly Language[] {
  return PARSED_LANGUAGES.filter((language) => familyOf(language) === family);
}

/** A language that is not parsed has none of the traits. */
export function hasTrait(language: Language, trait: Exclude<keyof Traits, "files" | "family">): boolean {
  return isParsed(language) && trait in PARSED[language];
}

/** Whether a language is parsed, and is not prose. */
export function isParsedCode(language: Language): boolean {
  return isParsed(language) && !hasTrait(language, "isProse");
}
