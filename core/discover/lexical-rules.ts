import type { Language, ParsedLanguage } from "../base/languages.ts";

/** One way to write a string or a comment. Patterns have no groups that capture. */
export interface Rule {
  /** A script is code of another language, such as that of a `<script>` element. */
  kind: "string" | "comment" | "script";
  open: RegExp;
  /** Without it, the opening is all there is. A function gives the pattern that fits an opening. */
  close?: RegExp | ((opening: string) => string);
  /** What cannot close it, such as an escape. */
  skip?: RegExp;
  /** Begins an interpolation, and ends with the bracket whose partner ends that. */
  code?: RegExp;
  /** It ends with its line at the latest. */
  oneLine?: boolean;
  nests?: boolean;
  /** Its text begins on the next line. */
  heredoc?: boolean;
}

/** How a language writes the places where a secret may stand. */
export interface Syntax {
  /** Of two rules that open at one place, the first holds. A language without rules is plain text. */
  rules?: readonly Rule[];
  /** A word without quotes is a value, and not a name or a number. */
  bareValues?: true;
  /** `$name` in double quotes is a variable. */
  dollarNames?: true;
  /** A backslash in single quotes escapes nothing. */
  rawSingleQuotes?: true;
  /** Its files quote no code, so `name = word` is always a setting. */
  onlySettings?: true;
  /** Which secrets a line may set as `name value`: any, or only generated keys. */
  afterSpace?: "any" | "key";
}

const ESCAPE = /\\\r?[\s\S]/;

