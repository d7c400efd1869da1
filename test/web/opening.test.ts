import { rmSync, utimesSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { makeFolder, writeFiles } from "../support/folder.ts";
import { serve } from "../support/servers.ts";
import { dropFolder } from "./browser.ts";
import { NOTES } from "./shop.ts";
import {
  button,
  eventually,
  link,
  newHost,
  openShop,
  recordExchanges,
  region,
  search,
  storedKeys,
  useBrowser,
  visit,
  withoutPicker,
  writeShop,
} from "./support.ts";

useBrowser();

const indexState = (page) => page.locator(".index-state").innerText();
/** Of the index that opened the folder. Each later action has one of its own. */
const firstReuse = (page) =>
  page.evaluate(() => window.exchanges.find(({ command }) => command === "index").result.reuse);

/** Files that were last touched long enough ago for their times to be trusted. */
function settledFolder(files: Record<string, string>) {
  const folder = makeFolder(files);
  for (const path of Object.keys(files)) utimesSync(join(folder, path), 1e9, 1e9);
  return folder;
}

test("a picked folder reopens with one click and reindexes only what changed, and Forget leaves nothing", async () => {
  const host = await newHost();
  const page = await visit(host.url, recordExchanges);
  await openShop(page, { ...NOTES, "a.py": "def one(): pass\n" });
  await expect.poll(() => page.locator(".workspace-name").innerText()).toBe("shop");
  const binaries = host.requests
    .filter((request) => request.endsWith(".wasm"))
    .map((request) => basename(request));
  expect(binaries.sort()).toEqual(["lexer-input.wasm", "python.wasm", "sqlite.wasm", "tree-sitter.wasm"]);

  await page.goto(host.url);
  await writeShop(page, { "a.txt": "delta\n", "docs/b.txt": null });
  await button(page, "Reopen shop").click();
  expect(await search(page, "delta")).toEqual(["a.txt:1"]);
  expect(await firstReuse(page)).toMatchObject({ status: "incremental", rebuiltFiles: 1, reusedFiles: 2 });
  expect(await search(page, "bravo")).toEqual([]);

  await search(page, "charlie");
  await page.reload();
  await region(page, "docs/c.txt").waitFor();
  expect(await firstReuse(page)).toMatchObject({ status: "warm", rebuiltFiles: 0 });

  await link(page, "repocite start page").click();
  expect((await storedKeys(page)).length).toBeGreaterThan(3);
  await button(page, "Forget shop").click();
  await page.getByText("Forgot shop").waitFor();
  expect(await storedKeys(page)).toEqual([]);
  await page.close();
});

test("without a picker, the button opens a folder input, and the folder is picked again to reopen", async () => {
  const folder = settledFolder({ ...NOTES, "docs/.gitignore": "c.txt\n" });
  const page = await visit((await newHost()).url, withoutPicker, recordExchanges);
  const choose = async (name: string) => {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, name).click()]);
    await chooser.setFiles(folder);
  };
  await choose("Open folder");
  expect(await search(page, "bravo")).toEqual(["docs/b.txt:1"]);
  expect(await search(page, "charlie")).toEqual([]);

  writeFiles(folder, { "a.txt": "charlie\n" });
  await page.reload();
  await expect.poll(() => page.getByRole("status").innerText()).toContain(`Pick ${basename(folder)} again`);
  await choose(`Reopen ${basename(folder)}`);
  await region(page, "a.txt").waitFor();
  expect(await firstReuse(page)).toMatchObject({ readFiles: 1, changedFiles: ["a.txt"] });
  await page.close();
});

function recordListings() {
  window.listed = [];
  const getEntry = DataTransferItem.prototype.webkitGetAsEntry;
  DataTransferItem.prototype.webkitGetAsEntry = function () {
    const entry = getEntry.call(this);
    const directories = Object.getPrototypeOf(entry);
    const { createReader } = directories;
    directories.createReader = function () {
      window.listed.push(this.name);
      return createReader.call(this);
    };
    return entry;
  };
}

test("a dropped folder is walked whole, but never into what is ignored", async () => {
  const many = Array.from({ length: 120 }, (_, index) => [`docs/${index}.txt`, `note${index}\n`]);
  const folder = makeFolder({
    ...Object.fromEntries(many),
    ".gitignore": "out/\n",
    "out/deep/x.txt": "note7\n",
  });
  const page = await visit((await newHost()).url, withoutPicker, recordListings);
  await button(page, "Open folder").waitFor();
  await dropFolder(page, join(folder, ".gitignore"));
  await expect.poll(() => page.getByRole("alert").innerText()).toContain("not a folder");

  await dropFolder(page, folder);
  await eventually(() => indexState(page)).toContain("121 files");
  expect(new Set(await page.evaluate(() => window.listed))).toEqual(new Set([basename(folder), "docs"]));
  await page.close();
});

test("edits on disk are picked up, and a folder that vanishes is reported while its index is kept", async () => {
  const folder = settledFolder(NOTES);
  const page = await visit((await newHost()).url);
  await button(page, "Open folder").waitFor();
  await dropFolder(page, folder);
  expect(await search(page, "alpha")).toEqual(["a.txt:1"]);

  writeFiles(folder, { "a.txt": "omega\n" });
  await page.locator("a.hit").click();
  await expect.poll(() => region(page, "Source").innerText()).toContain("omega");
  writeFiles(folder, { "new.txt": "echo\n" });
  await button(page, "Look for changes").click();
  await eventually(() => indexState(page)).toContain("4 files");

  const stored = await storedKeys(page);
  rmSync(folder, { recursive: true });
  await button(page, "Look for changes").click();
  await expect.poll(() => page.getByRole("alert").innerText()).toContain("can no longer be found");
  await link(page, "repocite start page").click();
  await button(page, `Reopen ${basename(folder)}`).click();
  await eventually(() => page.locator(".home [role=alert]").innerText()).toContain("can no longer be found");
  expect(await storedKeys(page)).toEqual(stored);
  await page.close();
});

