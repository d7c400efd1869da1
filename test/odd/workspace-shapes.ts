import {
  DEEP,
  EXPRESS,
  FILES,
  filesOf,
  filling,
  HEIRS,
  nested,
  next,
  type Shapes,
  TARGET,
  times,
  WIDE,
} from "./shapes.ts";

const LINKS: Shapes = {
  "a barrel of stars": () => ({
    "m0.ts": TARGET,
    ...filesOf(FILES - 1, (index) => [`m${index + 1}.ts`, `export function f${index}() {}\n`]),
    "index.ts": times(FILES, (index) => `export * from "./m${index}";`),
    ...filesOf(FILES / 5, (index) => [
      `use${index}.test.ts`,
      `import { f${index}, target } from "./index";\nf${index}();\ntarget();\n`,
    ]),
  }),
  "a barrel of names": () => ({
    "index.ts": times(FILES, (index) => `export { target as f${index} } from "./m${index}";`),
    ...filesOf(FILES, (index) => [`m${index}.ts`, TARGET]),
    "all.test.ts": `import * as all from "./index";\n${times(FILES, (index) => `all.f${index}();`)}`,
  }),
  "a Python barrel": () => ({
    "shop/__init__.py": times(FILES, (index) => `from .m${index} import *`),
    ...filesOf(FILES, (index) => [`shop/m${index}.py`, `def f${index}(): pass\n`]),
    "test_all.py": `from shop import *\ndef test_target():\n${times(FILES / 5, (index) => ` f${index}()`)}`,
  }),
  "a cycle of imports": () =>
    filesOf(FILES, (index) => [
      `m${index}.ts`,
      `import { target as next } from "./m${next(index)}";\nexport function target() { next(); }\n`,
    ]),
  "a cycle of stars": () => ({
    "use.ts": 'import { target, missing } from "./m0";\ntarget();\nmissing();\n',
    ...filesOf(FILES, (index) => [`m${index}.ts`, `export * from "./m${next(index)}";\n`]),
  }),
  "a cycle of includes": () =>
    filesOf(FILES, (index) => [
      `m${index}.h`,
      `#include "m${next(index)}.h"\nvoid target();\ninline void f${index}() { f${next(index)}(); }\n`,
    ]),
  "a chain of includes in one namespace": () =>
    filesOf(FILES, (index) => [
      `m${index}.hpp`,
      `#include "m${index + 1}.hpp"\nnamespace n { inline void f${index}() { n::f${index + 1}(); n::target(); } }\n`,
    ]),
  "a chain of includes with definitions": () => ({
    ...filesOf(FILES / 2, (index) => [`m${index}.h`, `#include "m${index + 1}.h"\nvoid f${index}();\n`]),
    ...filesOf(FILES / 2, (index) => [
      `m${index}.c`,
      `#include "m0.h"\nvoid f${index}() { f${index + 1}(); target(); }\n`,
    ]),
  }),
  "a cycle of Rust modules": () =>
    filesOf(FILES, (index) => [
      `m${index}.rs`,
      `#[path = "m${next(index)}.rs"]\nmod next;\npub fn target() { crate::next::target(); }\n`,
    ]),
  "a cycle of heirs across files": () =>
    filesOf(HEIRS, (index) => {
      const base = (index + 1) % HEIRS;
      return [
        `m${index}.py`,
        `from m${base} import T${base}\nclass T${index}(T${base}):\n def target(self): self.other()\n`,
      ];
    }),
  "a cycle of tsconfigs": () => ({
    "a.ts": `import "@/b";\n${TARGET}`,
    "tsconfig.json": '{"extends": "./tsconfig.0.json"}',
    ...filesOf(FILES, (index) => {
      const other = `./tsconfig.${next(index)}.json`;
      return [`tsconfig.${index}.json`, JSON.stringify({ extends: other, references: [{ path: other }] })];
    }),
  }),
};

const object = (count: number, entry: (index: number) => string) => `{\n${times(count, entry, ",\n")}\n}`;

