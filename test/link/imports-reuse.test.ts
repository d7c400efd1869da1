import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { importTableOf } from "../../core/link/import-table.ts";
import { openModules } from "../../core/link/modules.ts";
import { Session } from "../../core/operations/session/session.ts";
import { nodeHost } from "../../runtimes/node/host.ts";
import { makeFolder, writeFiles } from "../support/folder.ts";

const FILES = {
  "package.json": "{}",
  "src/main.ts": 'import "./cart";\nimport "./later";\n',
  "src/cart.ts": "export {};\n",
  "src/cart.test.ts": 'import "./cart";\n',
  "shop/__init__.py": "",
  "shop/pay.py": "from . import tax\nimport extras.gift\n",
  "shop/tax.py": "",
  "src/menu.ts": 'import.meta.glob("./pages/**/*.ts");\n',
  "src/pages/home.ts": "",
  "checks/conftest.py": "",
  "checks/test_tax.py": "import tax\n",
};

/** Every file's row, and whether the imports of `src/main.ts` had to be resolved for it. */
async function tableIn(root, cache) {
  const session = new Session(nodeHost(root, cache));
  const call = { session, from: ".", warn() {} };
  const found = await session.query(call, true, async (snapshot) => {
    const table = await importTableOf(snapshot);
    const rows = snapshot.files.map(({ id, path }) => {
      return [path, [...table.importsOf(id)], [...table.importersOf(id)], table.centrality(id)];
    });
    const { lookedUp } = (await openModules(snapshot)).context;
    return { rows, manifests: table.manifests, resolvedAll: lookedUp.mayHave("path", "src/later.ts") };
  });
  await session.close();
  return found;
}

test.each([
  ["a document is added", { "NOTES.md": "# Notes" }, false],
  ["a script that nobody imported is added", { "src/a.ts": 'import "./cart";' }, false],
  ["a module is added with its import", { "shop/a.py": "", "shop/tax.py": "from . import a" }, false],
  ["a test is removed", "src/cart.test.ts", false],
  ["a file that was looked for is added", { "src/later/index.ts": "export {};" }, true],
  ["an imported file is removed", "shop/tax.py", true],
  ["a folder gets its first module", { "extras/gift.py": "" }, true],
  ["a file that a glob matches is added", { "src/pages/new/deep.ts": "" }, true],
  ["a file that a glob matches is removed", "src/pages/home.ts", true],
  ["a conftest.py adds to sys.path", { "checks/conftest.py": 'sys.path.append("shop")' }, true],
  ["a manifest is added", { "tsconfig.json": "{}" }, true],
  ["a language arrives", { "lib.rb": "" }, true],
])("when %s, the imports are a fresh index's", async (_, change, resolvedAll) => {
  const root = makeFolder(FILES);
  const cache = makeFolder();
  await tableIn(root, cache);
  if (typeof change === "string") rmSync(join(root, change));
  else writeFiles(root, change);
  expect(await tableIn(root, cache)).toEqual({ ...(await tableIn(root, false)), resolvedAll });
});
