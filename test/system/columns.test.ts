import { createPatch } from "diff";
import { describe, expect, test } from "vitest";
import { inMemory } from "../support/workspace.ts";
import { COLUMNS } from "./columns.ts";

const MARK = /=> ((?:defines|reads|writes) \w+\.\w+(?: \?)?)/g;

/** The marks spell the columns' names, which would give them away to a search by words. */
const unmarked = (files: Record<string, string>) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replace(MARK, "")]));

const spelt = (edges) =>
  edges
    .filter(({ from, to }) => to.startsWith("column:") && !from.startsWith("table:"))
    .map(
      ({ path, line, relation, to, basis }) =>
        `${path}:${line} ${relation} ${to.split(":")[1]}${basis === "proven" ? "" : " ?"}`,
    )
    .sort();

test.each(Object.entries(COLUMNS))("columns through %s", async (_, sample) => {
  const marks = Object.entries(sample)
    .flatMap(([path, text]) =>
      text
        .split("\n")
        .flatMap((line, at) => [...line.matchAll(MARK)].map((it) => `${path}:${at + 1} ${it[1]}`)),
    )
    .sort();
  const workspace = await inMemory(unmarked(sample));
  const edges = [];
  for (const name of new Set(marks.map((mark) => mark.split(" ")[2])))
    edges.push(...(await workspace.graph(`column:${name}`, { direction: "in" })).edges);
  expect(spelt(edges)).toEqual(marks);
  const exported = [];
  for (const relation of ["defines", "reads", "writes"] as const)
    exported.push(...(await workspace.graph({ export: true, relation })).edges);
  expect(spelt(exported)).toEqual(marks);
  expect(spelt((await workspace.graph({ export: true })).edges)).toEqual([]);
});

describe("a column", () => {
  const files = unmarked(COLUMNS.Prisma);

  test("is selected by its model's field, and found by ask and the wiki", async () => {
    const workspace = await inMemory(files);
    expect((await workspace.graph("Site.resetAt")).matches).toContain("column:site.reset_at");
    const { hits } = await workspace.ask("resetAt", { kind: "column" });
    expect(hits).toMatchObject([{ symbol: "site.reset_at", path: "schema.prisma", line: 2 }]);
    expect((await workspace.wiki()).pages.at(-1).markdown).toContain("Columns: `reset_at`");
  });

  test("has references under both of its names", async () => {
    const workspace = await inMemory(files);
    const inCode = async (key: string) =>
      (await workspace.refs({ key })).sites
        .filter(({ path }) => path === "sites.ts")
        .map(({ line, role, length }) => `${line} ${role} ${length}`);
    expect(await inCode("column:site.reset_at")).toEqual(["4 write 7", "8 read 7", "11 read 8"]);
    expect(await inCode("Site.resetAt")).toEqual(["4 write 7", "8 read 7"]);
  });

  test("is listed for its table, and for a function only if reads or writes are asked for", async () => {
    const workspace = await inMemory(files);
    const keysFrom = async (name: string, options = {}) =>
      (await workspace.graph(name, options)).nodes.map(({ key }) => key);
    expect(await keysFrom("table:site")).toContain("column:site.reset_at");
    expect(await keysFrom("sites.ts#reset", { relation: "writes" })).toContain("column:site.reset_at");
    expect(await keysFrom("sites.ts#reset")).toContain("table:site");
    expect(await keysFrom("sites.ts#reset")).not.toContain("column:site.reset_at");
  });
});

describe("the impact of a column", () => {
  const testsFor = (module: string, names: string[]) =>
    Object.fromEntries(
      names.map((name) => [
        `${name}.test.ts`,
        `import { ${name} } from "./${module}";\ntest("${name}", () => ${name}());\n`,
      ]),
    );
  async function testsAfter(files: Record<string, string>, path: string, after: string) {
    const workspace = await inMemory({ ...files, [path]: after });
    const { tests } = await workspace.impact({ diff: createPatch(path, files[path] ?? "", after) });
    return tests.map(({ path, basis }) => `${path.split(".")[0]} ${basis}`).sort();
  }

  const prisma = unmarked(COLUMNS.Prisma);
  prisma["sites.ts"] += `export function all() {
  return prisma.site.findMany();
}
export function count() {
  return prisma.site.count({ where: { kind: 1 } });
}
export function countBy(where) {
  return prisma.site.count({ where });
}
`;
  Object.assign(prisma, testsFor("sites", ["reset", "raw", "all", "count", "countBy", "decoy"]));

  test.each([
    ["dropped", /^ {2}resetAt.*\n/m, ""],
    ["given another name in the database", /reset_at/, "cleared_at"],
  ])("that is %s is proven only for the code that names it", async (_, old, fresh) => {
    expect(await testsAfter(prisma, "schema.prisma", prisma["schema.prisma"].replace(old, fresh))).toEqual([
      "all possible",
      "countBy possible",
      "raw proven",
      "reset proven",
    ]);
  });

  test("that a new migration drops leaves out the statements that name only others", async () => {
    const files = { ...unmarked(COLUMNS.SQL), ...testsFor("db", ["notes", "pay", "first", "decoy"]) };
    expect(await testsAfter(files, "migrations/2.sql", "ALTER TABLE bills DROP COLUMN paid_at;\n")).toEqual([
      "first possible",
      "pay proven",
    ]);
  });
});
