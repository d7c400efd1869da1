import { describe, expect, test } from "vitest";
import { blank, callsTo, importing, importsOf, json, resolveIn } from "../graph/support.ts";
import { inMemory, lines } from "../support/workspace.ts";

const DEFINES_F = "export function f() {}\n";

describe("relative paths", () => {
  test("extensions may be left out, and a folder means its index", async () => {
    const files = {
      ...blank(
        "src/a.ts",
        "src/a/index.ts",
        "src/b/index.tsx",
        "src/c.service.js",
        "src/d.vue",
        "e.json",
        "src/index.ts",
      ),
      "src/main.ts": importing("./a", "./a/", "./b", "./c.service", "./d.vue", "../e.json?raw", "."),
    };
    expect(await resolveIn(files, "src/main.ts")).toEqual([
      "src/a.ts",
      "src/a/index.ts",
      "src/b/index.tsx",
      "src/c.service.js",
      "src/d.vue",
      "e.json",
      "src/index.ts",
    ]);
  });

  test.each([
    ["js", "ts"],
    ["mjs", "mts"],
    ["cjs", "cts"],
    ["jsx", "tsx"],
  ])(".%s lands on .%s", async (written, real) => {
    const workspace = await inMemory({
      [`m.${real}`]: DEFINES_F,
      [`decoy/m.${real}`]: DEFINES_F,
      "main.ts": lines(`import { f } from "./m.${written}";`, "f();"),
    });
    expect(await callsTo(workspace, `function:m.${real}#f`)).toEqual(["main.ts:2"]);
    expect(await callsTo(workspace, `function:decoy/m.${real}#f`)).toEqual([]);
  });

  test("where both exist, each language takes its own; declarations come with their code", async () => {
    const workspace = await inMemory({
      ...blank("m.ts", "m.js", "n.js", "n.d.ts"),
      "a.ts": importing("./m.js", "./n"),
      "b.js": importing("./m.js"),
    });
    expect(await importsOf(workspace, "a.ts")).toEqual(["m.ts", "n.d.ts", "n.js"]);
    expect(await importsOf(workspace, "b.js")).toEqual(["m.js"]);
  });

  test("require, dynamic imports and components", async () => {
    const workspace = await inMemory({
      ...blank("a.js", "b.js"),
      "main.cjs": lines('const a = require("./a");', 'import("./b.js").then(a);', "require(a.name);"),
      "App.vue": lines(
        "<template><p/></template>",
        '<script setup lang="ts">',
        'import a from "./a";',
        "</script>",
      ),
      "App.svelte": lines("<script>", 'import b from "./b";', "</script>"),
    });
    expect(await importsOf(workspace, "main.cjs")).toEqual(["a.js", "b.js"]);
    expect(await importsOf(workspace, "App.vue")).toEqual(["a.js"]);
    expect(await importsOf(workspace, "App.svelte")).toEqual(["b.js"]);
  });

  test("what is missing is told from what is external, and nothing leaves the root", async () => {
    const files = {
      ...blank("a.ts"),
      "main.ts": importing("./gone", "../a", "/a", "@/a", "node:fs", "react/jsx"),
    };
    expect(await resolveIn(files, "main.ts")).toEqual([
      "module:./gone (module-not-found)",
      "module:../a (module-not-found)",
      "module:/a (module-not-found)",
      "module:@/a (module-not-found)",
      "module:node:fs",
      "module:react/jsx",
    ]);
  });
});

