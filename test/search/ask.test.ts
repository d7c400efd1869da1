import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { cite, inMemory, lines } from "../support/workspace.ts";

const shop = await inMemory({
  "src/orders.ts": lines(
    "// 采购订单自动审批流程",
    "export class OrderService {",
    "  approveOrder(id: string) {",
    '    if (!id) throw new Error("order id must not be empty");',
    "    return query(`SELECT total FROM purchase_orders WHERE id = ?`);",
    "  }",
    "}",
  ),
  "src/routes.ts": lines(
    'import { OrderService } from "./orders";',
    "new OrderService().approveOrder('1'); // POL-358",
  ),
  "src/lib.rs": lines("fn main() {", "    foo::bar();", "    bar(foo);", "}"),
  "billing/invoice_total.py": lines(
    "def get_user_name(user):",
    "    return user.name  # Größe, Привет, café, ส่งข้อความ",
  ),
  "README.md": lines(
    "# Shop",
    "",
    "Orders are approved by a manager since v1.2 of the policy.",
    "Version 2 is v1 again.",
  ),
  "test/orders.test.ts": lines("approveOrder(approveOrder(approveOrder()));", "// POL 9, seat 358"),
  "tool.jl": lines("function launchRocket() end"),
});

describe("the first hit", () => {
  test.each([
    ["审批流程", "src/orders.ts:1"],
    ["订单", "src/orders.ts:1"],
    ["单", "src/orders.ts:1"],
    ["ข้อความ", "billing/invoice_total.py:2"],
    ["привет", "billing/invoice_total.py:2"],
    ["cafe", "billing/invoice_total.py:2"],
    ["POL-358", "src/routes.ts:2"],
    ["foo::bar", "src/lib.rs:2"],
    ["v1.2", "README.md:3"],
    ["order id must not be empty", "src/orders.ts:4"],
    ["SELECT total FROM purchase_orders", "src/orders.ts:5"],
    ["approved by a manager", "README.md:3"],
    ["approveOrder", "src/orders.ts:3"],
    ["approveorder", "src/orders.ts:3"],
    ["OrderService", "src/orders.ts:2"],
    ["OrderService.approveOrder", "src/orders.ts:3"],
    ["OrderService::approveOrder()", "src/orders.ts:3"],
    ["getUserName", "billing/invoice_total.py:1"],
    ["user name", "billing/invoice_total.py:1"],
    ["invoice total", "billing/invoice_total.py:1"],
    ["routes.ts", "src/routes.ts:1"],
    ["managers", "README.md:3"],
    ["rocket", "tool.jl:1"],
  ])("for %s is %s", async (query, citation) => {
    expect((await cite(shop, query))[0]).toBe(citation);
  });
});

test.each([
  ["wroclaw", "Wrocław"],
  ["Wrocław", "WROCLAW"],
  ["tromso", "TROMSØ"],
  ["strasse", "Straße"],
  ["oeuvre", "mainŒuvre"],
  ["dakovo", "Đakovo"],
])("%s finds %s, though Unicode has no accent to take off", async (query, written) => {
  const workspace = await inMemory({ "a.md": `To ${written} today\n`, "b.md": "To Warsaw today\n" });
  expect(await cite(workspace, query)).toEqual(["a.md:1"]);
});

test("a hit says what it declares, or what it lies in", async () => {
  const [definition] = (await shop.ask("approveOrder")).hits;
  expect(definition).toMatchObject({ symbol: "OrderService.approveOrder", kind: "method", repo: "." });
  const [inside] = (await shop.ask("empty")).hits;
  expect(inside).toMatchObject({ within: "OrderService.approveOrder", text: expect.stringMatching(/^if /) });
  expect(inside?.symbol).toBeUndefined();
});

test("a quoted phrase needs its words in order, on one line", async () => {
  expect(await cite(shop, '"must not be empty"')).toEqual(["src/orders.ts:4"]);
  expect(await cite(shop, '"empty be not must"')).toEqual([]);
  expect(await cite(shop, '"empty be not must" order')).toEqual([]);
  expect(await cite(shop, '"the policy"')).toEqual(["README.md:3"]);
});

test("hits with every word shut out those with some, which answer only when none has all", async () => {
  expect(await shop.ask("manager policy")).toMatchObject({ match: "all", hits: [{ path: "README.md" }] });
  expect(await shop.ask("manager unicorn")).toMatchObject({ match: "any", hits: [{ path: "README.md" }] });
  expect(await shop.ask("unicorn")).toMatchObject({ match: "any", hits: [] });
});

