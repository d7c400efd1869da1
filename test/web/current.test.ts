import { basename } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { git, makeFolder, makeRepo, writeFiles } from "../support/folder.ts";
import { serve } from "../support/servers.ts";
import { lines } from "../support/workspace.ts";
import { NOTES } from "./shop.ts";
import {
  button,
  currentLine,
  eventually,
  goTo,
  holdBack,
  link,
  newHost,
  openShop,
  region,
  search,
  shownHits,
  showView,
  storedKeys,
  useBrowser,
  visit,
  withoutObserver,
  withoutPicker,
  writeShop,
} from "./support.ts";

useBrowser();

const tax = (rate: string, above = "") =>
  `${above}${lines("export function addTax(amount) {", `  return amount * ${rate};`, "}")}`;
const bill = (above = "") =>
  lines('import { addTax } from "./tax.js";', above, "export function bill() {", "  return addTax(1);", "}");
const FILES = { "tax.js": tax("1.2"), "bill.js": bill() };
const mainText = (page) => page.getByRole("main").innerText();

async function buildPack(page, task: string) {
  await showView(page, "Context");
  await page.getByLabel("Task or trace").fill(task);
  await button(page, "Build pack").click();
}

async function copiedPack(page) {
  await button(page, /^Copy pack$|^Copied$/).click();
  return page.evaluate(() => navigator.clipboard.readText());
}

describe("a picked folder that cannot be observed", () => {
  let page: Page;
  beforeAll(async () => {
    page = await visit((await newHost()).url, withoutObserver);
    await openShop(page, FILES);
    return () => page.close();
  });

  test("Build pack shows and copies what was just saved, also a new file", async () => {
    await buildPack(page, "addTax");
    await eventually(() => mainText(page)).toContain("amount * 1.2");
    await writeShop(page, { "tax.js": tax("1.3") });
    await button(page, "Build pack").click();
    expect(await copiedPack(page)).toContain("amount * 1.3");

    const missing = () => page.getByRole("list", { name: "Missing terms" }).innerText();
    await buildPack(page, "zorblax");
    await eventually(missing).toBe("zorblax");
    await writeShop(page, { "money.js": "export const zorblax = 1;\n" });
    await button(page, "Build pack").click();
    await eventually(missing).toBe("none");
  });

  test("a search that was made before, a file and an impact are all asked again", async () => {
    expect(await search(page, "addTax")).not.toContain("tax.test.js:2");
    await goTo(page, "impact?of=tax.js");
    await region(page, "Tests").getByText("No test").waitFor();
    await goTo(page, "file?path=tax.js");
    await region(page, "Source").waitFor();
    await writeShop(page, {
      "tax.js": tax("1.4"),
      "tax.test.js": lines('import { addTax } from "./tax.js";', 'test("adds", () => addTax(1));'),
    });
    await page.goBack();
    await eventually(() => region(page, "Tests").innerText()).toContain("tax.test.js");
    await page.goForward();
    await eventually(() => region(page, "Source").innerText()).toContain("1.4");
    expect(await search(page, "addTax")).toContain("tax.test.js:2");
  });

  test("a citation opens the line that it meant, wherever that is now", async () => {
    await search(page, "amount");
    await writeShop(page, { "tax.js": tax("1.4", "// one\n// two\n") });
    await page.locator('a.hit[href*="line=2"]').click();
    await eventually(() => page.url()).toContain("line=4");
    expect(await currentLine(page)).toEqual(["  return amount * 1.4;"]);

    await goTo(page, "graph?key=addTax");
    const edge = link(region(page, "Picture"), /^bill calls addTax/);
    await edge.waitFor();
    await writeShop(page, { "bill.js": bill("\n\n") });
    await edge.click();
    await eventually(() => page.url()).toContain("line=6");
    expect(await currentLine(page)).toEqual(["  return addTax(1);"]);

    await writeShop(page, { "bill.js": lines(..."abcdefgh") });
    await button(page, "Look for changes").click();
    await page.getByText("could not be found again").waitFor();
    expect(await currentLine(page)).toEqual([]);
  });

  test("every focus event leads to a check, also straight after another", async () => {
    await search(page, "otter");
    for (const count of [1, 2]) {
      await writeShop(page, { [`${count}.txt`]: "otter\n" });
      await page.evaluate(() => dispatchEvent(new Event("focus")));
      await eventually(() => shownHits(page)).toHaveLength(count);
    }
  });
});

test("an observed folder updates the page with no action at all", async () => {
  const page = await visit((await newHost()).url);
  await openShop(page, NOTES);
  await search(page, "alpha");
  await writeShop(page, { "new.txt": "alpha\n" });
  await eventually(() => shownHits(page)).toContain("new.txt:1");
  await page.close();
});

