import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openWorkspace } from "../../core/index.ts";
import { memoryFiles } from "../../runtimes/memory/index.ts";

test("a packed grammar works from a host that compiles each binary as it is", async () => {
  const modules = new Map();
  const load = async (file) => {
    modules.set(
      file,
      new WebAssembly.Module(readFileSync(new URL(`../../dist/wasm/${file}`, import.meta.url))),
    );
    return modules.get(file);
  };
  const workspace = await openWorkspace({
    files: memoryFiles({ "Till.cs": "class Till {}" }),
    wasm: { load },
  });
  expect((await workspace.graph("Till")).matches).toContain("type:Till.cs#Till");
  await workspace.close();
  expect(WebAssembly.Module.customSections(modules.get("csharp.wasm"), "gzip")).toHaveLength(1);
  expect([...modules.keys()].sort()).toEqual(["csharp.wasm", "sqlite.wasm", "tree-sitter.wasm"]);
});
