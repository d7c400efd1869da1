import { afterAll, afterEach, beforeAll, expect } from "vitest";
import type { BrowserContext } from "../runtimes/node_modules/playwright-core/index.d.ts";
import { PROJECT, run } from "../support/cli.ts";
import { type Files, makeFolder } from "../support/folder.ts";
import { hostFolder, launch } from "./browser.ts";

const PATIENCE_MS = 60_000;

let site: string;
let browser: BrowserContext;
const hosts = [];
/** Uncaught errors and breaches of the Content-Security-Policy. No test may leave any. */
export const complaints: string[] = [];

/** Builds the site and starts the browser for the tests of a file. */
export function useBrowser() {
  beforeAll(async () => {
    site = makeFolder();
    const written = run(process.execPath, ["runtimes/build/site.mjs", site], PROJECT);
    if (written.status !== 0) throw new Error(written.stderr);
    browser = await launch(PROJECT, makeFolder(), { viewport: { width: 1280, height: 800 } });
    browser.setDefaultTimeout(PATIENCE_MS);
    await browser.grantPermissions(["clipboard-read", "clipboard-write"]);
  });

  afterEach(() => {
    expect(complaints.splice(0)).toEqual([]);
  });

  afterAll(async () => {
    await browser?.close();
    for (const host of hosts.splice(0)) host.close();
  });
}

/** The site on an origin of its own, and so with empty storage, under a base path. */
export async function newHost() {
  const host = await hostFolder(site, "/tools/code/");
  hosts.push(host);
  return host;
}

/** No program can work the native folder dialog, so this one picks `shop` in the origin's private file system. */
function standInPicker() {
  window.showDirectoryPicker = async () =>
    (await navigator.storage.getDirectory()).getDirectoryHandle("shop");
}

/** As Firefox and Safari are. */
export function withoutPicker() {
  window.showDirectoryPicker = undefined;
}

/** `scripts` run in the page before the app does. */
export async function visit(url: string, ...scripts: (() => void)[]) {
  const page = await browser.newPage();
  page.on("pageerror", (error) => complaints.push(String(error)));
  page.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) complaints.push(message.text());
  });
  for (const script of [standInPicker, ...scripts]) await page.addInitScript(script);
  await page.goto(url);
  return page;
}

/** Writes into the folder that the stand-in picker returns. `null` deletes a file. */
export function writeShop(page, files: Files | Record<string, null>) {
  return page.evaluate(async (entries) => {
    for (const [path, text] of entries) {
      const names = ["shop", ...path.split("/")];
      const name = names.pop();
      let folder = await navigator.storage.getDirectory();
      for (const step of names) folder = await folder.getDirectoryHandle(step, { create: true });
      if (text === null) {
        await folder.removeEntry(name);
        continue;
      }
      const writer = await (await folder.getFileHandle(name, { create: true })).createWritable();
      await writer.write(text);
      await writer.close();
    }
  }, Object.entries(files));
}

export const button = (page, name: string | RegExp) => page.getByRole("button", { name, exact: true });
export const link = (page, name: string | RegExp) => page.getByRole("link", { name, exact: true });
export const region = (page, name: string) => page.getByRole("region", { name, exact: true });
export const eventually = (read: () => unknown) => expect.poll(read, { timeout: PATIENCE_MS, interval: 25 });

export async function openShop(page, files: Files) {
  await writeShop(page, files);
  await button(page, "Open folder").click();
  await page.getByRole("searchbox").waitFor();
}

export async function showView(page, name: string) {
  await page.getByRole("navigation", { name: "Views" }).getByRole("link", { name }).click();
}

/** The citations on the search page, in order. */
export function shownHits(page): Promise<string[]> {
  return page
    .locator("a.hit")
    .evaluateAll((hits) => hits.map((hit) => `${hit.parentElement.ariaLabel}:${hit.firstChild.textContent}`));
}

export async function search(page, query: string): Promise<string[]> {
  await page.getByRole("searchbox").fill(query);
  await page.waitForFunction(
    (typed) =>
      document.title.startsWith(`${typed} ·`) && document.querySelector('.search [aria-busy="false"]'),
    query,
  );
  return shownHits(page);
}

/** Keeps each command that the page sends to its worker, with the answer, in `window.exchanges`. */
export function recordExchanges() {
  window.exchanges = [];
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message, transfer) {
    if (message.path?.[0] === "run") {
      const [command, input] = message.argumentList.map((argument) => argument.value);
      this.addEventListener("message", ({ data }) => {
        if (data.id === message.id) window.exchanges.push({ command, input, ...data.value });
      });
    }
    post.call(this, message, transfer);
  };
}

/** The keys of everything that the origin has in IndexedDB. */
export function storedKeys(page): Promise<string[]> {
  return page.evaluate(async () => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const keys = [];
    for (const { name } of await indexedDB.databases()) {
      const database = await done(indexedDB.open(name));
      for (const store of database.objectStoreNames)
        keys.push(...(await done(database.transaction(store).objectStore(store).getAllKeys())));
      database.close();
    }
    return keys;
  });
}

/** Goes to a view of the open workspace, as a link would. */
export function goTo(page, fragment: string) {
  return page.evaluate(
    (rest) => location.assign(location.hash.replace(/^(#\/\w+\/).*/, `$1${rest}`)),
    fragment,
  );
}

export const currentLine = (page) => page.locator(".source [aria-current]").allInnerTexts();

/** Holds back the page's requests for a command until the returned function is called. */
export async function holdBack(page, command: string) {
  let release = () => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route(`**/api/${command}`, (route) => held.then(() => route.continue()).catch(() => undefined));
  return async () => {
    release();
    await page.unrouteAll({ behavior: "wait" });
  };
}

export function withoutObserver() {
  window.FileSystemObserver = undefined;
}
