import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { makeRepo } from "../support/folder.ts";
import { lines, onDisk } from "../support/workspace.ts";
import { changesOf, named, testsOf } from "./support.ts";

test("a changed line of TOML belongs to its key, whatever a string above it looks like", async () => {
  const manifest = (last) =>
    lines("[project] # ours", '  description = """', "[dependencies]", `decoy = ${last}`, '"""');
  const root = makeRepo({ "pyproject.toml": manifest("1") });
  writeFileSync(join(root, "pyproject.toml"), manifest("2"));
  expect(changesOf(await (await onDisk(root)).impact({}))).toEqual(["modified project.description"]);
});

test("Gradle's settings affect the tests of the JVM, and no others", async () => {
  const files = {
    "settings.gradle": "include 'app'\n",
    "app/src/test/java/SumTest.java": "class SumTest { @Test void adds() {} }\n",
    "web/sum.test.js": 'test("adds", () => {});\n',
  };
  expect(testsOf(await named(files, "settings.gradle"))).toEqual(["app/src/test/java/SumTest.java"]);
});