test("a folder input asks for the folder again, and drops no edited file meanwhile", async () => {
  const folder = makeFolder(NOTES);
  const page = await visit((await newHost()).url, withoutPicker);
  const choose = async (name: string) => {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, name).click()]);
    await chooser.setFiles(folder);
  };
  await choose("Open folder");
  await buildPack(page, "a task to keep");
  await search(page, "alpha");
  writeFiles(folder, { "a.txt": "more\nalpha\n" });
  await page.locator("a.hit").click();
  await page.getByText(`Files have changed since you picked ${basename(folder)}`).waitFor();
  expect(await page.locator(".index-state").innerText()).toMatch(/3 files indexed, as picked at/);
  await choose("Pick the folder again");
  await eventually(() => currentLine(page)).toEqual(["alpha"]);

  writeFiles(folder, { "new.txt": "echo\n" });
  await choose("Look for changes");
  await page.getByText("4 files indexed").waitFor();
  await showView(page, "Context");
  expect(await page.getByLabel("Task or trace").inputValue()).toBe("a task to keep");
  await page.close();
});

test("a double click forgets one folder, and Undo brings it back with its index", async () => {
  const page = await visit((await newHost()).url, withoutPicker);
  const folders = [makeFolder(NOTES), makeFolder(NOTES)];
  for (const folder of folders) {
    await page.getByLabel("Folder", { exact: true }).setInputFiles(folder);
    await page.getByRole("searchbox").waitFor();
    await link(page, "repocite start page").click();
  }
  const [older, newer] = folders.map((folder) => basename(folder));
  const stored = await storedKeys(page);
  await button(page, `Forget ${newer}`).dblclick({ delay: 100 });
  await page.getByText(`Forgot ${newer}`).waitFor();
  expect(await storedKeys(page)).toHaveLength(stored.length / 2);
  expect(await button(page, `Reopen ${older}`).count()).toBe(1);
  await button(page, `Undo forgetting ${newer}`).click();
  await button(page, `Reopen ${newer}`).waitFor();
  expect(await storedKeys(page)).toEqual(stored);
  await page.close();
});

describe("a server", () => {
  const root = makeRepo({ ...FILES, "rate.js": "export function addRate() {}\n" });
  let server: Awaited<ReturnType<typeof serve>>;
  let page: Page;
  beforeAll(async () => {
    server = await serve(root);
    page = await visit(server.url);
    await page.getByRole("searchbox").waitFor();
    return () => page.close();
  });

  test("tells the open page of an edit and of a commit", async () => {
    await showView(page, "Impact");
    await link(page, "Uncommitted work").click();
    await page.getByText("Nothing changed").waitFor();
    writeFiles(root, { "tax.js": tax("1.3") });
    await eventually(() => mainText(page)).toContain("addTax");
    git(root, "commit", "--all", "--message", "Raise the tax");
    await page.getByText("Nothing changed").waitFor();
  });

  test("a pack cannot be copied while the next is on its way", async () => {
    await buildPack(page, "addTax");
    expect(await copiedPack(page)).toContain("addTax");
    const release = await holdBack(page, "context");
    await buildPack(page, "addRate");
    expect(await button(page, /^Copy pack$|^Copied$/).isDisabled()).toBe(true);
    await release();
    expect(await copiedPack(page)).toContain("addRate");
  });

  test("keys that come before an answer count for that answer", async () => {
    await showView(page, "Graph");
    const field = page.getByRole("combobox", { name: "Node" });
    await field.fill("addTax");
    await page.getByRole("option", { name: /addTax/ }).waitFor();
    let release = await holdBack(page, "ask");
    await field.fill("addRat");
    await field.press("ArrowDown");
    await field.press("Enter");
    await release();
    await eventually(() => region(page, "Selected node").locator("h2").innerText()).toContain("addRate");

    release = await holdBack(page, "ask");
    await page.getByRole("searchbox").fill("bill");
    await page.keyboard.press("Enter");
    await release();
    await eventually(() => currentLine(page)).toEqual(["export function bill() {"]);
  });

  test("when it is back, the page answers by itself", async () => {
    server.child.kill();
    expect((await server.exited).code).toBe(0);
    await page.getByRole("searchbox").fill("addRate");
    await expect.poll(() => page.getByRole("alert").innerText()).toContain("The server does not answer");
    server = await serve(root, ["--port", new URL(server.url).port]);
    await eventually(() => shownHits(page)).toEqual(["rate.js:1"]);
    expect(await page.getByRole("alert").count()).toBe(0);
  });
});
