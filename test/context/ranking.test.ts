import { describe, expect, test } from "vitest";
import { repocite } from "../support/cli.ts";
import { git, initRepo, makeFolder, makeRepo, writeFiles } from "../support/folder.ts";
import { inMemory, lines, onDisk } from "../support/workspace.ts";

const SHOP = {
  "shop/billing/invoice.py": lines(
    "from shop.money import round_cents",
    "",
    "class Invoice:",
    "    def total(self):",
    "        return round_cents(sum(line.amount for line in self.lines))",
    "",
    "    def refund(self, amount):",
    "        if amount > self.total():",
    '            raise ValueError("refund exceeds the invoice total by %s" % amount)',
  ),
  "shop/money.py": lines("def round_cents(amount):", "    return int(amount * 100) / 100"),
  "shop/shipping/parcel.py": lines("class Parcel:", "    def total(self):", "        return self.weight"),
  "shop/client.py": lines("class TestClient:", "    def send(self):", "        return self.cookies"),
  "tests/test_invoice.py": lines(
    "from shop.billing.invoice import Invoice",
    "",
    "def test_refund_of_invoice_total():",
    "    # a refund of the whole invoice total leaves nothing outstanding afterwards",
    "    assert Invoice().refund(1) is None",
  ),
  "docs/refunds.md": lines(
    "# Refunds",
    "",
    "A refund of an invoice reaches the customer within nine working days.",
  ),
  "examples/refund.py": lines("Invoice().refund(10)  # refund an invoice"),
};
const shop = await inMemory(SHOP);
const firstFile = async (query, options = {}) => (await shop.context(query, options)).files[0].path;

describe("the first file", () => {
  test.each([
    ["how is an invoice refunded", "shop/billing/invoice.py"],
    ["round_cents", "shop/money.py"],
    ["Parcel.total", "shop/shipping/parcel.py"],
    ["Off by one\n\nSee shop.shipping.parcel for the total.", "shop/shipping/parcel.py"],
    ["Crash at the till\n\nValueError: refund exceeds the invoice total by 12", "shop/billing/invoice.py"],
    ["the test client drops cookies", "shop/client.py"],
    ["tests for invoice refunds", "tests/test_invoice.py"],
    ["where is the refund of an invoice tested?", "tests/test_invoice.py"],
    ["Add a test for refunds of an invoice\n\nIt should cover the total.", "tests/test_invoice.py"],
    ["test_refund_of_invoice_total", "tests/test_invoice.py"],
    ["documentation on invoice refunds", "docs/refunds.md"],
    ['invoice refund "within nine working days"', "docs/refunds.md"],
    ["a refund of the whole invoice total leaves nothing outstanding", "tests/test_invoice.py"],
    ["an example of an invoice refund", "examples/refund.py"],
  ])("for %j is %s", async (query, path) => {
    expect(await firstFile(query)).toBe(path);
  });

  test("for a failing test is the source that it exercises, and the test is shown too", async () => {
    const trace = lines(
      "$ pytest",
      "_________ test_refund_of_invoice_total _________",
      ">       assert Invoice().refund(1) is None",
      "E       assert 3 is None",
      "tests/test_invoice.py:5: AssertionError",
      "FAILED tests/test_invoice.py::test_refund_of_invoice_total - assert 3 is None",
    );
    const { files, excerpts } = await shop.context(trace);
    expect(files[0].path).toBe("shop/billing/invoice.py");
    expect(excerpts).toContainEqual(
      expect.objectContaining({ why: expect.stringContaining("failing test at 5") }),
    );
  });
});

test.each([
  ["a foreign path", "/srv/app/shop/money.py", 2, ""],
  ["a Windows path", "C:\\work\\shop\\money.py", 2, ""],
  ["colour", "/srv/app/shop/money.py", 2, "\u001b[31m"],
  ["the line of another version", "/srv/app/shop/money.py", 40, ""],
])(
  "a trace with %s shows the function that raised, at the least budget",
  async (_name, path, line, colour) => {
    const trace = lines(
      "Traceback (most recent call last):",
      `  ${colour}File "/srv/app/shop/billing/invoice.py", line 5, in total`,
      `  ${colour}File "${path}", line ${line}, in round_cents`,
      `${colour}TypeError: unsupported operand`,
    );
    const { excerpts } = await shop.context(trace, { budget: 256 });
    expect(excerpts).toContainEqual(
      expect.objectContaining({
        path: "shop/money.py",
        start: 1,
        end: 2,
        why: `round_cents, raised${line === 2 ? " at 2" : ""}`,
      }),
    );
  },
);

test("rare words are covered or listed as missing", async () => {
  const { obligations, text } = await shop.context("round_cents of a Parcel for the zeppelin, please");
  expect(obligations.covered).toEqual(expect.arrayContaining(["round_cents", "Parcel"]));
  expect(obligations.missing).toEqual(["zeppelin"]);
  expect(text).toContain("Not shown: zeppelin");
});

test("stability is lower when the words pull apart", async () => {
  const stability = async (query) => (await shop.context(query)).stability;
  expect(await stability("parcel weight shipping")).toBeGreaterThan(await stability("weight cookies cents"));
  expect(await shop.context("zeppelin")).toMatchObject({
    stability: 0,
    files: [],
    text: expect.stringContaining("7 files"),
  });
});

test("an explanation names the signals, within the budget", async () => {
  const { files, text, tokens } = await shop.context("round_cents", { explain: true, budget: 256 });
  expect(files[0].signals.definesQuery).toBeGreaterThan(0);
  expect(files[0].views.original).toBe(1);
  expect(text).toContain("1. shop/money.py");
  expect(tokens).toBeLessThanOrEqual(256);
});

test("in a folder of repositories, filters narrow and the user's own repository is favoured", () => {
  const source = { "retry.ts": "export function retryRequest() {}\n" };
  const root = makeFolder();
  for (const name of ["alpha", "beta"]) {
    writeFiles(`${root}/${name}`, source);
    initRepo(`${root}/${name}`);
  }
  const ranked = (cwd, ...args) =>
    repocite(cwd, ["context", "retry a request", "--root", root, "--json", ...args]).json.files.map(
      (file) => file.path,
    );
  expect(ranked(root)).toEqual(["alpha/retry.ts", "beta/retry.ts"]);
  expect(ranked(`${root}/beta`)).toEqual(["beta/retry.ts", "alpha/retry.ts"]);
  expect(ranked(root, "--repo", "beta")).toEqual(["beta/retry.ts"]);
  expect(ranked(root, "--path", "alpha")).toEqual(["alpha/retry.ts"]);
});

test("a commit message speaks for the file that it touched", async () => {
  const root = makeRepo({ "a.ts": "export const queue = 1;\n", "b.ts": "export const queue = 1;\n" });
  for (const [path, message] of [
    ["b.ts", "Stop the queue from starving"],
    ["a.ts", "Tidy up"],
  ]) {
    writeFiles(root, { [path]: "export const queue = 2;\n" });
    git(root, "commit", "-qam", message);
  }
  expect((await (await onDisk(root)).context("queue starving")).files[0].path).toBe("b.ts");
});