describe("tsconfig and jsconfig", () => {
  test("paths come through extends, from a file with a BOM, comments and trailing commas", async () => {
    const workspace = await inMemory({
      "tsconfig.base.json":
        '\ufeff{ // shared\r\n "compilerOptions": { "paths": { "@lib/*": ["./libs/*",], }, }, }',
      "app/tsconfig.json": json({ extends: "../tsconfig.base" }),
      "app/main.ts": lines('import { f } from "@lib/m";', "f();"),
      "libs/m.ts": DEFINES_F,
      "app/libs/m.ts": DEFINES_F,
    });
    expect(await callsTo(workspace, "function:libs/m.ts#f")).toEqual(["app/main.ts:2"]);
    expect(await callsTo(workspace, "function:app/libs/m.ts#f")).toEqual([]);
  });

  test("the longest pattern wins, targets are fallbacks, and baseUrl comes last", async () => {
    const paths = { "@/*": ["gone/*", "*"], "@/ui/*": ["kit\\*"], exact: ["x.ts"] };
    const files = {
      "jsconfig.json": json({ compilerOptions: { baseUrl: "src", paths } }),
      ...blank("src/a.js", "src/ui/b.js", "src/kit/b.js", "src/x.ts", "src/util/c.js"),
      "src/main.js": importing("@/a", "@/ui/b", "exact", "util/c", "@/none", "react"),
    };
    expect(await resolveIn(files, "src/main.js")).toEqual([
      "src/a.js",
      "src/kit/b.js",
      "src/x.ts",
      "src/util/c.js",
      "module:@/none (module-not-found)",
      "module:react",
    ]);
  });

  test("a solution file leads to the project that includes the importer", async () => {
    const project = (folder) =>
      json({ include: [`${folder}/**/*.ts`], compilerOptions: { paths: { "~/*": [`./${folder}/*`] } } });
    const workspace = await inMemory({
      "tsconfig.json": json({
        files: [],
        references: [{ path: "./tsconfig.app.json" }, { path: "./tsconfig.node.json" }],
      }),
      "tsconfig.app.json": project("app"),
      "tsconfig.node.json": project("server"),
      ...blank("app/a.ts", "server/a.ts"),
      "app/main.ts": importing("~/a"),
      "server/main.ts": importing("~/a"),
    });
    expect(await importsOf(workspace, "app/main.ts")).toEqual(["app/a.ts"]);
    expect(await importsOf(workspace, "server/main.ts")).toEqual(["server/a.ts"]);
  });

  test("extends may be a list, a workspace package or a cycle", async () => {
    const files = {
      "config/package.json": json({ name: "@acme/config" }),
      "config/base.json": json({
        extends: "../app/tsconfig.json",
        // biome-ignore lint/suspicious/noTemplateCurlyInString: this is the compiler's own syntax
        compilerOptions: { paths: { "~/*": ["${configDir}/src/*"] } },
      }),
      "app/weaker.json": json({ compilerOptions: { paths: { "~/*": ["./old/*"] } } }),
      "app/tsconfig.json": json({ extends: ["./weaker.json", "@acme/config/base.json", "@tsconfig/node20"] }),
      ...blank("app/src/a.ts", "app/old/a.ts", "config/src/a.ts"),
      "app/main.ts": importing("~/a"),
    };
    expect(await resolveIn(files, "app/main.ts")).toEqual(["app/src/a.ts"]);
  });

  test("rootDirs merge folders, and SvelteKit's alias needs no generated file", async () => {
    const files = {
      "tsconfig.json": json({
        extends: "./.svelte-kit/tsconfig.json",
        compilerOptions: { rootDirs: ["src", "gen"] },
      }),
      ...blank("svelte.config.js", "gen/types.ts", "src/lib/a.ts"),
      "src/main.ts": importing("./types", "$lib/a", "$app/state"),
    };
    expect(await resolveIn(files, "src/main.ts")).toEqual([
      "gen/types.ts",
      "src/lib/a.ts",
      "module:$app/state",
    ]);
  });
});

