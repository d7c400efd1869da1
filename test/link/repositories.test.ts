import { join } from "node:path";
import { expect, test } from "vitest";
import { initRepo, makeFolder, writeFiles } from "../support/folder.ts";
import { onDisk } from "../support/workspace.ts";

test("callers are found in each repository that imports lead to, also when an edit makes the link", async () => {
  const root = makeFolder();
  const sources = {
    money: "export class Purse {\n  spend() {}\n}\n",
    shop: 'import { Purse } from "money";\nexport const purse = new Purse();\n',
    till: 'import { purse } from "shop";\npurse.spend();\n',
    kiosk: "export const sell = (purse) => purse.spend();\n",
  };
  for (const [name, text] of Object.entries(sources)) {
    const manifest = { name, main: "index.js", dependencies: { money: "*", shop: "*" } };
    initRepo(join(root, name), { "package.json": JSON.stringify(manifest), "index.js": text });
  }
  const workspace = await onDisk(root, { cache: makeFolder() });
  const reached = async () => {
    const { edges } = await workspace.graph({ key: "Purse.spend", direction: "in" });
    const { tests } = await workspace.impact({ paths: ["money/index.js:2"] });
    return [
      edges.flatMap(({ relation, path }) => (relation === "calls" ? path : [])).sort(),
      tests.map(({ path }) => path),
    ];
  };
  writeFiles(root, { "kiosk/sell.test.js": 'test("sells", () => purse.spend());\n' });
  expect(await reached()).toEqual([["till/index.js"], []]);

  writeFiles(root, {
    "kiosk/sell.test.js": 'import { purse } from "shop";\ntest("sells", () => purse.spend());\n',
  });
  expect(await reached()).toEqual([["kiosk/sell.test.js", "till/index.js"], ["kiosk/sell.test.js"]]);
});
