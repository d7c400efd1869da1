import { beforeAll, describe, expect, test } from "vitest";
import { initRepo, makeFolder } from "../support/folder.ts";
import { serve } from "../support/servers.ts";
import { onDisk } from "../support/workspace.ts";
import { SHOP, TAX_DIFF } from "./shop.ts";
import {
  button,
  currentLine,
  eventually,
  goTo,
  link,
  newHost,
  openShop,
  recordExchanges,
  region,
  search,
  shownHits,
  showView,
  useBrowser,
  visit,
} from "./support.ts";

useBrowser();

const folder = makeFolder(SHOP);

async function inPage() {
  const page = await visit((await newHost()).url, recordExchanges);
  await openShop(page, SHOP);
  return page;
}

async function onServer() {
  // Without its `.git` folders, which git would refuse: they are only marks for the browser's walk.
  const root = makeFolder(
    Object.fromEntries(Object.entries(SHOP).filter(([path]) => !path.includes(".git/"))),
  );
  for (const name of ["api", "reports"]) initRepo(`${root}/${name}`);
  const page = await visit((await serve(root)).url);
  await page.getByRole("searchbox").waitFor();
  return page;
}

async function pick(page, label: string, typed: string) {
  await page.getByRole("combobox", { name: label }).fill(typed);
  await page.getByRole("listbox").getByRole("option").first().waitFor();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
}