const comment = (open: RegExp, close?: Rule["close"]): Rule => ({ kind: "comment", open, close });
const raw = (open: RegExp, close?: Rule["close"]): Rule => ({ kind: "string", open, close });
const long = (open: RegExp, close: Rule["close"], code?: RegExp): Rule => ({
  ...raw(open, close),
  skip: ESCAPE,
  code,
});
const short = (open: RegExp, close: RegExp, code?: RegExp): Rule => ({
  ...long(open, close, code),
  oneLine: true,
});
const heredoc = (open: RegExp, code?: RegExp): Rule => ({
  ...long(open, (opening) => `(?<=\\n)[ \\t]*${/\b(\w+)\W?$/.exec(opening)?.[1]}\\b`, code),
  skip: code && /\\./,
  heredoc: true,
});
const hashesOf = (opening: string) => opening.replace(/[^#]/g, "");

/** A URL in the text of JSX begins no comment. */
const SLASHES = comment(/\/\/(?<!https?:\/\/).*/);
const HASH = comment(/#.*/);
const HASH_AFTER_SPACE = comment(/#(?<!\S#).*/);
const DASHES = comment(/--.*/);
const BLOCK = comment(/\/\*/, /\*\//);
const NESTED_BLOCK = { ...BLOCK, nests: true };
const MARKUP_COMMENT = comment(/<!--/, /-->/);
const DOUBLE = short(/"/, /"/);
const SINGLE = short(/'/, /'/);
/** An apostrophe in a word opens nothing. */
const SINGLE_AFTER_NO_WORD = short(/'(?<!\w')/, /'/);
/** Neither a lifetime nor a separator of digits. */
const CHARACTER = raw(/'(?<!\b\d\w{0,16}')(?:\\.[^'\n]{0,8}|[^'\\\n][\udc00-\udfff]?)'/);
const TRIPLE_DOUBLE = long(/"""/, /"""/);
const TRIPLE_SINGLE = long(/'''/, /'''/);
const DOLLAR_BRACE = /\$\{/;
const HASH_BRACE = /#\{/;

/** A slash begins a pattern where an operand is due. */
const PATTERN: Rule = {
  ...short(
    /\/(?<=(?:^|[\n(,=:[!&|?{;~]|=>|\b(?:return|case|when|if|unless|and|or))[ \t]{0,40}\/)(?!\/|>\s*[\n)<;,])/,
    /\//,
  ),
  skip: /\\.|\[(?:\\.|[^\]\\\n]){0,80}\]/,
};

const JAVASCRIPT = [SLASHES, BLOCK, DOUBLE, SINGLE_AFTER_NO_WORD, long(/`/, /`/, DOLLAR_BRACE), PATTERN];

/** A doubled brace is text. */
const formatted = (rule: Rule): Rule => ({ ...rule, skip: /\{\{|\\\r?[^{]/, code: /\{/ });
const PYTHON = [
  HASH,
  formatted(long(/\b(?:[fF][rR]?|[rR][fF])"""/, /"""/)),
  formatted(long(/\b(?:[fF][rR]?|[rR][fF])'''/, /'''/)),
  formatted(short(/\b(?:[fF][rR]?|[rR][fF])"/, /"/)),
  formatted(short(/\b(?:[fF][rR]?|[rR][fF])'/, /'/)),
  TRIPLE_DOUBLE,
  TRIPLE_SINGLE,
  DOUBLE,
  SINGLE,
];

const RUBY = [
  HASH,
  comment(/=begin(?<![^\n]=begin)\b/, /\n=end\b/),
  comment(/\n__END__(?=\r?\n)[\s\S]*/),
  heredoc(/<<[~-]?'\w{1,64}'/),
  heredoc(/<<(?:[~-]?"\w{1,64}"|[~-]\w{1,64}|(?<!\w<<)[A-Z][A-Z\d_]{1,64}\b)/, HASH_BRACE),
  long(/"(?<!\$"|[ (]\?")/, /"/, HASH_BRACE),
  long(/'(?<!\$'|[ (]\?')/, /'/),
  short(/`(?<![$:.]`)/, /`/, HASH_BRACE),
  ...["()", "[]", "{}", "<>", "||", "!!", "//", "''"].map(([left, right]) => ({
    ...long(new RegExp(`%(?<![\\w)\\]]%)[qQwWiIrx]?\\${left}`), new RegExp(`\\${right}`), HASH_BRACE),
    nests: left !== right,
  })),
  long(/\/(?<== \/)(?=\r?\n)/, /\//, HASH_BRACE),
  { ...PATTERN, code: HASH_BRACE },
];

const PHP_CODE = /\{(?=\$)/;
const PHP = [
  raw(/^(?!<\?)[\s\S]|\?>/, /<\?(?:php|=|(?=\s))/),
  comment(/\/\/|#(?!\[)/, /(?=\r?\n|\?>)/),
  BLOCK,
  heredoc(/<<< ?'\w{1,64}'/),
  heredoc(/<<< ?"?\w{1,64}"?/, PHP_CODE),
  long(/"/, /"/, PHP_CODE),
  long(/'/, /'/),
];

const CSHARP = [
  SLASHES,
  BLOCK,
  { ...raw(/\$"""/, /"{3,}/), code: /\{/ },
  raw(/"{3,16}/, (opening) => opening),
  { ...raw(/\$@"|@\$"/, /"/), skip: /""|\{\{/, code: /\{/ },
  { ...raw(/@"/, /"/), skip: /""/ },
  formatted(short(/\$"/, /"/)),
  DOUBLE,
  CHARACTER,
];

const SWIFT = [
  SLASHES,
  NESTED_BLOCK,
  raw(/#{1,8}"(?:"")?/, (opening) => opening.replace(/#/g, "") + hashesOf(opening)),
  ...[TRIPLE_DOUBLE, DOUBLE].map((rule) => ({ ...rule, skip: /\\[^(]/, code: /\\\(/ })),
];

const MARKUP = [MARKUP_COMMENT, { kind: "script", open: /<script\b/, close: /<\/script/ } satisfies Rule];
const DOLLAR_STRINGS = [
  { ...raw(/"""/, /"{3,}/), code: DOLLAR_BRACE },
  short(/"/, /"/, DOLLAR_BRACE),
] as const;

const KOTLIN = [SLASHES, NESTED_BLOCK, ...DOLLAR_STRINGS, CHARACTER];
const GROOVY = [SLASHES, BLOCK, ...DOLLAR_STRINGS, TRIPLE_SINGLE, SINGLE];
const DART = [
  SLASHES,
  NESTED_BLOCK,
  raw(/\br(?:"""|''')/, (opening) => opening.slice(1)),
  raw(/\br(?:"[^"\n]{0,2000}"|'[^'\n]{0,2000}')/),
  long(/"""/, /"""/, DOLLAR_BRACE),
  long(/'''/, /'''/, DOLLAR_BRACE),
  short(/"/, /"/, DOLLAR_BRACE),
  short(/'/, /'/, DOLLAR_BRACE),
];
const C = [
  SLASHES,
  BLOCK,
  raw(/R"\w{0,16}\(/, (opening) => `\\)${opening.slice(2, -1)}"`),
  DOUBLE,
  CHARACTER,
];
const SCHEMA = [SLASHES, BLOCK, DOUBLE, SINGLE];
const CONFIGURATION = [
  HASH_AFTER_SPACE,
  comment(/;(?<![^\n];).*/),
  raw(/"(?<![\w\\]")(?:\\.|[^"\\\n]){0,2000}"/),
  raw(/'(?<![\w\\]')[^'\n]{0,2000}'/),
];
const COFFEESCRIPT = [HASH, long(/"""/, /"""/, HASH_BRACE), short(/"/, /"/, HASH_BRACE), SINGLE];
const ELIXIR = [
  // `?#` and `?"` are characters.
  raw(/\?(?<!\w\?)\\?["'#]/),
  HASH,
  // A sigil in capitals has no interpolation.
  raw(/~[A-Z]{1,16}"""/, /"""/),
  long(/"""/, /"""/, HASH_BRACE),
  TRIPLE_SINGLE,
  long(/~[A-Z]{1,16}"/, /"/),
  ...["()", "[]", "{}", "<>", "||", "//"].map(([left, right]) =>
    long(new RegExp(`~(?:[a-z]|[A-Z]{1,16})\\${left}`), new RegExp(`\\${right}`), HASH_BRACE),
  ),
  long(/"/, /"/, HASH_BRACE),
  SINGLE,
];
const HCL = [
  HASH,
  SLASHES,
  BLOCK,
  heredoc(/<<-?[A-Za-z_]\w{0,64}/, DOLLAR_BRACE),
  short(/"/, /"/, DOLLAR_BRACE),
];
const closingBrackets = (opening: string) => `\\]${opening.replace(/[^=]/g, "")}\\]`;
const LUA = [
  comment(/--\[={0,16}\[/, closingBrackets),
  DASHES,
  raw(/\[={0,16}\[/, closingBrackets),
  DOUBLE,
  SINGLE,
];
const SCRIPT = [HASH_AFTER_SPACE, TRIPLE_DOUBLE, DOUBLE, SINGLE_AFTER_NO_WORD];
const LISP = [comment(/;.*/), long(/"(?<!\\")/, /"/)];

const SHELL: Syntax = {
  rules: [
    HASH_AFTER_SPACE,
    heredoc(/<<(?<!<<<)-? ?["'\\]?[A-Za-z_]\w{1,64}["']?/),
    long(/"(?<!\\")/, /"/, /\$\(/),
    raw(/'(?<!\\')/, /'/),
  ],
  bareValues: true,
  dollarNames: true,
};

const TEMPLATE: Syntax = {
  rules: [MARKUP_COMMENT, comment(/<%#/, /%>/), comment(/\{#(?=\s)/, /#\}/), comment(/\{\{!/, /\}\}/)],
  bareValues: true,
  afterSpace: "key",
};

const RAZOR: Syntax = { rules: [MARKUP_COMMENT, comment(/@\*/, /\*@/), comment(/\/\/(?<=\s\/\/).*/)] };

/** Every parsed language has a row, since masking must not change how its code parses. */
export const SYNTAX: Record<ParsedLanguage, Syntax> & Partial<Record<Language, Syntax>> = {
  javascript: { rules: JAVASCRIPT },
  typescript: { rules: JAVASCRIPT },
  tsx: { rules: JAVASCRIPT },
  python: { rules: PYTHON },
  cython: { rules: PYTHON },
  go: { rules: [SLASHES, BLOCK, DOUBLE, CHARACTER, raw(/`/, /`/)] },
  rust: {
    rules: [
      SLASHES,
      NESTED_BLOCK,
      raw(/\b[bc]?r#{0,16}"/, (opening) => `"${hashesOf(opening)}`),
      long(/"/, /"/),
      CHARACTER,
    ],
  },
  java: { rules: [SLASHES, BLOCK, TRIPLE_DOUBLE, DOUBLE, CHARACTER] },
  kotlin: { rules: KOTLIN, dollarNames: true },
  scala: { rules: KOTLIN },
  groovy: { rules: GROOVY, dollarNames: true },
  dart: { rules: DART, dollarNames: true },
  ruby: { rules: RUBY },
  php: { rules: PHP, dollarNames: true },
  blade: { rules: PHP, dollarNames: true },
  csharp: { rules: CSHARP },
  cshtml: RAZOR,
  razor: RAZOR,
  c: { rules: C },
  cpp: { rules: C },
  objc: { rules: C },
  zig: { rules: C },
  fsharp: { rules: C },
  swift: { rules: SWIFT },
  vue: { rules: MARKUP },
  svelte: { rules: MARKUP },
  astro: { rules: MARKUP },
  html: { rules: MARKUP, bareValues: true },
  sql: {
    rules: [DASHES, BLOCK, long(/\b[eE]'/, /'/), { ...raw(/'/, /'/), skip: /''|\\\\|\\'(?=\w)/ }],
    rawSingleQuotes: true,
  },
  prisma: { rules: SCHEMA },
  protobuf: { rules: SCHEMA },
  solidity: { rules: SCHEMA },
  graphql: { rules: [HASH, TRIPLE_DOUBLE, DOUBLE] },
  markdown: { rules: [MARKUP_COMMENT], bareValues: true, afterSpace: "key" },
  xml: { rules: [MARKUP_COMMENT], bareValues: true },
  template: TEMPLATE,
  erb: TEMPLATE,
  haml: TEMPLATE,
  ejs: TEMPLATE,
  shell: SHELL,
  fish: SHELL,
  yaml: { rules: CONFIGURATION, bareValues: true, onlySettings: true },
  config: { rules: CONFIGURATION, bareValues: true, onlySettings: true, afterSpace: "any" },
  make: { rules: CONFIGURATION, bareValues: true, onlySettings: true },
  dockerfile: { rules: CONFIGURATION, bareValues: true, dollarNames: true },
  gettext: { rules: CONFIGURATION, bareValues: true },
  toml: {
    rules: [HASH, TRIPLE_DOUBLE, raw(/'''/, /'''/), DOUBLE, { ...raw(/'/, /'/), oneLine: true }],
    rawSingleQuotes: true,
  },
  json: { rules: [SLASHES, BLOCK, DOUBLE] },
  notebook: { rules: [DOUBLE] },
  css: { rules: [BLOCK, comment(/\/\/(?<!\S\/\/).*/), DOUBLE, SINGLE] },
  terraform: { rules: HCL },
  hcl: { rules: HCL },
  nix: { rules: [HASH, BLOCK, long(/"/, /"/, DOLLAR_BRACE), raw(/''/, /''(?![$'\\])/)] },
  elixir: { rules: ELIXIR },
  coffeescript: { rules: COFFEESCRIPT },
  perl: { rules: SCRIPT, dollarNames: true },
  r: { rules: SCRIPT },
  julia: { rules: SCRIPT },
  nim: { rules: SCRIPT },
  powershell: {
    rules: [comment(/<#/, /#>/), HASH_AFTER_SPACE, raw(/"/, /"(?<!`")/), raw(/'/, /'/)],
    bareValues: true,
    dollarNames: true,
  },
  lua: { rules: LUA },
  haskell: { rules: [comment(/\{-/, /-\}/), DASHES, DOUBLE, CHARACTER] },
  ocaml: { rules: [comment(/\(\*(?!\))/, /\*\)/), DOUBLE, CHARACTER] },
  erlang: { rules: [comment(/%.*/), DOUBLE] },
  clojure: { rules: LISP },
  lisp: { rules: LISP },
  vb: { rules: [comment(/'.*/), { ...raw(/"/, /"/), oneLine: true }] },
  fortran: { rules: [comment(/!.*/), DOUBLE, SINGLE] },
  restructuredtext: {},
  text: { afterSpace: "key" },
  unknown: { afterSpace: "key" },
};