/** Beside a source file of its ecosystem, so that the resolver reads it too. */
const MANIFESTS: [path: string, source: string, shapes: Record<string, () => string>][] = [
  [
    "package.json",
    "a.ts",
    {
      nested: () => `{"exports": ${nested('{"a":', "1", "}")}}`,
      wide: () => `{"dependencies": ${object(WIDE, (index) => `"p${index}": "1"`)}}`,
      "long globs": () => `{"workspaces": ["${"*a".repeat(6)}b", "${"{a,a}".repeat(60)}b"]}`,
    },
  ],
  ["tsconfig.json", "a.ts", { nested: () => `{"include": ${nested("[", "", "]")}}` }],
  ["composer.json", "a.php", { nested: () => `{"require": ${nested("[", "", "]")}}` }],
  [
    "pnpm-workspace.yaml",
    "a.ts",
    {
      nested: () => `packages: ${nested("[", "", "]")}`,
      wide: () => times(5 * WIDE, (index) => `k${index}: 1`),
      aliases: () => `a0: &a0 [x]\n${times(60, (at) => `a${at + 1}: &a${at + 1} [*a${at}, *a${at}]`)}`,
    },
  ],
  [
    "Cargo.toml",
    "src/lib.rs",
    {
      nested: () => `a = ${nested("[", "", "]")}`,
      wide: () => `[dependencies]\n${times(WIDE, (index) => `p${index} = "1"`)}`,
    },
  ],
  [
    "pyproject.toml",
    "a.py",
    {
      nested: () => `a = ${nested("{a = ", "1", "}")}`,
      "a long key": () => `[${"a.".repeat(DEEP)}a]\n`,
    },
  ],
  [
    "pom.xml",
    "A.java",
    {
      nested: () => nested("<a>", "", "</a>"),
      wide: () =>
        `<project><dependencies>${times(WIDE, (index) => `<dependency><artifactId>p${index}</artifactId></dependency>`)}</dependencies></project>`,
    },
  ],
  ["a.csproj", "A.cs", { nested: () => nested("<a>", "", "</a>") }],
  ["go.mod", "a.go", { wide: () => `module a\n${times(WIDE, (index) => `require a.com/p${index} v1`)}` }],
];

const MANIFEST_SHAPES: Shapes = Object.fromEntries(
  MANIFESTS.flatMap(([path, source, shapes]) =>
    Object.entries(shapes).map(([shape, text]) => [
      `${path}: ${shape}`,
      () => ({ [path]: text(), [source]: "\n", [`${"a".repeat(200)}/package.json`]: "{}" }),
    ]),
  ),
);

const openApi = (paths: string, rest = "") => ({ "api.yaml": `openapi: 3.0.0\npaths:\n${paths}\n${rest}` });

