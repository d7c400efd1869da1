import { expect, test } from "vitest";
import { PROJECT } from "../support/cli.ts";
import { makeFolder } from "../support/folder.ts";
import { replay } from "../support/replay.ts";

// A part of this project's own history, which has servers, clients and tests. `npm run bench -- replay` takes any clone.
const PATHS = ["api", "base", "operations", "search"]
  .map((name) => `core/${name}`)
  .concat("runtimes/server", "runtimes/mcp", "runtimes/cli", "runtimes/edge", "test/server");

test("through a hundred real commits, an open workspace answers as a fresh index does", async () => {
  const history = { source: PROJECT, last: "49ca35c5", commits: 100, paths: PATHS };
  const { differences, compared } = await replay({ ...history, scratch: makeFolder(), compareEvery: 10 });
  expect(differences).toEqual([]);
  expect(compared).toBeGreaterThan(100);
}, 400_000);