test.each([
  [{ path: "test" }, ["test/orders.test.ts:1"]],
  [{ path: "**/routes.*" }, ["src/routes.ts:2"]],
  [{ path: "*.test.ts" }, ["test/orders.test.ts:1"]],
  [{ kind: "method" }, ["src/orders.ts:3"]],
  [{ kind: "text", path: "src" }, ["src/routes.ts:2"]],
  [{ lang: "python" }, []],
  [{ lang: "ts", limit: 1 }, ["src/orders.ts:3"]],
])("%j narrows the hits", async (filters, citations) => {
  expect(await cite(shop, "approveOrder", filters)).toEqual(citations);
});

test("a folder whose name looks like a glob can be named", async () => {
  const workspace = await inMemory({ "app/[id]/page.ts": "needle", "app/other/page.ts": "needle" });
  expect(await cite(workspace, "needle", { path: "app/[id]" })).toEqual(["app/[id]/page.ts:1"]);
});

test.each([
  [{ query: "" }, "query must not be empty."],
  [{ query: "x", limit: 0 }, "limit must be a whole number from 1 to 1,000."],
  [{ query: "x", lang: "pyton" }, "Unknown language pyton. Did you mean python?"],
  [{ query: "x", limt: 1 }, "Unknown argument limt. Did you mean limit?"],
  [{ query: "x", path: "../up" }, "outside the workspace"],
  [{ query: "x", repo: "nope" }, "no repository nope"],
  [{ query: "é".repeat(140_000) }, "256 KiB"],
])("bad input %# is refused by name", async (input, message) => {
  await expect(shop.ask(input)).rejects.toMatchObject({
    refusesInput: true,
    message: expect.stringContaining(message),
  });
});

test("no query is a syntax error", async () => {
  const piece = fc.oneof(
    fc.constantFrom('"', "(", "*", "\\", " AND ", "NOT", "order", "订"),
    fc.string({ unit: "binary" }),
  );
  const query = fc.array(piece, { minLength: 1 }).map((pieces) => pieces.join(""));
  await fc.assert(
    fc.asyncProperty(
      query.filter((text) => /\S/.test(text)),
      async (text) => {
        expect((await shop.ask(text)).hits).toBeInstanceOf(Array);
      },
    ),
    { seed: 1, numRuns: 200, examples: [['"x AND ('], ["NOT"], ["*"]] },
  );
});

test("a long line is cut around the match", async () => {
  const workspace = await inMemory({
    "notes.md": `${"filler words ".repeat(300)}needle ${"more text ".repeat(300)}`,
  });
  const [hit] = (await workspace.ask("needle")).hits;
  expect(hit?.text).toMatch(/^….*needle.*…$/);
  expect(hit?.text.length).toBeLessThan(250);
});

test("a phrase is found behind many files that only have its words, up to a limit that is reported", async () => {
  const decoys = (count: number) => Array.from({ length: count }, (_, n) => [`a/${n}.txt`, `green red ${n}`]);
  const target = ["z/real.txt", `red green ${"padding ".repeat(50)}`];
  const few = await inMemory(Object.fromEntries([...decoys(450), target]));
  expect(await few.ask('"red green"')).toMatchObject({ capped: false, hits: [{ path: "z/real.txt" }] });
  const many = await inMemory(Object.fromEntries([...decoys(1100), target]));
  expect((await many.ask('"red green"')).capped).toBe(true);
});

test("a short answer is the start of a long one, although it reads fewer files", async () => {
  const word = fc.constantFrom("cart", "carts", "cartTotal", "total", "cart_total", "price");
  const line = fc.oneof(
    word.map((name) => `def ${name}(): pass`),
    fc.array(word, { maxLength: 3 }).map((words) => `# ${words.join(" ")}`),
  );
  const path = fc
    .tuple(fc.constantFrom("src", "tests", "cart"), word)
    .map((parts) => `${parts.join("/")}.py`);
  const text = fc.array(line, { maxLength: 6 }).map((content) => lines(...content));
  const property = fc.asyncProperty(fc.dictionary(path, text, { minKeys: 6 }), async (files) => {
    const workspace = await inMemory(files);
    for (const query of ["cart", "cartTotal", "total price", "cart.py"]) {
      const all = await cite(workspace, query, { limit: 1000 });
      expect(await cite(workspace, query, { limit: 3 })).toEqual(all.slice(0, 3));
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 15 });
});
