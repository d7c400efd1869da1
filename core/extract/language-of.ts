export type LanguageRole = "parsed" | "unsupported" | "plain";

/** For each language: extensions, `=whole` file names and `!interpreters`, all in lower case. */
const SPELLINGS: Record<LanguageRole, Record<string, string>> = {
  parsed: {
    typescript: "ts mts cts !ts-node !tsx !deno !bun",
    tsx: "tsx",
    javascript: "js mjs cjs jsx !node !nodejs !zx",
    python: "py pyi pyw !python !pypy !uv",
    go: "go",
    rust: "rs",
    java: "java",
    kotlin: "kt kts",
    ruby: "rb rake gemspec ru jbuilder =rakefile =gemfile =podfile =fastfile =vagrantfile !ruby !jruby",
    php: "php phtml !php",
    csharp: "cs csx",
    c: "c",
    // The C++ grammar reads C headers as well, and nothing in a header's name tells the two apart.
    cpp: "cpp cc cxx c++ h hpp hh hxx h++ ipp inl tpp cu cuh",
    swift: "swift !swift",
    vue: "vue",
    svelte: "svelte",
    sql: "sql ddl psql pgsql",
    prisma: "prisma",
    graphql: "graphql graphqls gql",
    markdown: "md markdown mdx mdc",
    restructuredtext: "rst",
  },
  unsupported: {
    shell: "sh bash zsh ksh fish bats !sh !bash !zsh !ksh !dash !ash !fish",
    powershell: "ps1 psm1 !pwsh",
    batch: "bat cmd",
    perl: "pl pm !perl",
    lua: "lua !lua",
    r: "r !rscript",
    scala: "scala sc sbt",
    groovy: "groovy gradle =jenkinsfile !groovy",
    dart: "dart",
    elixir: "ex exs !elixir",
    erlang: "erl hrl",
    haskell: "hs",
    ocaml: "ml mli",
    fsharp: "fs fsx",
    clojure: "clj cljs cljc",
    lisp: "lisp el scm",
    julia: "jl",
    zig: "zig",
    nim: "nim",
    objc: "m mm",
    vb: "vb",
    fortran: "f f90",
    cython: "pyx pxd",
    assembly: "asm s",
    solidity: "sol",
    terraform: "tf hcl",
    protobuf: "proto",
    astro: "astro",
    coffeescript: "coffee",
    nix: "nix",
  },
  plain: {
    text: "txt text log adoc asciidoc org tex rdoc pod man snap golden out patch diff",
    json: "json jsonc json5 jsonl ndjson geojson ipynb webmanifest map",
    yaml: "yaml yml cff",
    toml: "toml",
    xml: "xml xsd xsl xslt svg plist kml csproj fsproj vbproj props targets resx xaml storyboard xib nuspec",
    html: "html htm xhtml",
    template: "erb ejs hbs mustache jinja jinja2 j2 njk liquid twig tmpl tpl py-tpl pug haml stub",
    css: "css scss sass less styl",
    csv: "csv tsv",
    gettext: "po pot",
    config:
      "ini cfg conf config properties env example sample dist lock mod sum work in sln editorconfig pbxproj",
    make: "mk cmake am ac =makefile =gnumakefile =justfile =cmakelists.txt !make",
    dockerfile: "dockerfile =dockerfile =containerfile",
  },
};

/** The languages whose code is JavaScript, or is compiled to it. */
export const JAVASCRIPT: readonly string[] = ["javascript", "typescript", "tsx", "vue", "svelte"];

const NICKNAMES: Record<string, string[]> = {
  typescript: ["typescript", "tsx"],
  ts: ["typescript", "tsx"],
  "c#": ["csharp"],
  golang: ["go"],
};

const UNKNOWN_LANGUAGE = "unknown";

const roles = new Map<string, LanguageRole>();
const bySpelling = new Map<string, string>();
for (const role of ["parsed", "unsupported", "plain"] as const) {
  for (const [language, spellings] of Object.entries(SPELLINGS[role])) {
    roles.set(language, role);
    for (const spelling of spellings.split(" ")) bySpelling.set(spelling, language);
  }
}

/** `head` is the start of the file, which is read only for a `#!` line. */
export function languageOf(path: string, head: Uint8Array): string {
  const name = path.slice(path.lastIndexOf("/") + 1).toLowerCase();
  const dot = name.lastIndexOf(".");
  const extension = dot > 0 ? name.slice(dot + 1) : "";
  const named = bySpelling.get(`=${name}`) ?? bySpelling.get(extension);
  if (named) return named;
  const interpreter = interpreterOf(head);
  if (interpreter !== undefined) return bySpelling.get(`!${interpreter}`) ?? UNKNOWN_LANGUAGE;
  if (name.startsWith(".")) return "config";
  if (extension === "") return "text";
  return name.startsWith("dockerfile.") ? "dockerfile" : UNKNOWN_LANGUAGE;
}

/** `plain` is prose, data and configuration, which have no structure to miss. */
export function languageRole(language: string): LanguageRole {
  return roles.get(language) ?? "unsupported";
}

/** The languages that a user means by a name or an extension. */
export function languagesNamed(userWord: string): string[] {
  const word = userWord.toLowerCase().replace(/^\./, "");
  if (Object.hasOwn(NICKNAMES, word)) return [...(NICKNAMES[word] ?? [])];
  const language = roles.has(word) ? word : (bySpelling.get(word) ?? bySpelling.get(`!${word}`));
  return language ? [language] : [];
}

/** The program of a `#!` line, without folder and version: "python" for `/usr/bin/env -S python3.12 -u`. */
function interpreterOf(head: Uint8Array): string | undefined {
  if (!head.subarray(0, 8).includes("#".charCodeAt(0))) return undefined;
  const line = new TextDecoder().decode(head.subarray(0, 200)).split("\n", 1)[0] ?? "";
  if (!line.startsWith("#!")) return undefined;
  const words = line.slice(2).trim().split(/\s+/);
  const programs = words.filter((word) => !/^-|=/.test(word)).map((word) => word.split("/").at(-1) ?? "");
  const program = programs.find((word) => word !== "env") ?? "";
  return /^[a-z-]*/.exec(program.toLowerCase())?.[0];
}
