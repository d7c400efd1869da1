import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { PROJECT, run } from "../support/cli.ts";
import { makeFolder } from "../support/folder.ts";
import { lines } from "../support/workspace.ts";
import {
  button,
  complaints,
  eventually,
  newHost,
  openShop,
  region,
  search,
  showView,
  useBrowser,
  visit,
} from "./support.ts";

useBrowser();

const MARKUP = '<img src=x onerror="document.title=1"><script>document.title=2</script><b>boldly</b>';
const ODD_NAME = "<img src=x onerror=alert(1)> #&%.js";
const FILES = {
  "page.html": lines(MARKUP, "<style>body { display: none }</style>"),
  "README.md": lines("# <b>boldly</b>", "", MARKUP),
  [ODD_NAME]: lines(`export function boldly() { return '${MARKUP}'; } // \u202e`, "boldly();"),
  "long.js": Array.from({ length: 20_000 }, (_, index) => `log("row${index + 1}");\n`).join(""),
};

let host: Awaited<ReturnType<typeof newHost>>;
let page: Page;

beforeAll(async () => {
  host = await newHost();
  page = await visit(host.url);
  await openShop(page, FILES);
});

test("markup in contents and names stays text in every view", async () => {
  const staysText = async (text: string) => {
    await eventually(() => page.getByRole("main").innerText()).toContain(text);
    await expect.poll(() => page.getByRole("main").locator("img, script, style, b").count()).toBe(0);
  };
  await search(page, "boldly");
  await staysText(MARKUP);
  await region(page, "page.html").locator("a.hit").click();
  await page.locator(".source .t-type").first().waitFor();
  await staysText(MARKUP);

  await page.goBack();
  await region(page, ODD_NAME).locator("a.hit").first().click();
  await staysText("// \\u202e");
  await page.getByRole("link", { name: "Callers of boldly" }).first().click();
  await staysText(`${ODD_NAME}:2`);
  await page.getByRole("main").getByRole("link", { name: "Impact" }).click();
  await region(page, "Changes").waitFor();
  await staysText(ODD_NAME);
  await page.goBack();
  await page.getByRole("main").getByRole("link", { name: "Graph" }).click();
  await region(page, "Picture").waitFor();
  await staysText(ODD_NAME);

  await showView(page, "Context");
  await page.getByLabel("Task or trace").fill(`boldly ${MARKUP}`);
  await button(page, "Build pack").click();
  await staysText(MARKUP);
  await showView(page, "Overview");
  await region(page, "Repositories").waitFor();
  await staysText("shop");
});

test("a file of 20,000 lines opens at its line, holds all its text, and draws only what is near", async () => {
  await search(page, "row15000");
  await page.keyboard.press("Enter");
  const current = page.locator(".source [aria-current]");
  await current.locator(".t-string").waitFor();
  await expect.poll(() => current.innerText()).toBe('log("row15000");');
  const { y } = await current.boundingBox();
  expect(y).toBeGreaterThan(130);
  expect(y).toBeLessThan(700);
  await expect.poll(() => page.locator(".source .line").count()).toBeLessThan(1000);
  await expect.poll(() => region(page, "Source").textContent()).toContain('log("row7");');

  await page.keyboard.press("End");
  await page.locator('.source [data-line="20000"]').waitFor();
});

test("the theme follows the system, until the user switches it", async () => {
  const isDark = () =>
    page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)) < 50);
  await expect.poll(isDark).toBe(false);
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(isDark).toBe(true);
  await button(page, "Switch between light and dark").click();
  await expect.poll(isDark).toBe(false);
});

test("the host was asked only for the site's own files", () => {
  const own = /^GET \/tools\/code\/(|icon\.svg|assets\/[\w.-]+|wasm\/[\w-]+\.wasm)$/;
  expect(host.requests.length).toBeGreaterThan(10);
  expect(host.requests.filter((request) => !own.test(request))).toEqual([]);
});

test("the policy keeps the page and its workers from another host, though the host sends no header", async () => {
  const other = await newHost();
  const reach = (url) =>
    fetch(url, { mode: "no-cors" }).then(
      () => "reached",
      () => "refused",
    );
  expect(page.workers().length).toBeGreaterThanOrEqual(2);
  for (const context of [page, ...page.workers()]) {
    expect(await context.evaluate(reach, host.url)).toBe("reached");
    expect(await context.evaluate(reach, other.url)).toBe("refused");
  }
  expect(other.requests).toEqual([]);
  await page.close();
  expect(complaints.splice(0).join()).toContain("connect-src");
});

test("the site is not written over another one", () => {
  const folder = makeFolder({ "index.html": "mine" });
  const { status, stderr } = run(process.execPath, ["runtimes/build/site.mjs", folder], PROJECT);
  expect([status, readFileSync(join(folder, "index.html"), "utf8")]).toEqual([2, "mine"]);
  expect(stderr).toContain("another site");
});