test("denied permission is explained, and granting it later goes on where the link pointed", async () => {
  const page = await visit((await newHost()).url);
  await openShop(page, NOTES);
  await search(page, "alpha");
  await page.addInitScript(() => {
    FileSystemHandle.prototype.queryPermission = async () => window.answer ?? "prompt";
    FileSystemHandle.prototype.requestPermission = async () => window.answer ?? "denied";
    window.showDirectoryPicker = () => Promise.reject(new DOMException("No", "SecurityError"));
  });
  await page.reload();
  await expect.poll(() => page.getByRole("status").innerText()).toContain("Reopen shop below");
  await button(page, "Reopen shop").click();
  await expect
    .poll(() => page.getByRole("alert").innerText())
    .toContain("Permission to read shop was denied");
  await button(page, "Open folder").click();
  await eventually(() => page.getByRole("alert").innerText()).toContain("did not allow");

  await page.evaluate(() => Object.assign(window, { answer: "granted" }) && undefined);
  await button(page, "Reopen shop").click();
  await region(page, "a.txt").waitFor();
  await page.close();
});

test("with full storage the folder can still be searched, and the page says that it was not kept", async () => {
  const host = await newHost();
  const page = await visit(host.url);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Storage.overrideQuotaForOrigin", { origin: new URL(host.url).origin, quotaSize: 1 });
  await page.reload();
  await page.getByLabel("Folder", { exact: true }).setInputFiles(makeFolder(NOTES));
  expect(await search(page, "bravo")).toEqual(["docs/b.txt:1"]);
  await expect.poll(() => page.getByRole("alert").innerText()).toContain("storage is full");
  await page.close();
});

test("indexing can be cancelled; a second tab waits its turn, and closes a folder that is forgotten", async () => {
  const host = await newHost();
  let release = () => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  host.hold = (path) => (path.endsWith("sqlite.wasm") ? held : true);
  const first = await visit(host.url);
  await writeShop(first, NOTES);
  await button(first, "Open folder").click();
  await first.getByRole("progressbar", { name: "Indexing" }).waitFor();
  await button(first, "Cancel").click();
  await expect.poll(() => first.getByRole("status").innerText()).toContain("cancelled");
  await eventually(() => first.workers().length).toBe(0);

  await button(first, "Reopen shop").click();
  await first.getByText(/^Linking and saving|of 3 files/).waitFor();
  const second = await visit(first.url(), recordExchanges);
  await second.getByText("Another tab is indexing this folder").waitFor();
  release();
  await second.getByText("also open in another tab").waitFor();
  expect(await firstReuse(second)).toMatchObject({ status: "warm", rebuiltFiles: 0 });
  expect(await search(second, "alpha")).toEqual(["a.txt:1"]);

  await link(second, "repocite start page").click();
  await button(second, "Forget shop").click();
  await first.getByText("forgotten in another tab").waitFor();
  await second.getByText("Forgot shop").waitFor();
  expect(await storedKeys(first)).toEqual([]);
  await Promise.all([first.close(), second.close()]);
});

test("the stored index answers while an update is under way", async () => {
  const host = await newHost();
  const page = await visit(host.url);
  await openShop(page, NOTES);
  const release = await new Promise<() => void>((reached) => {
    host.hold = (path) => !path.endsWith("python.wasm") || new Promise<void>((resume) => reached(resume));
    void writeShop(page, { "new.py": "alpha = 1\n" }).then(() => button(page, "Look for changes").click());
  });
  expect(await search(page, "alpha")).toEqual(["a.txt:1"]);
  release();
  await region(page, "new.py").waitFor();
  await page.close();
});

test("a site without its binaries says which one is missing", async () => {
  const host = await newHost();
  host.hold = (path) => !path.endsWith(".wasm");
  const page = await visit(host.url);
  await writeShop(page, NOTES);
  await button(page, "Open folder").click();
  await expect
    .poll(() => page.getByRole("alert").innerText())
    .toContain("404 for /tools/code/wasm/sqlite.wasm");
  await page.close();
});

test("a server's token is asked for, a stale answer is dropped, and a stopped server is reported", async () => {
  const server = await serve(makeFolder(NOTES), ["--token", "sesame"]);
  const page = await visit(server.url);
  for (const token of ["wrong", "sesame"]) {
    await page.getByLabel("The server asks for its token").fill(token);
    await button(page, "Connect").click();
    if (token === "wrong")
      await expect.poll(() => page.getByRole("alert").innerText()).toContain("refused that token");
  }
  await page.getByRole("searchbox").waitFor();
  await page.reload();

  // This answer ignores its abort signal, and arrives after a later one.
  await page.evaluate(() => {
    const send = window.fetch;
    window.fetch = async (url, options) => {
      if (!options?.body?.includes("alpha")) return send(url, options);
      const response = await send(url, { ...options, signal: undefined });
      const body = await response.json();
      await new Promise((deliver) => Object.assign(window, { deliver }));
      return { ok: true, json: async () => body };
    };
  });
  await page.getByRole("searchbox").fill("alpha");
  await page.waitForFunction(() => window.deliver);
  await search(page, "bravo");
  await page.evaluate(() => new Promise((resolve) => window.deliver() ?? setTimeout(resolve, 100)));
  await expect.poll(() => page.locator("a.hit code").allInnerTexts()).toEqual(["bravo"]);

  server.child.kill();
  await server.exited;
  await page.getByRole("searchbox").fill("charlie");
  await expect.poll(() => page.getByRole("alert").innerText()).toContain("The server does not answer");
  await page.close();
});
