import { describe, expect, test } from "vitest";
import { makeFolder, writeFiles } from "../support/folder.ts";
import { inMemory, onDisk } from "../support/workspace.ts";
import { COLLECTION_LAYERS, TABLE_LAYERS } from "./data-layers.ts";
import { COLLECTIONS, TABLES } from "./mappers.ts";

const unindented = (files) =>
  Object.fromEntries(
    Object.entries<string>(files).map(([path, text]) => [
      path,
      text.replace(/^\n/, "").replace(/^ {6}/gm, ""),
    ]),
  );

const marksOf = (files) =>
  Object.entries<string>(files).flatMap(([path, text]) =>
    text.split("\n").flatMap((line, index) => {
      const marks = line.matchAll(/=> ((?:defines|reads|writes) \w+(?: \?)?)/g);
      return Array.from(marks, (mark) => `${path}:${index + 1} ${mark[1]}`);
    }),
  );

const spelt = (edges) =>
  edges
    .map(
      ({ path, line, relation, to, basis }) =>
        `${path}:${line} ${relation} ${to.split(":")[1]}${basis === "proven" ? "" : " ?"}`,
    )
    .sort();

describe.each([
  ["table", { ...TABLES, ...TABLE_LAYERS }],
  ["collection", { ...COLLECTIONS, ...COLLECTION_LAYERS }],
])("a %s", (kind, samples) => {
  test.each(Object.entries(samples))("through %s", async (_, sample) => {
    const marks = marksOf(unindented(sample)).sort();
    // The marks spell the tables' names, which would give them away to a search by words.
    const files = Object.fromEntries(
      Object.entries(unindented(sample)).map(([path, text]) => [
        path,
        text.replace(/=> (?:defines|reads|writes) \w+/g, ""),
      ]),
    );
    const names = [...new Set(marks.map((mark) => mark.split(" ")[2]))].sort();
    const whole = await (await inMemory(files)).graph({ export: true });
    expect(spelt(whole.edges.filter(({ to }) => /^(table|collection):/.test(to)))).toEqual(marks);
    const stores = whole.nodes.filter((node) => node.kind === kind);
    expect(stores.map(({ key }) => key.split(":")[1]).sort()).toEqual(names);

    // Asked for one by one, they are found by another way.
    const workspace = await inMemory(files);
    const edges = [];
    for (const name of names)
      edges.push(...(await workspace.graph(`${kind}:${name}`, { direction: "in" })).edges);
    expect(spelt(edges)).toEqual(marks);
    for (const name of names) {
      const { hits } = await workspace.ask(name, { kind: kind as "table" });
      const { path, line } = stores.find(({ key }) => key === `${kind}:${name}`);
      expect(hits[0]).toMatchObject({ kind, symbol: name, path, line });
    }
  });
});

test("ask finds a table whose name no file spells", async () => {
  const workspace = await inMemory(
    unindented({ "shop/models.py": TABLES.Django["shop/models.py"].replace(/#.*/g, "") }),
  );
  expect((await workspace.ask("shop_bill")).hits[0]).toMatchObject({
    kind: "table",
    symbol: "shop_bill",
    line: 5,
  });
  expect((await workspace.ask("bill", { kind: "table" })).hits.map(({ symbol }) => symbol)).toEqual([
    "shop_bill",
  ]);
  expect((await workspace.graph("SHOP_BILL")).matches).toEqual(["table:shop_bill"]);
});

test("an environment variable leads to the code that reads it", async () => {
  const workspace = await inMemory({
    "a.test.ts": "process.env.DATABASE_URL;\n",
    "b.ts": "export function connect() {\n  return process.env.DATABASE_URL;\n}\n",
  });
  const { edges } = await workspace.graph("DATABASE_URL", { direction: "in" });
  expect(edges.map(({ from, to }) => `${from} ${to}`)).toEqual([
    "function:b.ts#connect env:DATABASE_URL",
    "file:a.test.ts env:DATABASE_URL",
  ]);
  expect((await workspace.graph("connect", { direction: "out" })).edges).toEqual([edges[0]]);
  expect((await workspace.ask("database", { kind: "env" })).hits).toMatchObject([{ path: "b.ts", line: 2 }]);
});

test("a variable is read through a project's own helper, but not through one that sets it", async () => {
  const reads = [
    'envbool("A_1")',
    'get_env_or_default("A_2", 1)',
    'config.mustGetEnv("A_3")',
    'intFromEnv("A_4")',
  ];
  const decoys = [
    'setenv("B_1")',
    'delete_env("B_2")',
    'envelope("B_3")',
    'command.env("B_4")',
    'get_env("dev")',
  ];
  const workspace = await inMemory({ "a.py": [...reads, ...decoys].join("\n") });
  const { edges } = await workspace.graph({ export: true, relation: "reads" });
  expect(edges.map(({ to }) => to)).toEqual(["env:A_1", "env:A_2", "env:A_3", "env:A_4"]);
});

test("after edits, the map is the one that a fresh index gives", async () => {
  const root = makeFolder({
    ...unindented(TABLES.Django),
    "requirements.txt": "django\n",
    "a.sql": "DELETE FROM old;",
  });
  const kept = await onDisk(root, { cache: makeFolder() });
  const before = await kept.graph({ export: true });
  writeFiles(root, {
    "shop/models.py": unindented(TABLES.Django)["shop/models.py"].replace('"lines"', '"bill_rows"'),
    "requirements.txt": "django\nrequests\n",
    "a.sql": "DELETE FROM newer;",
  });
  const after = await kept.graph({ export: true });
  expect(after).toEqual(await (await onDisk(root)).graph({ export: true }));
  const added = after.nodes.filter(({ key }) => !before.nodes.some((node) => node.key === key));
  expect(added.map(({ key }) => key).sort()).toEqual([
    "package:pypi:requests",
    "table:bill_rows",
    "table:newer",
  ]);
});
