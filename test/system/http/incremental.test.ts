import { rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { RouteTree } from "../../../core/system/http/route-tree.ts";
import { makeFolder, writeFiles } from "../../support/folder.ts";
import { filesIn, fixturesIn } from "../../support/samples.ts";
import { inMemory, lines, onDisk } from "../../support/workspace.ts";
import { mapOf } from "./support.ts";

const builds = vi.spyOn(RouteTree.prototype, "endpoints");

/** Files on disk with a stored index. `change` takes each path's new text, or undefined to remove the file. */
async function folderOf(initial) {
  const files = { ...initial };
  const [root, cache] = [makeFolder(files), makeFolder()];
  let workspace = await onDisk(root, { cache });
  await mapOf(workspace);
  return {
    files,
    change(changes) {
      for (const [path, text] of Object.entries(changes)) {
        if (text === undefined) {
          rmSync(join(root, path), { force: true });
          delete files[path];
        } else {
          writeFiles(root, { [path]: text });
          files[path] = text;
        }
      }
    },
    /** Checks the map against a fresh index's, and tells whether the routes were read again for it. */
    async check(reopen) {
      if (reopen) {
        await workspace.close();
        workspace = await onDisk(root, { cache });
      }
      builds.mockClear();
      const map = await mapOf(workspace);
      const rebuilt = builds.mock.calls.length > 0;
      expect(map).toEqual(await mapOf(await inMemory(files)));
      return { rebuilt, map };
    },
  };
}

const SERVICE = {
  "app.js": lines(
    'const app = require("express")();',
    'app.use(process.env.API_PREFIX, require("./bills"));',
    'app.use("/later", require("./later"));',
  ),
  "bills.js": 'module.exports = require("express").Router().get("/bills", () => {});\n',
  "health.js": 'export function addHealth(app) {\n  app.get("/health", () => {});\n}\n',
  "sum.js": "export const sum = (a, b) => a + b;\n",
  ".env.example": "API_PREFIX=/v1\n",
  "config/routes.rb": lines("Rails.application.routes.draw do", '  get "due", to: "dues#index"', "end"),
  "lib/clock.rb": "class Clock\nend\n",
};

describe.each([
  ["in one open workspace", false],
  ["across reopenings", true],
])("%s", (_, reopen) => {
  test("the routes outlast changes that do not bear on them", async () => {
    const folder = await folderOf(SERVICE);
    for (const changes of [
      { "0-first.md": "# Notes\n" },
      { "a.js": 'export const first = new Map().get("/key");\n' },
      { "sum.js": "export const sum = (a, b) => b + a;\n" },
      { "lib/clock.rb": "class Clock\n  def now; end\nend\n" },
      { "lib/calendar.rb": "class Calendar\nend\n", "tool.go": "package main\n" },
      { "sum.js": undefined, "lib/clock.rb": undefined },
    ]) {
      folder.change(changes);
      expect(await folder.check(reopen), Object.keys(changes).join()).toMatchObject({ rebuilt: false });
    }
  });

  test("the routes follow each change that does", async () => {
    const folder = await folderOf(SERVICE);
    const caller = lines(
      'import express from "express";',
      'import { addHealth } from "./health.js";',
      "const inner = express.Router();",
      "addHealth(inner);",
      'express().use("/ops", inner);',
    );
    const controller = "class DuesController\n  def index; end\nend\n";
    for (const [changes, expected] of [
      [{ "later.js": SERVICE["bills.js"] }, { path: "/later/bills" }],
      [{ "ops.js": caller }, { path: "/ops/health" }],
      [
        { "app/dues_controller.rb": controller },
        { handlers: [expect.objectContaining({ file: "app/dues_controller.rb" })] },
      ],
      [{ ".env.example": "API_PREFIX=/v2\n" }, { path: "/v2/bills" }],
    ]) {
      const matching = expect.objectContaining(expected);
      expect((await folder.check(reopen)).map.endpoints).not.toContainEqual(matching);
      folder.change(changes);
      expect((await folder.check(reopen)).map.endpoints).toContainEqual(matching);
    }
  });
});

const STEPS = Number(process.env.EDIT_STEPS ?? 10);

/** Each gives the changes for one file of a fixture. `choice` is any number. */
const EDITS = {
  remove: (path) => ({ [path]: undefined }),
  restore: (path, text) => ({ [path]: text }),
  shift: (path, text) => ({ [path]: text.replace("\n", "\n\n") }),
  dropLine: (path, text, choice) => {
    const all = text.split("\n");
    return { [path]: all.toSpliced(choice % all.length, 1).join("\n") };
  },
  rewritePaths: (path, text) => ({ [path]: text.replace(/(["'= ])\/(\w)/g, "$1/new$2") }),
  copyBeside: (path, text) => ({ [path.replace(/[^/]+$/, "a_$&")]: text }),
  move: (path, text) => ({ [path]: undefined, [`moved/${path}`]: text }),
};

describe.each(fixturesIn("endpoints"))("$name", ({ text }) => {
  const original = filesIn(text);
  const paths = Object.keys(original);

  test("after any edits, the endpoints are a fresh index's", async () => {
    const step = fc.record({
      edit: fc.constantFrom("restore", "restore", ...Object.keys(EDITS)),
      path: fc.constantFrom(...paths),
      choice: fc.nat(1000),
      // The stored routes fall behind while no command has a use for them.
      after: fc.constantFrom("check", "check", "reopen", "reopen", "nothing"),
    });
    const seed = text.length;
    const [present] = fc.sample(fc.subarray(paths), { seed, numRuns: 1 });
    const folder = await folderOf(Object.fromEntries(present.map((path) => [path, original[path]])));
    for (const { edit, path, choice, after } of fc.sample(step, { seed, numRuns: STEPS, unbiased: true })) {
      folder.change(EDITS[edit](path, original[path], choice));
      if (after !== "nothing") await folder.check(after === "reopen");
    }
  });

  test("a new file that has nothing to do with them leaves the routes standing", async () => {
    const endings = new Set(paths.map((path) => /\.\w+$/.exec(path)?.[0] ?? ""));
    // A project file does bear on routes: it decides which application a controller belongs to.
    endings.delete(".csproj");
    // Any Blazor component may be a page, which only its text tells.
    endings.delete(".razor");
    const blank = (...names) =>
      Object.fromEntries(names.flatMap((name) => [...endings].map((ending) => [name + ending, "\n"])));
    // In a package of one or two files, the binder reads them all.
    const folder = await folderOf({ ...original, ...blank("0/one", "0/two") });
    folder.change(blank("0/three"));
    expect(await folder.check(true)).toMatchObject({ rebuilt: false });
  });
});
