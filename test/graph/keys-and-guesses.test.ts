import { expect, test } from "vitest";
import { memoryFiles } from "../../runtimes/memory/index.ts";
import { inMemory, lines, onPorts } from "../support/workspace.ts";

test("a URL selects the endpoint that would serve it", async () => {
  const workspace = await inMemory({
    "app.js": lines(
      'const app = require("express")();',
      'app.get("/bills/:id", () => {});',
      'app.delete("/bills/:id", () => {});',
      'app.get("/bills/latest", () => {});',
    ),
  });
  const matches = async (key) => (await workspace.graph(key)).matches;
  expect(await matches("GET /bills/7")).toEqual(["endpoint:GET /bills/:id"]);
  expect(await matches("https://shop.example/bills/latest?full=1")).toEqual(["endpoint:GET /bills/latest"]);
  expect(await matches("/bills/7/lines")).toEqual([]);
});

test("a mistyped name is answered with the nearest one, if any is near", async () => {
  const workspace = await inMemory({ "a.js": "export function searchPath() {}\n" });
  expect(await workspace.graph("serchPath")).toMatchObject({ matches: [], nearest: "searchPath" });
  expect(await workspace.graph("sendLetter")).not.toHaveProperty("nearest");
});

test("the whole graph leaves out a guess that fits very many methods, and a node's own graph does not", async () => {
  const classes = Array.from(
    { length: 11 },
    (_, n) => `export class C${n} { run() {} ${n < 2 ? "stop() {}" : ""} }`,
  );
  const workspace = await inMemory({
    "a.js": lines(...classes, "export function use(x) { x.run(); x.run(); x.stop(); }"),
  });
  const { edges, omittedGuesses } = await workspace.graph({ export: true, relation: "calls" });
  expect(edges.map(({ to }) => to)).toEqual(["function:a.js#C0.stop", "function:a.js#C1.stop"]);
  expect(omittedGuesses).toBe(11);
  expect((await workspace.graph("use", { direction: "out" })).edges).toHaveLength(13);
});

test("a Rust trait is implemented by the type, seen from either end", async () => {
  const workspace = await inMemory({
    "lib.rs": lines("trait Sink {}", "impl Sink for Json {}", "struct Json;", "impl<S> Sink for Box<S> {}"),
  });
  const { edges } = await workspace.graph("Sink", { direction: "in", relation: "implements" });
  expect(edges.map(({ from }) => from)).toEqual(["type:lib.rs#Json", "file:lib.rs"]);
  expect((await workspace.graph("Json", { direction: "out" })).edges).toEqual([edges[0]]);
});

const times = (count, text) => Array.from({ length: count }, (_, n) => text(n));
async function callsOf(workspace, key) {
  const { edges } = await workspace.graph(key, { direction: "out", relation: "calls" });
  return edges.map(({ to, basis }) => `${to.split(":")[1]} ${basis}`);
}

test("very many functions of one name each keep their own callers", async () => {
  const workspace = await inMemory({
    "a.js": lines(...times(100, () => "run(() => { function helper() {} helper(); });")),
  });
  const { edges } = await workspace.graph("helper", { direction: "in", relation: "calls" });
  expect(edges.map(({ line }) => line)).toEqual(times(100, (n) => n + 1));
});

test("a very long line of heirs is followed for its nearest generations", async () => {
  const heirs = times(200, (n) => `class T${n + 1}(T${n}):\n  def m${n + 1}(self): pass`);
  const workspace = await inMemory({ "a.py": lines(...heirs, "def use():\n  T200().m180()\n  T200().m1()") });
  expect(await callsOf(workspace, "use")).toEqual([
    "a.py#T180.m180 proven",
    "a.py#T200 proven",
    "a.py#T200 proven",
    "a.py#T1.m1 possible",
  ]);
});

test("among very many Rust stars, one may still supply the path of another", async () => {
  const workspace = await inMemory({
    "Cargo.toml": '[package]\nname = "a"\n',
    "src/lib.rs": lines(...times(50, (n) => `mod m${n};\npub use m${n}::*;`), "pub use crate::tools::*;"),
    ...Object.fromEntries(times(49, (n) => [`src/m${n}.rs`, `pub fn f${n}() { crate::cut(); }\n`])),
    "src/m49.rs": "pub mod tools;\n",
    "src/m49/tools.rs": "pub fn cut() {}\n",
  });
  expect(await callsOf(workspace, "f48")).toEqual(["src/m49/tools.rs#cut proven"]);
});

test("a name that is added behind a large barrel is found by a workspace that stays open", async () => {
  const files = memoryFiles({
    ...Object.fromEntries(times(40, (n) => [`m${n}.ts`, `export function f${n}() {}\n`])),
    "index.ts": lines(...times(40, (n) => `export * from "./m${n}";`)),
    "use.ts": 'import { late } from "./index";\nexport function use() { late(); }\n',
  });
  const workspace = await onPorts({ files });
  expect(await callsOf(workspace, "function:use.ts#use")).toEqual([]);
  files.write("m7.ts", "export function late() {}\n");
  expect(await callsOf(workspace, "function:use.ts#use")).toEqual(["m7.ts#late proven"]);
});

test("large barrels of the same text each offer the names of their own folder", async () => {
  const folder = (name) => [
    ...times(40, (n) => [`${name}/m${n}.ts`, `export function ${name}${n}() {}\n`]),
    [`${name}/index.ts`, lines(...times(40, (n) => `export * from "./m${n}";`))],
  ];
  const workspace = await inMemory({
    ...Object.fromEntries(["a", "b"].flatMap(folder)),
    "use.ts": 'import { a1 } from "./a";\nimport { b2 } from "./b";\nexport function use() { a1(); b2(); }\n',
  });
  expect(await callsOf(workspace, "function:use.ts#use")).toEqual(["a/m1.ts#a1 proven", "b/m2.ts#b2 proven"]);
});
