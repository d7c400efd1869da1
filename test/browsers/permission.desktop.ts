import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { makeFolder, writeFiles } from "../support/folder.ts";
import { serve } from "../support/servers.ts";
import { FLAGS } from "../web/browser.ts";
import { chromiumPath } from "../web/chromium.mjs";
import { allowInPrompt, inAnotherWindow } from "./desktop.ts";
import { drive } from "./webdriver.ts";

test("Chromium checks a dropped folder on a real focus, and asks for permission again after a restart", async () => {
  const [folder, profile] = [makeFolder({ "a.txt": "alpha\n" }), makeFolder()];
  const { url } = await serve(makeFolder());
  const args = [...FLAGS, `--user-data-dir=${profile}`, ...(process.getuid() === 0 ? ["--no-sandbox"] : [])];
  const start = () =>
    drive({
      driver: "chromedriver",
      capabilities: { "goog:chromeOptions": { binary: chromiumPath(), args } },
    });
  const hitsOf = (browser) => () => browser.texts("a.hit code");

  const first = await start();
  await first.open(`${url}/#/`);
  await expect.poll(() => first.texts(".open-folder button")).toHaveLength(1);
  // With an observer, the page would know of the edit before the focus came back.
  await first.run(() => void Object.assign(window, { FileSystemObserver: undefined }));
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await first.post("/goog/cdp/execute", {
      cmd: "Input.dispatchDragEvent",
      params: { type, x: 200, y: 200, data },
    });
  await first.type("[type=search]", "alpha");
  await expect.poll(hitsOf(first)).toEqual(["alpha"]);
  await inAnotherWindow(async () => {
    await expect.poll(() => first.run(() => document.hasFocus())).toBe(false);
    writeFiles(folder, { "b.txt": "alpha two\n" });
    await sleep(1000);
    expect(await hitsOf(first)()).toEqual(["alpha"]);
  });
  await expect.poll(hitsOf(first)).toEqual(["alpha", "alpha two"]);
  const address = await first.run(() => location.href);
  await first.close();

  writeFiles(folder, { "c.txt": "alpha three\n" });
  const second = await start();
  await second.open(address);
  await expect
    .poll(() => second.texts(".notice"))
    .toEqual([expect.stringContaining("the browser has to ask")]);
  await second.click('[aria-label^="Reopen"]');
  await allowInPrompt();
  await expect.poll(hitsOf(second)).toHaveLength(3);
  await second.close();
});
