import { DEEP, EXPRESS, FILES, filesOf, next, type Shapes, TARGET, times, WIDE } from "./shapes.ts";

const calls = (of: string, count = DEEP) => times(count, (index) => `${of}m${index}();`);

/** One thing with thousands of members, each of which is used. Generated clients look like this. */
const MEMBERS: Shapes = {
  "a wide object": () => ({
    "a.js": `${TARGET}const all = {\n${times(WIDE, (index) => `m${index}: target,`)}\n};\n${calls("all.", WIDE)}`,
  }),
  "a wide prototype": () => ({
    "a.js": `function T() {}\n${times(DEEP, (index) => `T.prototype.m${index} = function () { this.m${index + 1}(); };`)}`,
  }),
  "many fields": () => ({
    "a.py": `def target(): pass\nclass T:\n def __init__(self):\n${times(WIDE, (index) => `  self.m${index} = target`)}\n def run(self):\n${calls("  self.", WIDE)}`,
  }),
  "a wide Go interface": () => ({
    "a.go": `package a\ntype I interface {\n${calls("", FILES)}\n}\ntype T struct{}\n${times(FILES, (index) => `func (t T) m${index}() { t.m${index + 1}() }`)}\nfunc target(i I) {\n${calls("i.", FILES)}\n}`,
  }),
  "many Rust impls": () => ({
    "lib.rs": `struct T;\n${times(DEEP, (index) => `impl T { fn m${index}(&self) { self.m${index + 1}(); } }`)}`,
  }),
  "a wide header": () => ({
    "a.h": times(WIDE, (index) => `static void m${index}() {}`),
    "a.c": `#include "a.h"\nvoid target() {\n${calls("", WIDE)}\n}`,
  }),
  "a wide package": () =>
    filesOf(FILES, (index) => [
      `C${index}.java`,
      `package a;\nclass C${index} { void target() { new C${next(index)}().target(); } }\n`,
    ]),
  "a class in many parts": () =>
    filesOf(FILES, (index) => [
      `m${index}.cs`,
      `partial class T { void m${index}() { m${next(index)}(); target(); } }\n`,
    ]),
  "a module that many files open": () =>
    filesOf(FILES, (index) => [
      `m${index}.rb`,
      `module Shop\nclass C${index}\ndef target\nShop::C${next(index)}.new\nend\nend\nend\n`,
    ]),
  "many callers of one function": () => ({
    "a.py": `def target(a): a.run()\n${times(DEEP, (index) => `class C${index}:\n def run(self): pass\ntarget(C${index}())`)}`,
  }),
  "many locals of one name": () => ({
    "a.test.js": times(DEEP, (index) => `test("t${index}", () => {\n function target() {}\n target();\n});`),
  }),
  "many types of one name": () =>
    filesOf(FILES, (index) => [
      `m${index}.rs`,
      "pub struct Builder;\nimpl Builder { fn target(&self) { self.other(); } fn other(&self) {} }\n",
    ]),
  "many namesakes with many users": () => ({
    "a.py": times(FILES, (index) => `class C${index}:\n def target(self, other): other.target()`),
  }),
};

const PROJECTS = 2_000;
const nextProject = (index: number) => (index + 1) % PROJECTS;

function projects(files: (index: number, other: number) => Record<string, string>) {
  const all = Array.from({ length: PROJECTS }, (_, index) =>
    Object.entries(files(index, nextProject(index))).map(([path, text]) => [`p${index}/${path}`, text]),
  );
  return Object.fromEntries(all.flat());
}

/** Thousands of projects that depend on each other, and packages of thousands of files. */
const MONOREPOS: Shapes = {
  "many npm packages": () => ({
    ...projects((index, other) => ({
      "src/index.ts": `import { target as next } from "p${other}";\nexport function target() { next(); }\n`,
      "package.json": JSON.stringify({
        name: `p${index}`,
        main: "dist/index.js",
        dependencies: { [`p${other}`]: "*" },
      }),
      "tsconfig.json": JSON.stringify({ references: [{ path: `../p${other}` }] }),
    })),
    "package.json": '{"workspaces": ["p*"]}',
  }),
  "many path aliases": () => ({
    ...projects((_, other) => ({ "index.ts": `import "@p${other}/index";\n${TARGET}` })),
    "tsconfig.json": `{"compilerOptions": {"paths": {${times(PROJECTS, (index) => `"@p${index}/*": ["./p${index}/*"]`, ",\n")}}}}`,
  }),
  "many Python projects": () =>
    projects((index, other) => ({
      [`src/m${index}/__init__.py`]: `import m${other}, outside${index}\ndef target(): m${other}.target()\n`,
      "pyproject.toml": `[project]\nname = "m${index}"\ndependencies = ["m${other}"]\n`,
    })),
  "many Go modules": () =>
    projects((index, other) => ({
      "a.go": `package p${index}\nimport "a.com/p${other}"\nfunc Target() { p${other}.Target() }\n`,
      "go.mod": `module a.com/p${index}\nrequire a.com/p${other} v1.0.0\n`,
    })),
  "many crates": () =>
    projects((index, other) => ({
      "src/lib.rs": `pub fn target() { p${other}::target(); }\n`,
      "Cargo.toml": `[package]\nname = "p${index}"\n[dependencies]\np${other} = { path = "../p${other}" }\n`,
    })),
  "many Maven modules": () =>
    projects((index, other) => ({
      [`C${index}.java`]: `package a;\nclass C${index} { void target() { new C${other}().target(); } }\n`,
      "pom.xml": `<project><artifactId>p${index}</artifactId></project>`,
    })),
  "many services": () =>
    projects((index, other) => ({
      "server.js": `${EXPRESS}app.get("/p${index}", target);\nfetch("/p${other}");\n`,
      "server.test.js": `import "./server.js";\ntest("a", () => fetch("/p${index}"));\n`,
    })),
  "a Go package of many files and tests": () =>
    filesOf(FILES, (index) => [
      `m${index}${index % 2 ? "_test" : ""}.go`,
      `package a\nvar v${index} = f${next(index)}()\nfunc f${index}() int { return v${next(index)} }\n`,
    ]),
  "many fixtures": () => ({
    "conftest.py": `import pytest\n${times(FILES, (index) => `@pytest.fixture\ndef f${index}(): target()`)}`,
    ...filesOf(FILES, (index) => [`test_${index}.py`, `def test_it(f${index}): f${index}.run()\n`]),
  }),
  "many ignore rules": () => ({
    ...filesOf(FILES, (index) => [`m${index}.ts`, TARGET]),
    ".gitignore": times(FILES / 5, (index) => `built${index}/**/*.log`),
  }),
};

export const WIDE_SHAPES: Shapes = { ...MEMBERS, ...MONOREPOS };
