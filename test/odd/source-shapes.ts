import { DEEP, FILES, filling, HEIRS, nested, type Shapes, times, WIDE } from "./shapes.ts";

/** How a language writes the few things that the shapes are made of. */
interface Syntax {
  start?: string;
  func(name: string, body: string): string;
  method(name: string, body: string): string;
  type(name: string, base: string, members: string): string;
  load(name: string): string;
  /** One declaration of several variables. */
  variables(names: string[]): string;
  /** Ends a statement. */
  end: string;
}

const braces = (head: string, body: string) => `${head} {\n${body}\n}`;
const indented = (head: string, body: string) => `${head}:\n ${body.replaceAll("\n", "\n ") || "pass"}`;
const ended = (head: string, body: string) => `${head}\n${body}\nend`;

function braced(
  func: string,
  method: string,
  type: string,
  load: string,
  variables: string,
  end = ";",
): Syntax {
  return {
    func: (name, body) => braces(func.replace("%", name), body),
    method: (name, body) => braces(method.replace("%", name), body),
    type: (name, base, members) => braces(type.replace("%", name).replace("^", base), members),
    load: (name) => load.replaceAll("%", name),
    variables: (names) => variables.replace("%", names.join(",\n")),
    end,
  };
}

/** For languages whose functions must lie in a class. */
function classBound(syntax: Syntax): Syntax {
  return { ...syntax, func: (name, body) => braces(`class Of_${name}`, syntax.method(name, body)) };
}

const script = braced(
  "export function %()",
  "%()",
  "export class % extends ^",
  'import { % } from "./%";',
  "let %;",
);
const cpp = braced("void %()", "void %()", "struct % : ^", '#include "%.h"', "int %;");

const SYNTAXES: Record<string, Syntax> = {
  ts: script,
  js: script,
  py: {
    func: (name, body) => indented(`def ${name}()`, body),
    method: (name, body) => indented(`def ${name}(self)`, body),
    type: (name, base, members) => indented(`class ${name}(${base})`, members),
    load: (name) => `from ${name} import *`,
    variables: (names) => `(${names.join(",\n")}) = g()`,
    end: "",
  },
  go: {
    ...braced("func %()", "", "", 'import "example.com/%"', "var % int", ""),
    start: "package a\n",
    method: (name, body) => braces(`func (self Target) ${name}()`, body),
    type: (name, base, members) => `type ${name} struct { ${base} }\n${members}`,
  },
  rs: braced("pub fn %()", "fn %(&self)", "trait %: ^", "use crate::%::*;", "fn f() { let (%) = g(); }"),
  java: classBound(braced("", "void %()", "class % extends ^", "import %.*;", "class V { int %; }")),
  cs: classBound(braced("", "void %()", "class % : ^", "using %;", "class V { int %; }")),
  kt: braced("fun %()", "fun %()", "open class % : ^()", "import %.*", "val (%) = g()", ""),
  scala: braced("def %() =", "def %() =", "class % extends ^", "import %._", "val (%) = g()", ""),
  dart: braced("void %()", "void %()", "class % extends ^", "import '%.dart';", "var %;"),
  m: {
    ...braced("void %()", "- (void)%", "", '#import "%.h"', "int %;"),
    start: "#import <Kit/Kit.h>\n",
    type: (name, base, members) =>
      `@interface ${name} : ${base}\n@end\n@implementation ${name}\n${members}\n@end`,
  },
  sh: {
    ...braced("%()", "%()", "%()", ". ./%.sh", "", ""),
    variables: (names) => `export ${names.join("=1 ")}=1`,
  },
  swift: braced("func %()", "func %()", "class %: ^", "import %", "var %: Int", ""),
  php: {
    ...braced("function %()", "function %()", "class % extends ^", "use A\\%;", "use A\\{%};"),
    start: "<?php\n",
  },
  ex: {
    func: (name, body) => ended(`def ${name} do`, body),
    method: (name, body) => ended(`def ${name} do`, body),
    type: (name, base, members) => ended(`defmodule ${name} do\nuse ${base}\n@behaviour ${base}`, members),
    load: (name) => `import ${name.toUpperCase()}`,
    variables: (names) => ended("defmodule V do", `defstruct [:${names.join(",\n:")}]`),
    end: "",
  },
  lua: {
    func: (name, body) => ended(`function ${name}()`, body),
    method: (name, body) => ended(`function Target:${name}()`, body),
    type: (name, base, members) => `${name} = ${base}:extend()\n${members}`,
    load: (name) => `local ${name} = require "${name}"`,
    variables: (names) => `local ${names.join(",\n")} = g()`,
    end: "",
  },
  tf: braced(
    'output "%"',
    "%",
    'resource "^" "%"',
    'module "%" { source = "./%" }',
    "locals { a = [%] }",
    "",
  ),
  rb: {
    func: (name, body) => ended(`def ${name}`, body),
    method: (name, body) => ended(`def ${name}`, body),
    type: (name, base, members) => ended(`class ${name} < ${base}`, members),
    load: (name) => `require "${name}"`,
    variables: (names) => ended("class V", `attr_reader :${names.join(",\n:")}`),
    end: "",
  },
  cpp: { ...cpp, type: (...parts) => `${cpp.type(...parts)};` },
  c: { ...cpp, type: (name, base) => `struct ${name} { struct ${base} *base; };`, method: () => "" },
};

