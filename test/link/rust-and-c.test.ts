import { expect, test } from "vitest";
import { inMemory } from "../support/workspace.ts";

/** The possible calls, which must be the same when each callee is asked for its callers. */
async function possibleCalls(files: Record<string, string>): Promise<string[]> {
  const workspace = await inMemory(files);
  const { edges, nodes } = await workspace.graph({ export: true });
  const describe = (all: typeof edges) => {
    const calls = all.filter(({ relation, basis }) => relation === "calls" && basis === "possible");
    return [...new Set(calls.map(({ path, line, to }) => `${path}:${line} ${to.split(":")[1]}`))].sort();
  };
  const incoming: typeof edges = [];
  for (const { key } of nodes)
    if (key.includes("#")) incoming.push(...(await workspace.graph({ key, direction: "in" })).edges);
  expect(describe(incoming)).toEqual(describe(edges));
  return describe(edges);
}

test("a call through a field may run each function that is stored in that field", async () => {
  const calls = await possibleCalls({
    "ops.h": [
      "struct op { const char *name; int (*run)(int); void (*stop)(void); };",
      "typedef struct op op_t;",
      "struct job { int (*run)(int); };",
    ].join("\n"),
    "table.c": '#include "ops.h"\nstatic int twice(int n) {}\nop_t ops[] = { { "twice", twice } };',
    "named.c": [
      '#include "ops.h"',
      "static int half(int n) {}\nstatic int later(int n) {}\nstatic int decoy(int n) {}\nstatic void halt(void) {}",
      "struct op one = { .stop = halt, .run = &half };",
      "void set(struct op *o, struct job *j) { o->run = later; j->run = decoy; }",
    ].join("\n"),
    "vm.c":
      '#include "ops.h"\nint step(struct op *o) { return o->run(1); }\nvoid end(op_t *o) { (*o[1].stop)(); }',
  });
  expect(calls).toEqual([
    "vm.c:2 named.c#half",
    "vm.c:2 named.c#later",
    "vm.c:2 table.c#twice",
    "vm.c:3 named.c#halt",
  ]);
});

test("no call leads into a crate that the caller's crate does not depend on", async () => {
  const manifest = (name: string, rest = "") => `[package]\nname = "${name}"\n${rest}`;
  const type = "pub struct A; impl A { pub fn pay(&self) {} }";
  const calls = await possibleCalls({
    "app/Cargo.toml": manifest("app", '[dependencies]\nnear = { path = "../near" }'),
    "app/src/lib.rs": "fn run() { other::make().0.pay(); for it in x!() { it.pay(); } }",
    "app/src/bin/tool.rs": `${type}\nimpl near::Task for A { fn start(&self) {} }`,
    "near/Cargo.toml": manifest(
      "near",
      '[dependencies]\nfar = { path = "../far" }\n[dev-dependencies]\ndecoy = { path = "../decoy" }',
    ),
    "near/src/lib.rs": `${type}\npub trait Task { fn start(&self); }\nfn go(task: &dyn Task) { task.start(); }`,
    "far/Cargo.toml": manifest("far"),
    "far/src/lib.rs": type,
    "decoy/Cargo.toml": manifest("decoy"),
    "decoy/src/lib.rs": type,
  });
  expect(calls).toEqual(["app/src/lib.rs:1 far/src/lib.rs#A.pay", "app/src/lib.rs:1 near/src/lib.rs#A.pay"]);
});

test("a trait's method in a later crate still reaches the tests that hand its type to the trait's crate", async () => {
  const workspace = await inMemory({
    "near/Cargo.toml": '[package]\nname = "near"',
    "near/src/lib.rs": "pub trait Task { fn start(&self); }\npub fn go(task: &dyn Task) { task.start(); }",
    "app/Cargo.toml": '[package]\nname = "app"\n[dependencies]\nnear = { path = "../near" }',
    "app/src/lib.rs": "pub struct A;\nimpl near::Task for A {\n  fn start(&self) {}\n}\npub fn idle() {}",
    "app/tests/run.rs": "#[test]\nfn runs() { near::go(&app::A); }",
    "app/tests/idle.rs": "#[test]\nfn idles() { app::idle(); }",
  });
  const { tests } = await workspace.impact("app/src/lib.rs:3");
  expect(tests.map(({ path }) => path)).toEqual(["app/tests/run.rs"]);
});