describe("packages", () => {
  const monorepo = (manifest, files, ...specifiers) => ({
    "package.json": json({ workspaces: ["packages/*"] }),
    "packages/lib/package.json": json({ name: "lib", ...manifest }),
    ...blank(...files.map((path) => `packages/lib/${path}`)),
    "packages/app/main.ts": importing(...specifiers),
  });
  const resolve = async (...parts) =>
    (await resolveIn(monorepo(...parts), "packages/app/main.ts")).map((to) =>
      to.replace("packages/lib/", ""),
    );

  test("a pnpm package whose exports name an unbuilt folder lands in its rootDir", async () => {
    const workspace = await inMemory({
      "pnpm-workspace.yaml": lines("packages:", "  - 'packages/**'", "  - '!**/old'"),
      "packages/lib/package.json": json({
        name: "lib",
        exports: { types: "./made/api.d.ts", import: "./made/api.js" },
      }),
      "packages/lib/tsconfig.build.json": json({ compilerOptions: { rootDir: "code", outDir: "made" } }),
      "packages/lib/code/api.ts": DEFINES_F,
      "packages/lib/src/api.ts": DEFINES_F,
      "packages/old/package.json": json({ name: "lib" }),
      "packages/old/index.ts": DEFINES_F,
      "packages/app/main.ts": lines('import { f } from "lib";', "f();"),
    });
    expect(await callsTo(workspace, "function:packages/lib/code/api.ts#f")).toEqual([
      "packages/app/main.ts:2",
    ]);
    expect(await callsTo(workspace, "function:packages/lib/src/api.ts#f")).toEqual([]);
    expect(await callsTo(workspace, "function:packages/old/index.ts#f")).toEqual([]);
  });

  test("exports have subpaths, patterns and exclusions", async () => {
    const exports = { ".": "./src/main.ts", "./x/*": "./src/parts/*.js", "./x/private": null };
    const files = ["src/main.ts", "src/parts/a.ts", "src/parts/private.ts"];
    expect(await resolve({ exports }, files, "lib", "lib/x/a", "lib/x/private", "lib/src/main")).toEqual([
      "src/main.ts",
      "src/parts/a.ts",
      "module:lib/x/private (module-not-found)",
      "module:lib/src/main (module-not-found)",
    ]);
  });

  test("conditions that lead to one source agree, and others are all kept", async () => {
    const built = { types: "./dist/types/a.d.ts", import: "./dist/esm/a.mjs", require: "./dist/cjs/a.cjs" };
    const exports = {
      "./a": built,
      "./b": { browser: "./src/web.ts", default: "./src/node.ts", late: "./src/a.ts" },
    };
    expect(await resolve({ exports }, ["src/a.ts", "src/web.ts", "src/node.ts"], "lib/a", "lib/b")).toEqual([
      "src/a.ts",
      "src/node.ts (several-conditions)",
      "src/web.ts (several-conditions)",
    ]);
  });

  test("require never takes the import condition", async () => {
    const files = monorepo({ exports: { import: "./a.mjs", require: "./a.cjs" } }, ["a.mjs", "a.cjs"]);
    expect(await resolveIn({ ...files, "x.js": 'require("lib");\n' }, "x.js")).toEqual([
      "packages/lib/a.cjs",
    ]);
  });

  test("without exports: main, a bundle's source, and any file", async () => {
    expect(await resolve({ main: "lib/start" }, ["lib/start.js", "src/start.ts"], "lib")).toEqual([
      "lib/start.js",
    ]);
    expect(
      await resolve({ main: "dist/lib.umd.js" }, ["src/index.ts", "src/a.ts"], "lib", "lib/dist/a", "../lib"),
    ).toEqual(["src/index.ts", "src/a.ts", "src/index.ts"]);
  });

  test("imports, the package's own name, links and aliases", async () => {
    const files = {
      "package.json": json({
        name: "self",
        exports: "./src/api.js",
        imports: { "#db/*": "./src/db/*.js", "#dep": "left-pad" },
        dependencies: { linked: "file:./vendor/x", renamed: "npm:@acme/real@^1" },
      }),
      "vendor/x/package.json": json({ name: "other" }),
      "real/package.json": json({ name: "@acme/real" }),
      ...blank("src/api.ts", "src/db/pool.ts", "vendor/x/index.js", "real/index.js"),
      "main.ts": importing("self", "#db/pool", "#dep", "linked", "renamed"),
    };
    expect(await resolveIn(files, "main.ts")).toEqual([
      "src/api.ts",
      "src/db/pool.ts",
      "module:#dep",
      "vendor/x/index.js",
      "real/index.js",
    ]);
  });

  test("a fixture or template that borrows a name does not provide it", async () => {
    const files = {
      "package.json": json({ dependencies: { vue: "^3.4.0" } }),
      "test/fixtures/a/package.json": json({ name: "react" }),
      "templates/vue/package.json": json({ name: "vue", version: "0.0.0" }),
      "events/package.json": json({ name: "events" }),
      ...blank("test/fixtures/a/index.js", "templates/vue/index.js", "events/index.js"),
      "main.ts": importing("react", "vue", "events"),
    };
    expect(await resolveIn(files, "main.ts")).toEqual(["module:react", "module:vue", "module:events"]);
  });
});

test("`@/` means the package's src folder, unless a configuration says otherwise", async () => {
  const files = {
    ...blank("src/api.js", "web/src/api.js", "web/src/views/Home.vue", "admin/src/api.js"),
    "web/package.json": json({ name: "web" }),
    "web/src/main.js": importing("@/api", "@/views/Home"),
    "admin/package.json": json({ name: "admin" }),
    "admin/jsconfig.json": json({ compilerOptions: { paths: { "@/*": ["./parts/*"] } } }),
    "admin/src/main.js": importing("@/api"),
  };
  expect(await resolveIn(files, "web/src/main.js")).toEqual(["web/src/api.js", "web/src/views/Home.vue"]);
  expect(await resolveIn(files, "admin/src/main.js")).not.toContain("admin/src/api.js");
});

test("a file belongs to the referenced configuration that does not exclude it", async () => {
  const config = (to, more) => json({ ...more, compilerOptions: { paths: { "~db": [to] } } });
  const workspace = await inMemory({
    ...blank("src/db.ts", "src/fake.ts"),
    "tsconfig.json": json({ files: [], references: [{ path: "./app.json" }, { path: "./spec.json" }] }),
    "app.json": config("./src/db.ts", { include: ["src"], exclude: ["src/**/*.test.ts"] }),
    "spec.json": config("./src/fake.ts", { include: ["src/**/*.test.ts"] }),
    "src/a.ts": importing("~db"),
    "src/a.test.ts": importing("~db"),
  });
  expect(await importsOf(workspace, "src/a.ts")).toEqual(["src/db.ts"]);
  expect(await importsOf(workspace, "src/a.test.ts")).toEqual(["src/fake.ts"]);
});

