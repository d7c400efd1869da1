// Workspaces of extreme shapes go through every query. Linear work takes seconds on these, and quadratic work many minutes.

import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PROJECT } from "../support/cli.ts";
import { makeFolder } from "../support/folder.ts";
import { HTTP_SHAPES } from "./http-shapes.ts";
import { SOURCE_SHAPES } from "./source-shapes.ts";
import { WIDE_SHAPES } from "./wide-shapes.ts";
import { WORKSPACE_SHAPES } from "./workspace-shapes.ts";

const MOST_CPU_SECONDS = 60;
const MOST_MEGABYTES = 2048;
const COMMANDS = 11;

test.each(Object.entries({ ...WORKSPACE_SHAPES, ...WIDE_SHAPES, ...SOURCE_SHAPES, ...HTTP_SHAPES }))(
  "%s",
  (_, make) => {
    const files = make();
    const args = [
      "--liftoff-only",
      join(PROJECT, "test/odd/exercise.mjs"),
      makeFolder(files),
      Object.keys(files)[0],
      "target",
    ];
    const { stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8", timeout: 600_000 });
    const costs = (stdout.match(/.+/g) ?? []).map((line) => JSON.parse(line));
    expect(stderr).toBe("");
    expect(costs).toHaveLength(COMMANDS);
    expect(
      costs.filter(({ seconds, megabytes }) => seconds > MOST_CPU_SECONDS || megabytes > MOST_MEGABYTES),
    ).toEqual([]);
  },
);
