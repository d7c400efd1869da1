import { expect, test } from "vitest";
import { inMemory, lines } from "../support/workspace.ts";

const part = (n: number) =>
  lines(
    'import express from "express";',
    'import { prisma } from "./db.js";',
    `import { save${(n + 1) % 3} } from "./part${(n + 1) % 3}.js";`,
    `export function save${n}(other) { other.close(); return prisma.bill.create(save${(n + 1) % 3}()); }`,
    ...Array.from({ length: 2100 }, (_, at) => `export const value${at} = ${at};`),
    `express().get("/bills/${n}", () => save${n}());`,
  );

test("a graph that is made in batches equals one that is made at once", async () => {
  const workspace = await inMemory({
    "schema.prisma": lines("model Bill {", "  id Int @id", "}"),
    "db.js": lines(
      'import { PrismaClient } from "@prisma/client";',
      "export const prisma = new PrismaClient();",
    ),
    ...Object.fromEntries([0, 1, 2].map((n) => [`part${n}.js`, part(n)])),
  });
  const { request: _, ...inBatches } = await workspace.graph({ export: true });
  const { request: __, ...atOnce } = await workspace.graph({ export: true, limit: 1_000_000 });
  expect(inBatches.nodes.length).toBeGreaterThan(6000);
  const writers = inBatches.edges.filter(({ relation, to }) => relation === "writes" && to === "table:Bill");
  expect(writers.map(({ path }) => path)).toEqual(["part0.js", "part1.js", "part2.js"]);
  expect(JSON.stringify(inBatches)).toBe(JSON.stringify(atOnce));
});