test("moduleSuffixes are tried in order", async () => {
  const files = {
    ...blank("b.ts", "b.ios.ts", "b.native.ts", "c/index.ts", "c/index.native.ts", "d.ts", "d.web.ts"),
    "tsconfig.json": json({ compilerOptions: { moduleSuffixes: [".ios", ".native", ""] } }),
    "a.ts": importing("./b.js", "./c", "./d"),
  };
  expect(await resolveIn(files, "a.ts")).toEqual(["b.ios.ts", "c/index.native.ts", "d.ts"]);
});

test.each([
  [{ main: "index.js" }, "module:stripe"],
  [{ exports: "./index.js" }, "index.js"],
])("a package with %o that depends on its own name gets %s", async (entry, target) => {
  const manifest = json({ name: "stripe", ...entry, dependencies: { stripe: "^14" } });
  const files = { ...blank("index.js"), "package.json": manifest, "a.js": importing("stripe") };
  expect(await resolveIn(files, "a.js")).toEqual([target]);
});

test("Deno's import maps and workspace members", async () => {
  const files = {
    ...blank("lib/a.ts", "lib/b.ts", "app/own.ts", "pk/mod.ts"),
    "deno.json": json({
      imports: { "@/": "./lib/", b: "./lib/b.ts", own: "./lib/a.ts", "$std/": "jsr:@std/" },
    }),
    "pk/deno.json": json({ name: "@acme/pk", exports: "./mod.ts" }),
    "app/deno.jsonc": json({ importMap: "./map.json" }),
    "app/map.json": json({ imports: { own: "./own.ts" } }),
    "app/main.ts": importing("@/a.ts", "b", "own", "@acme/pk", "$std/path"),
  };
  const expected = ["lib/a.ts", "lib/b.ts", "app/own.ts", "pk/mod.ts", "module:$std/path"];
  expect(await resolveIn(files, "app/main.ts")).toEqual(expected);
});

test("Nuxt imports a component by its tag, or through #components", async () => {
  const page = lines(
    "<template><SoilMeter />",
    "<lazy-base-card />",
    "<BaseButton /><NuxtLink /><Own /></template>",
  );
  const used = ["SoilMeter.vue", "base/Card.vue", "base/BaseButton.vue"].map(
    (name) => `site/components/${name}`,
  );
  const workspace = await inMemory({
    ...blank(...used, "site/nuxt.config.ts", "site/components/Own.vue", "site/components/old/SoilMeter.vue"),
    "site/pages/a.vue": `${page}<script setup>const Own = 1;</script>`,
    "site/pages/b.ts": 'import { SoilMeter, NuxtLink } from "#components";',
    "outside.vue": page,
  });
  expect(await importsOf(workspace, "site/pages/a.vue")).toEqual(used);
  expect(await importsOf(workspace, "site/pages/b.ts")).toEqual(used.slice(0, 1));
  expect(await importsOf(workspace, "outside.vue")).toEqual([]);
});

describe("stylesheets", () => {
  test("load files, partials, indexes, aliases and packages", async () => {
    const files = {
      ...blank(
        "src/ui/_a.scss",
        "src/ui/a.ts",
        "src/ui/b/_index.scss",
        "src/ui/c.css",
        "src/ui/d.css",
        "src/e.scss",
      ),
      ...blank("src/_f.scss", "src/ui/old.scss"),
      "package.json": json({ name: "app" }),
      "src/ui/main.scss": lines(
        '@use "a" with ($x: "old"); // @import "old";',
        "@forward 'b'; /* @import 'old'; */",
        "@import url(c.css) screen,print;",
        '.x { composes: y from "./d.css"; content: "@import old" }',
        '@import "@/e",',
        '  "f";',
        '@import "~bootstrap/scss/grid";',
      ),
    };
    expect(await resolveIn(files, "src/ui/main.scss")).toEqual([
      ...["src/ui/_a.scss", "src/ui/b/_index.scss", "src/ui/c.css", "src/ui/d.css", "src/e.scss"],
      "src/_f.scss (assumed-root)",
      "module:~bootstrap/scss/grid",
    ]);
  });

  test("carry a change to the tests of the code that imports them", async () => {
    const workspace = await inMemory({
      ...blank("tones.less"),
      "badge.less": '@import (reference) "tones";',
      "badge.ts": 'import "./badge.less";\nexport function badge() {}',
      "badge.test.ts": 'import { badge } from "./badge";\ntest("draws", () => badge());',
      "rule.test.ts": 'test("draws", () => {});',
    });
    const { tests } = await workspace.impact({ paths: ["tones.less"] });
    expect(tests.map(({ path }) => path)).toEqual(["badge.test.ts"]);
  });
});
