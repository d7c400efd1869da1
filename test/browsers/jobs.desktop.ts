import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { makeFolder, writeFiles } from "../support/folder.ts";
import { serve } from "../support/servers.ts";
import { TICKETS } from "../support/tickets.ts";
import { allowInPrompt, chooseInDialog, inAnotherWindow } from "./desktop.ts";
import { BROWSERS, drive, ENTER } from "./webdriver.ts";

const named = (tag: string, text: string) => `//${tag}[contains(normalize-space(.), "${text}")]`;

/** WebKit's driver cannot give an input a folder, so this makes the files that it would get. */
function handOver(texts: Record<string, string>) {
  const files = Object.entries(texts).map(([path, text]) =>
    Object.defineProperty(new File([text], path), "webkitRelativePath", { value: `tickets/${path}` }),
  );
  Object.defineProperty(document.querySelector("[type=file]"), "files", { value: files }).dispatchEvent(
    new Event("change"),
  );
}

describe.each(Object.keys(BROWSERS))("%s", (name) => {
  let browser: Awaited<ReturnType<typeof drive>>;
  let url: string;
  const served = makeFolder(TICKETS);
  const shown = (selector: string) => expect.poll(async () => (await browser.texts(selector)).join("\n"));
  const show = (view: string) => browser.click(`//nav[@aria-label="Views"]${named("a", view)}`);

  beforeAll(async () => {
    ({ url } = await serve(served));
    browser = await drive(BROWSERS[name]);
    return () => browser.close();
  });

  async function doMainJobs() {
    await browser.type("[type=search]", `refundable${ENTER}`);
    await shown(".source [aria-current]").toContain("export function refundable");
    await browser.clickAt(`//*[@aria-label="Source"]${named("span[@class]", "refundable")}`);
    await shown(".callers .citation").toContain("api/orders/refund.js:8");

    await show("Context");
    await browser.type("textarea", "refundable");
    await browser.click(named("button", "Build pack"));
    await shown(".excerpt").toContain('ticket.state === "paid"');

    await show("Impact");
    await browser.type("[role=combobox]", `refundable${ENTER}`);
    await shown('[aria-label="Tests"]').toContain("only paid tickets");

    await show("Graph");
    await browser.type('[aria-label="Node"]', `onRefundClick${ENTER}`);
    await browser.type('[aria-label="Path to"]', `table:tickets${ENTER}`);
    await shown(".flow .line[aria-current]").toContain("SELECT state");

    await show("Unused");
    await shown(".declaration").toContain("forgottenRule");

    await show("Overview");
    await browser.click('.edge-label[aria-label^="site to api"]');
    if (process.env.SCREENSHOTS)
      writeFileSync(join(process.env.SCREENSHOTS, `${name}.png`), await browser.screenshot());
    await browser.click(".sheet .citation");
    await shown(".source [aria-current]").toContain("fetch(");
    await browser.back();
    await expect
      .poll(() => browser.run(() => document.activeElement.textContent))
      .toBe("site/src/button.js:2");
  }

  test("does the main jobs on a server, and is told of an edit", async () => {
    await browser.open(url);
    await doMainJobs();
    await browser.open(`${url}/#/server/search?q=otter`);
    await shown("main").toContain("No results");
    writeFiles(served, { "notes.txt": "An otter\n" });
    await shown("a.hit").toContain("An otter");
  });

  if (name === "WebKit") {
    test("indexes files in the page, and does the main jobs", async () => {
      await browser.open(`${url}/#/`);
      await browser.run(handOver, TICKETS);
      await doMainJobs();
    });
    return;
  }

  test("indexes a folder in the page, does the main jobs, and notices an edit when its window gets the focus back", async () => {
    const folder = makeFolder(TICKETS);
    await browser.open(`${url}/#/`);
    const pick = async (label: string) => {
      await browser.click(named("button", label));
      await chooseInDialog("Select Folder", folder);
      await allowInPrompt();
    };
    await pick("Open folder");
    await doMainJobs();

    await browser.type("[type=search]", `forgottenRule${ENTER}`);
    await shown(".source").toContain("forgottenRule");
    await inAnotherWindow(async () => {
      await expect.poll(() => browser.run(() => document.hasFocus())).toBe(false);
      writeFiles(folder, { "api/orders/rules.js": "export const edited = 1;\n" });
    });
    await shown(".banners").toContain("Pick the folder again");
    await pick("Pick the folder again");
    await shown(".source").toContain("edited");
  });
});
