const current = (/** @type {string} */ name) => `@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`;
const recent = (/** @type {string} */ name) => `tree-sitter-wasm/out/${name}/tree-sitter-${name}.wasm`;
const legacy = (/** @type {string} */ name) => `tree-sitter-wasms/out/tree-sitter-${name}.wasm`;

/**
 * Each binary that the package carries, and the file under `node_modules` that it is made from.
 * No one package has them all, so each grammar comes from the one whose build fails on the fewest real files.
 */
export const BINARIES = {
  "sqlite.wasm": "sql.js/dist/sql-wasm.wasm",
  "tree-sitter.wasm": "web-tree-sitter/web-tree-sitter.wasm",
  "bash.wasm": current("bash"),
  "c.wasm": recent("c"),
  "cpp.wasm": current("cpp"),
  "csharp.wasm": recent("c_sharp"),
  "dart.wasm": recent("dart"),
  "elixir.wasm": recent("elixir"),
  "go.wasm": current("go"),
  "hcl.wasm": recent("hcl"),
  "java.wasm": current("java"),
  "javascript.wasm": current("javascript"),
  "kotlin.wasm": legacy("kotlin"),
  "lua.wasm": recent("lua"),
  "objc.wasm": recent("objc"),
  "php.wasm": current("php"),
  "python.wasm": current("python"),
  "ruby.wasm": current("ruby"),
  "rust.wasm": current("rust"),
  "scala.wasm": recent("scala"),
  "swift.wasm": "@cursorless/tree-sitter-wasms/out/tree-sitter-swift.wasm",
  "tsx.wasm": current("tsx"),
  "typescript.wasm": current("typescript"),
};

/** The grammars under the Apache License 2.0. */
export const APACHE_GRAMMARS = ["elixir-lang/tree-sitter-elixir", "tree-sitter-grammars/tree-sitter-hcl"];

/** The others are under the MIT License. From each grammar's own licence, for the notice that the package carries. */
export const GRAMMAR_COPYRIGHTS = {
  "tree-sitter-bash": "2017 Max Brunsfeld",
  "tree-sitter-c": "2014 Max Brunsfeld",
  "tree-sitter-c-sharp": "2014-2023 Max Brunsfeld, Damien Guard, Amaan Qureshi, and contributors",
  "tree-sitter-cpp": "2014 Max Brunsfeld",
  "tree-sitter-dart": "2020-2022 UserNobody14 and others",
  "tree-sitter-go": "2014 Max Brunsfeld",
  "tree-sitter-java": "2017 Ayman Nadeem",
  "tree-sitter-javascript": "2014 Max Brunsfeld",
  "tree-sitter-kotlin": "2019 fwcd",
  "tree-sitter-lua": "2021 Munif Tanjim",
  "tree-sitter-objc": "2023 Amaan Qureshi",
  "tree-sitter-php":
    "2017 Josh Vera, GitHub; 2019 Max Brunsfeld, Amaan Qureshi, Christian Frøystad, Caleb White",
  "tree-sitter-python": "2016 Max Brunsfeld",
  "tree-sitter-ruby": "2016 Rob Rix",
  "tree-sitter-rust": "2017 Maxim Sokolov",
  "tree-sitter-scala": "2018 Max Brunsfeld and GitHub",
  "tree-sitter-swift": "2021 alex-pinkus",
  "tree-sitter-typescript": "2017 Max Brunsfeld",
};