/** Each shape is the texts of a workspace's files. */
function sourcesIn({ func, method, type, load, variables, end }: Syntax): Record<string, () => string[]> {
  const inTarget = (statement: string) => func("target", statement + end);
  const call = (name: string) => `${name}()${end}`;
  const calls = (count: number) => times(count, (index) => call(`f${index}`));
  const heir = (index: number) =>
    type(`T${index}`, `T${(index + 1) % HEIRS}`, method("target", call("other")));
  return {
    "a line of 2 MB": () =>
      [`f("${filling("select a, ")}")`, `${filling("a")}()`, `f(${filling(" ")})`].map(inTarget),
    "deep nesting": () =>
      [
        nested("f(", "1", ")"),
        `f(${nested("[", "1", "]")})`,
        nested("{\n", "", "}\n"),
        `f${"([{".repeat(DEEP)}`,
        `f()${".g()".repeat(DEEP)}`,
        `f("select * from a"${' + "b"'.repeat(DEEP)})`,
      ].map(inTarget),
    "long lists": () => [
      [
        times(WIDE, (index) => load(`m${index}`)),
        variables(times(WIDE, (index) => `v${index}`).split("\n")),
        inTarget(`${calls(100)}\ntarget(${times(WIDE, () => "a", ",\n")})`),
      ].join("\n"),
    ],
    "many functions": () => [
      times(DEEP, (index) => func(index ? `f${index}` : "target", call(`f${index + 1}`))),
    ],
    "many methods": () => [
      type(
        "Target",
        "Base",
        times(DEEP, (index) => method(`m${index}`, call(`m${index + 1}`))),
      ),
    ],
    "many overloads": () => [
      type(
        "Target",
        "Base",
        times(DEEP, () => method("target", call("target"))),
      ),
    ],
    "a cycle of heirs": () => [times(HEIRS, heir)],
    "many heirs": () => [
      times(FILES, (index) =>
        type(index ? `T${index}` : "Base", index ? "Base" : "Root", method("target", "")),
      ),
    ],
  };
}

export const SOURCE_SHAPES: Shapes = Object.fromEntries(
  Object.entries(SYNTAXES).flatMap(([extension, syntax]) =>
    Object.entries(sourcesIn(syntax)).map(([shape, sources]) => [
      `${extension}: ${shape}`,
      () =>
        Object.fromEntries(
          sources().map((text, at) => [`a${at}.${extension}`, `${syntax.start ?? ""}${text}\n`]),
        ),
    ]),
  ),
);
