import { describe, expect, test } from "vitest";
import { fixturesIn, readMarks } from "../support/samples.ts";
import { inMemory, lines } from "../support/workspace.ts";
import { outlineOf } from "./outlines.ts";

const SAMPLES = fixturesIn("outlines").map(({ name, text }) => ({
  path: name.replace(/\.txt$/, ""),
  ...readMarks(text),
}));

describe.each(SAMPLES)("$path", ({ path, text, marks: outline }) => {
  test("has the declarations marked in it", async () => {
    expect(await outlineOf(path, text)).toEqual({ outline, problem: undefined });
  });

  test("gives ranges inside the file wherever it is cut off", async () => {
    for (let length = 0; length < text.length; length += 13) {
      const cut = text.slice(0, length);
      const found = await outlineOf(path, cut);
      expect(found.problem).not.toBe("parser-failed");
      const ends = found.outline.map((entry) => Number(/(\d+)(?: hidden)?$/.exec(entry)?.[1]));
      expect(Math.max(0, ...ends)).toBeLessThanOrEqual(cut.split("\n").length);
    }
  });
});

test.each([
  ["a.rs", "fn before() {}", "fn broken() { let = ; }", "fn after() {}"],
  ["A.java", "class before {}", "class Broken { int x = ; }", "class after {}"],
  ["a.kt", "fun before() {}", "fun broken() { f(1 2) }", "fun after() {}"],
  ["a.rb", "def before; end", "def broken; f(1,,2); end", "def after; end"],
  ["a.php", "<?php function before() {}", "function broken() { $x = ; }", "function after() {}"],
  ["A.cs", "class before {}", "class Broken { int x = ; }", "class after {}"],
  ["a.c", "void before() {}", "void broken() { int x = ; }", "void after() {}"],
  ["a.cpp", "void before() {}", "void broken() { int x = ; }", "void after() {}"],
  ["a.swift", "func before() {}", "func broken() { f(1,,2) }", "func after() {}"],
])("a syntax error in %s leaves the declarations around it", async (path, ...source) => {
  const { outline, problem } = await outlineOf(path, lines(...source));
  expect(problem).toBe("syntax-error");
  expect(outline[0]).toMatch(/ before 1\b/);
  expect(outline.at(-1)).toMatch(/ after 3\b/);
});

test("a crash of Ruby's scanner costs only that file's structure", async () => {
  const tag = "A".repeat(300);
  const workspace = await inMemory({
    "a.rb": lines("def earlier; end"),
    "b.rb": lines(`text = <<${tag}`, "needle", tag),
    "c.rb": lines("def later; end"),
  });
  expect((await workspace.index({})).partial).toEqual([{ path: "b.rb", reason: "parser-failed" }]);
  expect((await workspace.ask({ query: "needle" })).hits).toMatchObject([{ path: "b.rb", line: 2 }]);
  expect((await workspace.ask({ query: "later" })).hits).toMatchObject([{ path: "c.rb", kind: "function" }]);
});

test.each([
  ["a.cs", "class A {\n#if X\n  void F(int a) {\n#else\n  void F() {\n#endif\n  }\n}\n", "method A.F 3-7"],
  ["a.c", "void f(void) {\n  list_for_each(item, all) {\n    g();\n  }\n}\n", "function f 1-5"],
  ["a.kt", "fun f() = when (a) {\n  is B if a.ok -> 1\n  else -> 2\n}\n", "function f 1-4"],
  [
    "a.go",
    'package a\nfunc f() {\n  g(new("a"), new(h(1)), new(T), new(map[int]T))\n}\n',
    "function f 2-4 hidden",
  ],
  ["a.swift", "struct A {\n  let _$id = g(/B.c, \\.[0])\n}\n", "field A._$id 2"],
  ["a.swift", "func f(a: sending A) { g(()) }\n", "function f 1"],
])("valid code in %s that its grammar fails on is still read", async (path, source, declaration) => {
  const { outline, problem } = await outlineOf(path, source);
  expect(problem).toBeUndefined();
  expect(outline).toContain(declaration);
});

test("a MATLAB file is not taken for broken Objective-C", async () => {
  const source = lines("% Adds up.", "function y = total(x)", "  y = sum(x');", "end");
  expect(await outlineOf("total.m", source)).toEqual({ outline: [], problem: "unsupported-language" });
});