const SYSTEM: Shapes = {
  "OpenAPI: nested": () => openApi(` /a: ${nested("{get: ", "1", "}")}`),
  "OpenAPI: many operations on a cycle of schemas": () =>
    openApi(
      times(FILES, (index) => ` /p${index}: {get: {responses: {200: {$ref: "#/s/s${index}"}}}}`),
      `s:\n${times(FILES, (index) => ` s${index}: {$ref: "#/s/s${next(index)}"}`)}`,
    ),
  "many routes and requests": () => ({
    "server.js": EXPRESS + times(DEEP, (index) => `app.get("/p${index}/:id", () => {\n target();\n});`),
    "client.js": times(DEEP, (index) => `fetch("/p${index}/1");`),
  }),
  "much middleware": () => ({
    "server.js": EXPRESS + times(FILES, (index) => `app.use(target);\napp.get("/p${index}", target);`),
  }),
  "many Go routes": () => ({
    "a.go": `package a\nimport "net/http"\nfunc target() {\n${times(WIDE, (index) => `http.HandleFunc("/p${index}", target)`)}\n}`,
  }),
  "many controllers": () => ({
    "A.java": times(DEEP, (index) => `class C${index} {\n@GetMapping("/p${index}") void target() {}\n}`),
  }),
  "many Django views": () => ({
    "urls.py": `from django.urls import path\n${times(FILES, (index) => `class V${index}:\n def get(self): target()`)}\nurlpatterns = [\n${times(FILES, (index) => `path("p${index}", V${index}.as_view()),`)}\n]`,
  }),
  "many Rails routes": () => ({
    "config/routes.rb": `Rails.application.routes.draw do\n${times(FILES, (index) => `resources :p${index}s`)}\nend`,
  }),
  "many Laravel groups": () => ({
    "routes/web.php": `<?php\n${times(DEEP, (index) => `Route::group([], function () {\nRoute::get("p${index}", "A@target");\n});`)}`,
  }),
  "many models": () => ({
    "shop/models.py": `from django.db import models\n${times(FILES, (index) => `class M${index}(models.Model):\n def target(self): M${index}.objects.all()`)}`,
  }),
  "many Prisma models": () => ({
    "schema.prisma": times(DEEP, (index) => `model M${index} {\n target Int\n}`),
  }),
  "many tables": () => ({ "a.sql": times(WIDE, (index) => `CREATE TABLE t${index} (target int);`) }),
  "nested SQL": () => ({ "a.sql": `SELECT * FROM ${nested("(SELECT * FROM ", "target", ")")};` }),
  "many variables": () => ({
    "a.js": times(WIDE, (index) => `function f${index}() { process.env.V${index}; }`),
  }),
  "many tests": () => ({
    "a.ts": TARGET,
    "a.test.ts": `import { target } from "./a";\n${times(WIDE, (index) => `test("t${index}", () => {\n target();\n});`)}`,
  }),
  "many headings": () => ({
    "README.md": times(5 * WIDE, (index) => `${"#".repeat(1 + (index % 6))} target\n`),
  }),
  "ignore rules with many stars": () => ({
    "a.ts": TARGET,
    ".repociteignore": `${"*a".repeat(20)}b\n`,
    ["a".repeat(200)]: "",
  }),
};

/** The formats that are read without a grammar, each as 2 MB of one thing that its reader looks for. */
const RUNS: Record<string, string[]> = {
  "README.md": ["#", "[", "`", "<!--"],
  "a.rst": ["=", "a\n=\n"],
  "a.sql": ["'", "(", "$a", "a.", "create ", "join a,", "{"],
  "a.prisma": ["{", "model a "],
  "a.graphql": ['"', "type a "],
  "a.vue": ["<script ", "<style ", "{", ' :a="', "<A", "<!--"],
  "a.txt": [
    "a",
    "key=",
    "token:",
    "password=${",
    'password("a",',
    "name: password\n",
    "mysql -p",
    "login(",
    "://a:",
    "eyJ",
    "-----BEGIN PRIVATE KEY-----",
    "é",
    "字",
  ],
  "requirements.txt": ["a", "a[", "-"],
  "setup.py": ["install_requires=[", "'"],
  "setup.cfg": ["a", " "],
  "build.gradle": ["api 'a", "{", " ", "/*\n"],
  "build.sbt": ['"a" %', "val a =", " ", "/*\n"],
  Gemfile: ["a", " do"],
  "mix.exs": ["def deps, do: {:a, ", " "],
  Podfile: ["pod '", "a", "target "],
  "a.rockspec": ["dependencies = {", "a", '"'],
  "go.mod": ['"', "("],
  "Package.swift": [".target(", " "],
  "config.yaml": [" ", "a:\n"],
  "openapi.json": ['{"openapi": 3, "a": ', " "],
};

const RUN_SHAPES: Shapes = Object.fromEntries(
  Object.entries(RUNS).flatMap(([path, units]) =>
    units.map((unit) => [
      `${path}: 2 MB of ${JSON.stringify(unit)}`,
      () => ({ [path]: `${filling(unit)}!` }),
    ]),
  ),
);

export const WORKSPACE_SHAPES: Shapes = {
  ...LINKS,
  ...MANIFEST_SHAPES,
  ...SYSTEM,
  ...RUN_SHAPES,
};
