import { expect, test } from "vitest";
import { TICKETS } from "../support/tickets.ts";
import { inMemory, lines } from "../support/workspace.ts";

const boxesOf = ({ boxes }) =>
  boxes.map(({ name, kind, isOutside }) => `${kind} ${name}${isOutside ? " outside" : ""}`).sort();
const arrowsOf = ({ boxes, arrows }) => {
  const nameOf = (id) => boxes.find((box) => box.id === id).name;
  return arrows.map(
    ({ from, to, through, uses: [use] }) =>
      `${nameOf(from)} ${through} ${nameOf(to)} ${use.path}:${use.line}`,
  );
};

test("a system is its services, with what passes between them, each cited", async () => {
  const diagram = await (await inMemory(TICKETS)).diagram();
  expect(boxesOf(diagram)).toEqual([
    "database api data",
    "service api",
    "service cache",
    "service mailer",
    "service site",
  ]);
  expect(arrowsOf(diagram)).toEqual([
    "site endpoint api site/src/button.js:2",
    "api topic mailer api/orders/refund.js:10",
    "api table api data api/orders/refund.js:7",
    "site dependency api compose.yaml:2",
    "api dependency cache compose.yaml:3",
  ]);
  expect(diagram.arrows[2].uses.map(({ act }) => act)).toEqual(["reads", "writes"]);
});

test("inside a folder, its neighbours are marked as outside, and tests are left out", async () => {
  const workspace = await inMemory(TICKETS);
  const diagram = await workspace.diagram("api/orders");
  expect(boxesOf(diagram)).toEqual([
    "database api data outside",
    "file refund.js",
    "file rules.js",
    "folder http outside",
    "service mailer outside",
  ]);
  expect(arrowsOf(diagram)).toContain("refund.js call rules.js api/orders/refund.js:8");
  expect(arrowsOf(diagram)).toContain("http import refund.js api/http/routes.js:2");
  await expect(workspace.diagram("api/absent")).rejects.toThrow("api/absent is no folder");
});

test("a folder that holds nearly everything is opened, and migrations do not count", async () => {
  const migrations = Array.from({ length: 9 }, (_, at) => [`db/migrate/00${at}_step.py`, "x = 1\n"]);
  const workspace = await inMemory({
    ...Object.fromEntries(migrations),
    "setup.py": "x = 1\n",
    "shop/web/views.py": lines("from shop.core import cart"),
    "shop/core/cart.py": "x = 1\n",
    "shop/core/price.py": "x = 1\n",
    "shop/web/forms.py": "x = 1\n",
  });
  const diagram = await workspace.diagram();
  expect(boxesOf(diagram)).toEqual(["file setup.py", "folder core", "folder web"]);
  expect(arrowsOf(diagram)).toEqual(["web import core shop/web/views.py:1"]);
});

test("impact lists the nearest test cases first, and as many as are asked for", async () => {
  const workspace = await inMemory(TICKETS);
  const casesOf = async (cases) =>
    (await workspace.impact("api/orders/rules.js#refundable", { cases })).tests[0];
  expect((await casesOf(2)).cases.map(({ name }) => name)).toEqual(["only paid tickets", "refunds 1"]);
  expect(await casesOf(undefined)).toMatchObject({ cases: { length: 20 }, caseCount: 25 });
});