describe.each([
  ["in the page", inPage],
  ["on a server", onServer],
])("a workspace %s", (_where, open) => {
  let page: Page;
  beforeAll(async () => {
    page = await open();
    return () => page.close();
  });

  test("search completes the word being typed, marks matches, and filters", async () => {
    expect((await search(page, "addTa"))[0]).toBe("api/src/tax.ts:2");
    await expect.poll(() => page.locator("a.hit mark").first().innerText()).toBe("addTax");

    expect(await search(page, "tax")).toContain("reports/summary.py:1");
    await page.getByLabel("Repository").selectOption("reports");
    await eventually(() => shownHits(page)).toEqual(["reports/summary.py:1"]);
    await page.getByLabel("Language").selectOption("typescript");
    await link(page, "Search without filters").click();
    await page.getByLabel("Kind", { exact: true }).selectOption("function");
    await page.getByLabel("Path").fill("api/**");
    await eventually(() => shownHits(page)).toEqual(["api/src/tax.ts:2"]);
    await page.getByLabel("Path").fill("../elsewhere");
    await expect.poll(() => page.getByRole("alert").innerText()).toContain("outside the workspace");
  });

  test("what the ignore files name is not searched", async () => {
    await showView(page, "Overview");
    expect(await search(page, "ignoredMarker")).toEqual([]);
    await expect.poll(() => page.getByRole("heading", { name: "No results" }).count()).toBe(1);
  });

  test("the keyboard leads from a hit to its coloured line and its callers, and history leads back", async () => {
    await page.getByRole("heading", { name: "No results" }).click();
    await page.keyboard.press("/");
    await page.keyboard.type("addTax");
    await eventually(() => shownHits(page)).toContain("api/src/tax.ts:2");
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Enter");
    await eventually(() => currentLine(page)).toEqual(["export function addTax(amount: number) {"]);
    await eventually(() => page.locator(".source .t-keyword").allInnerTexts()).toEqual([
      "export",
      "function",
      "return",
    ]);

    await page
      .getByRole("navigation", { name: "Outline" })
      .getByRole("link", { name: "Callers of addTax" })
      .click();
    await eventually(() => region(page, "Callers").innerText()).toContain("return addTax(amount);");
    await link(region(page, "Callers"), "api/src/invoice.ts:10").click();
    await eventually(() => page.locator(".outline .entry").allInnerTexts()).toEqual([
      "Ledger",
      "settleInvoice",
      "invoiceTotal",
    ]);

    for (let step = 0; step < 3; step++) await page.goBack();
    await eventually(() => shownHits(page)).toContain("api/src/tax.ts:2");
    await expect.poll(() => page.getByRole("searchbox").inputValue()).toBe("addTax");
    await page.goForward();
    await eventually(() => currentLine(page)).toHaveLength(1);
  });

  test("context shows the pack's size and missing terms, and copies it", async () => {
    await showView(page, "Context");
    await page.getByLabel("Task or trace").fill("addTax rounds wrongly in the zorblax currency");
    await page.getByLabel("Budget in tokens").fill("500");
    await button(page, "Build pack").click();
    await expect.poll(() => region(page, "Pack").innerText()).toMatch(/\d+ of 500 tokens/);
    await expect
      .poll(() => page.getByRole("list", { name: "Missing terms" }).innerText())
      .toContain("zorblax");
    await button(page, "Copy pack").click();
    await button(page, "Copied").waitFor();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toContain("Math.round(amount * 1.2)");

    await page.locator(".excerpt .citation").first().click();
    await region(page, "Source").waitFor();
    await page.goBack();
    await expect.poll(() => region(page, "Pack").innerText()).toContain("zorblax");
  });

  test("context says when it is unsure, and takes names to look for", async () => {
    await showView(page, "Context");
    await page.getByLabel("Task or trace").fill("where is the levy put on a purchase?");
    await button(page, "Build pack").click();
    await expect.poll(() => region(page, "Pack").innerText()).toContain("low confidence");
    await page.getByLabel("Names that the code may use").fill("addTax");
    await button(page, "Build pack").click();
    await expect
      .poll(() => page.locator(".excerpt").allInnerTexts())
      .toContainEqual(expect.stringContaining("addTax"));
  });

  test("callers and the graph end with the mentions that nothing binds", async () => {
    const key = encodeURIComponent("function:api/src/invoice.ts#invoiceTotal");
    for (const view of [`file?path=api/src/invoice.ts&callers=${key}`, `graph?key=${key}`]) {
      await goTo(page, view);
      await link(region(page, "Unbound mentions"), "api/views/total.ejs:1").click();
      await eventually(() => currentLine(page)).toEqual([expect.stringContaining("invoiceTotal(5)")]);
    }
  });

  test("the graph expands on a click, tells proven from possible, and opens citations", async () => {
    await showView(page, "Graph");
    await pick(page, "Node", "addTax");
    const picture = region(page, "Picture");
    const names = () => picture.locator(".node strong").allInnerTexts();
    await eventually(names).toContain("Ledger.settleInvoice");
    expect(await names()).not.toContain("closeBooks");

    await button(picture, /Ledger\.settleInvoice/).click();
    await eventually(names).toContain("closeBooks");
    const dashesOf = (basis) =>
      picture
        .locator(`path.${basis}`)
        .first()
        .evaluate((edge) => getComputedStyle(edge).strokeDasharray);
    expect(await dashesOf("proven")).toBe("none");
    expect(await dashesOf("possible")).not.toBe("none");

    await link(picture, "closeBooks calls Ledger.settleInvoice, possible, at api/src/loose.ts:4").click();
    await eventually(() => currentLine(page)).toEqual(["  return ledger.settleInvoice(1);"]);
    await page.goBack();
    await button(page, "Collapse").click();
    await eventually(names).not.toContain("closeBooks");
  });

  test("impact traces a declaration or a diff, and explains a text that is no diff", async () => {
    await showView(page, "Impact");
    await pick(page, "Pick a declaration", "invoiceTotal");
    await expect.poll(() => region(page, "Tests").innerText()).toContain("api/src/invoice.test.ts");

    await page.getByLabel("Or paste a diff").fill(TAX_DIFF);
    await button(page, "Trace the diff").click();
    await eventually(() => region(page, "Changes").innerText()).toContain("addTax");
    await expect.poll(() => region(page, "Endpoints").innerText()).toContain("GET /total");
    await expect.poll(() => region(page, "Paths").innerText()).toMatch(/addTax.*invoiceTotal/s);
    await expect.poll(() => region(page, "Boundaries").innerText()).toContain("api/src/loose.ts");

    await page.getByLabel("Or paste a diff").fill("hello");
    await page.keyboard.press("Control+Enter");
    await expect.poll(() => page.getByRole("alert").innerText()).toMatch(/diff/);
  });

  test("the overview lists repositories, languages, endpoints, tables and what was skipped", async () => {
    await showView(page, "Overview");
    await eventually(() => region(page, "Repositories").locator("h3").allInnerTexts()).toEqual([
      "api",
      "reports",
    ]);
    await expect.poll(() => region(page, "Languages").innerText()).toMatch(/typescript 5.*python 1/s);
    await expect.poll(() => region(page, "Endpoints").innerText()).toContain("/total");
    await expect.poll(() => region(page, "Tables").innerText()).toContain("invoices");
    await region(page, "Skipped").getByText("secret", { exact: true }).click();
    await expect.poll(() => region(page, "Skipped").innerText()).toMatch(/keys or passwords.*api\/\.env/s);
  });

  if (open !== inPage) return;

  test("every view fits a narrow window, and names its controls", async () => {
    await page.setViewportSize({ width: 360, height: 700 });
    const views = ["Search", "Context", "Graph", "Impact", "Overview"].map(
      (name) => () => showView(page, name),
    );
    const openFile = async () => {
      await search(page, "settleInvoice");
      await page.keyboard.press("Enter");
      await region(page, "Source").waitFor();
    };
    for (const show of [...views, openFile]) {
      await show();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
      const unnamed = /^\s*- (button|link|textbox|searchbox|combobox|spinbutton)(:|$| \[).*/m;
      expect(await page.locator("body").ariaSnapshot()).not.toMatch(unnamed);
    }
  });

  test("every answer that the page got is the library's answer", async () => {
    const library = await onDisk(folder, { discovery: "filesystem" });
    const exchanges = await page.evaluate(() => window.exchanges.filter(({ result }) => result));
    const commands = new Set(exchanges.map(({ command }) => command));
    expect(commands).toEqual(
      new Set(["index", "ask", "outline", "graph", "context", "impact", "diagram", "wiki"]),
    );
    for (const { command, input, result } of exchanges) {
      const { root: _, ...expected } = await library[command](input);
      // How an index was stored, and what its folder is called, are not part of an answer.
      if (command === "index") expect(result.fingerprint).toBe(expected.fingerprint);
      else if (command === "wiki")
        expect(result.overview.repositories).toEqual(expected.overview.repositories);
      else expect(result).toEqual(expected);
    }
  });
});
