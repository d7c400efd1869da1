import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openWorkspace } from "../../core/index.ts";
import { memoryFiles } from "../../runtimes/memory/index.ts";

const compiled = (file) =>
  new WebAssembly.Module(readFileSync(new URL(`../../dist/wasm/${file}`, import.meta.url)));

test("a packed grammar works from a host that compiles each binary as it is, and no other is loaded", async () => {
  const loaded = [];
  const load = async (file) => {
    loaded.push(file);
    return compiled(file);
  };
  const workspace = await openWorkspace({
    files: memoryFiles({ "Till.cs": "class Till {}" }),
    wasm: { load },
  });
  expect((await workspace.graph("Till")).matches).toContain("type:Till.cs#Till");
  await workspace.close();
  expect(WebAssembly.Module.customSections(compiled("csharp.wasm"), "gzip")).toHaveLength(1);
  // A process that other tests share may hold some of these already.
  expect(["csharp.wasm", "lexer-input.wasm", "sqlite.wasm", "tree-sitter.wasm"]).toEqual(
    expect.arrayContaining(loaded),
  );
});
