import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { readSettings } from "../../core/discover/settings.ts";
import { memoryFiles } from "../../runtimes/memory/index.ts";
import { nodeFiles } from "../../runtimes/node/files.ts";
import { makeFolder } from "../support/folder.ts";
import { ownHome, utf16 } from "./support.ts";

beforeEach(ownHome);

const DEFAULTS = { files: 250_000, textBytes: 4 * 2 ** 30, fileBytes: 2 * 2 ** 20, depth: 60 };
const read = (content) => readSettings(memoryFiles({ "repocite.json": content }));

test("no file, or an empty one, gives the defaults", async () => {
  expect(await readSettings(memoryFiles({}))).toEqual({ limits: DEFAULTS, parseUpFront: 10_000 });
  expect(await read("// nothing yet\n")).toEqual({ limits: DEFAULTS, parseUpFront: 10_000 });
});

test.each([
  ["comments and trailing commas", '{ // deep\n "version": 1, "limits": { "depth": 5, }, }'],
  ["a BOM and CRLF", '\ufeff{\r\n"limits":{"depth":5}}'],
  ["UTF-16", utf16('\ufeff{"limits":{"depth":5}}')],
])("reads %s", async (_, content) => {
  expect(await read(content)).toMatchObject({ limits: { ...DEFAULTS, depth: 5 } });
});

test.each([
  ["Upgrade repocite", '{"version": 2, "future": true}'],
  ['"version" must be 1', '{"version": "1"}'],
  ['unknown key "limit"', '{"limit": {}}'],
  ['unknown key "limits.file"', '{"limits": {"file": 1}}'],
  ['"limits.files" must be a whole number', '{"limits": {"files": "10"}}'],
  ['"limits.depth" must be a whole number', '{"limits": {"depth": 0}}'],
  ['"parseUpFront" must be a whole number', '{"parseUpFront": 0.5}'],
  ['"limits" must be an object', '{"limits": null}'],
  ["the document must be an object", "[]"],
  ["line 2 is not valid JSON", '{\n"limits" {}}'],
  ["nested too deeply", "[".repeat(500_000)],
])("refuses: %s", async (cause, content) => {
  await expect(read(content)).rejects.toMatchObject({
    code: "invalid-settings",
    message: expect.stringContaining(cause),
  });
});

test("a symlink is not followed", async () => {
  const root = makeFolder();
  symlinkSync(join(makeFolder({ "other.json": "{}" }), "other.json"), join(root, "repocite.json"));
  await expect(readSettings(nodeFiles(root))).rejects.toThrow("symlink");
});
