import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { PROJECT } from "../support/cli.ts";
import { TICKETS } from "../support/tickets.ts";
import {
  button,
  currentLine,
  eventually,
  goTo,
  link,
  newHost,
  openShop,
  region,
  search,
  shownHits,
  showView,
  useBrowser,
  visit,
} from "./support.ts";

useBrowser();

const ODD_FOLDER = '<b>"odd" & ]';
const LONG_PATH = "tools/src/some/very/deeply/nested/folder/of/the/project/checks.test.js";
const FILES = {
  ...Object.fromEntries(Object.entries(TICKETS).map(([path, text]) => [`tickets/${path}`, text])),
  "tickets/.git/HEAD": "ref: refs/heads/main\n",
  "tools/.git/HEAD": "ref: refs/heads/main\n",
  "tools/src/long.ts": `export const sentence = "${"and so on ".repeat(16)}needle";\n`,
  [`tools/${ODD_FOLDER}/use.js`]: 'import "../src/long.ts";\n',
  [`tools/${ODD_FOLDER}/more.js`]: "export {};\n",
  "tools/src/other.js": "export {};\n",
  [LONG_PATH]:
    'import { sentence } from "../../../../../../../../long.ts";\ntest("reads the sentence", () => sentence);\n',
};

let page: Page;
beforeAll(async () => {
  page = await visit((await newHost()).url);
  await openShop(page, FILES);
  return () => page.close();
});

const picture = () => region(page, "Picture");
const boxes = async () => (await picture().locator(".node strong").allInnerTexts()).sort();
const picker = (name: string) => page.getByRole("combobox", { name, exact: true });

async function enter(name: string, text: string) {
  await picker(name).fill(text);
  await page.keyboard.press("Enter");
}

async function savedSvg() {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Save SVG").click()]);
  return page.evaluate(
    (text) => {
      const svg = new DOMParser().parseFromString(text, "image/svg+xml");
      return [...svg.querySelectorAll("parsererror, b, text")].map(
        (it) => `${it.localName} ${it.textContent}`,
      );
    },
    readFileSync(await download.path(), "utf8"),
  );
}

test("Overview opens on a map, and clicks go down to folders, files and a cited line", async () => {
  await showView(page, "Overview");
  await eventually(boxes).toEqual(["api", "api data", "cache", "mailer", "site"]);
  await button(page, "Topics").click();
  await eventually(boxes).not.toContain("mailer");
  await link(picture(), /^site to api: 1 endpoint/).click();
  await link(region(page, "Selection"), "tickets/site/src/button.js:2").click();
  await eventually(() => currentLine(page)).toEqual([expect.stringContaining("fetch(")]);

  await page.goBack();
  await button(picture(), /^api data/).click();
  await link(region(page, "Selection"), "tickets").waitFor();
  await page.keyboard.press("Escape");
  await button(picture(), /^api javascript/).click();
  await eventually(boxes).toContain("http");
  await goTo(page, "overview?in=tickets/api/orders");
  await button(picture(), /^rules\.js/).click();
  await eventually(() => region(page, "Source").innerText()).toContain("forgottenRule");
});

test("a picture is saved as SVG and copied as Mermaid, in which names stay text", async () => {
  await goTo(page, "overview?in=tools");
  await eventually(boxes).toContain(ODD_FOLDER);
  const shown = await savedSvg();
  expect(shown).toContain(`text ${ODD_FOLDER}`);
  expect(shown.filter((it) => !it.startsWith("text "))).toEqual([]);
  await button(page, "Copy Mermaid").click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
    'flowchart LR\n  n0["#60;b#62;#34;odd#34; #38; #93;"]\n  n1["src"]\n  n0 -->|"1 import"| n1\n',
  );
});

test("a flow leads from a click to a table, with the code of each step", async () => {
  await showView(page, "Graph");
  await enter("Node", "onRefundClick");
  await enter("Path to", "table:tickets");
  const flow = region(page, "Flow");
  await eventually(() => flow.locator(".station strong").allInnerTexts()).toEqual([
    "onRefundClick",
    "POST /api/tickets/:id/refund",
    "postRefund",
    "refund",
    "tickets",
  ]);
  await link(flow, "Path 2").click();
  await eventually(async () => (await flow.locator(".line[aria-current]").allInnerTexts()).join()).toMatch(
    /fetch\(.*app\.post.*refund\(request.*UPDATE tickets.*CREATE TABLE/,
  );
  expect(await savedSvg()).toContain("text postRefund");
  await enter("Path to", "forgottenRule");
  await page.getByText("No path was found").waitFor();
});

test("an edge names all its relations, and a filter stays with its own graph", async () => {
  await goTo(page, "graph?key=table:tickets");
  await eventually(() => picture().locator(".edge-label").allInnerTexts()).toContain("reads, writes");
  await page.getByLabel("Relation").selectOption("writes");
  await region(page, "Outgoing").getByText("None with the relation writes").waitFor();
  await enter("Node", "refundable");
  await eventually(boxes).toContain("refund");
  expect(await page.getByLabel("Relation").inputValue()).toBe("");
});

test("Impact takes a name, a path and a route, suggests endpoints, and asks which of two namesakes", async () => {
  const changes = () => region(page, "Changes").innerText();
  await showView(page, "Impact");
  for (const [typed, changed] of [
    ["refundable", "refundable"],
    ["button.js", "onRefundClick"],
    ["POST /api/tickets/:id/refund", "postRefund"],
    ["tickets/mailer", "sendReceipt"],
  ]) {
    await enter("Pick a declaration", typed);
    await eventually(changes).toContain(changed);
  }
  await picker("Pick a declaration").fill("id/ref");
  await page.getByRole("option", { name: /POST \/api\/tickets\/:id\/refund/ }).click();
  await eventually(changes).toContain("postRefund");
  await enter("Pick a declaration", "label");
  await link(region(page, "Which label?"), "label").last().click();
  await eventually(changes).toContain("mailer/mail.js");
});

test("Impact draws the reach, puts the nearest case first, and Back keeps the open list and the focus", async () => {
  await goTo(page, "impact?of=refundable");
  await eventually(boxes).toEqual(
    expect.arrayContaining(["refundable", "refund", "refund.test.js", "POST /api/tickets/:id/refund"]),
  );
  const tests = region(page, "Tests");
  expect(await tests.innerText()).toMatch(/25 cases\s+proven\s+only paid tickets\s+refunds 1\s/);
  await tests.getByText("22 more").click();
  await link(tests, "refunds 24").press("Enter");
  await eventually(() => currentLine(page)).toEqual([expect.stringContaining("refunds 24")]);
  await page.goBack();
  await eventually(() => page.evaluate(() => document.activeElement.textContent)).toBe("refunds 24");
});

test("a click on a name lists the references of the declaration that it means there", async () => {
  const cited = () => region(page, "References").locator(".citation").allInnerTexts();
  await goTo(page, "file?path=tickets/mailer/mail.js");
  await page.locator(".source .line").nth(6).getByText("label").click();
  await eventually(cited).toEqual(["tickets/mailer/mail.js:3", "tickets/mailer/mail.js:7"]);
  await goTo(page, "file?path=tickets/api/orders/rules.js&line=5");
  await link(page, "References").click();
  await eventually(cited).toContain("tickets/api/orders/refund.test.js:27");
  expect(await cited()).not.toContain("tickets/mailer/mail.js:7");
});

test("Unused lists what nothing names, and opens it", async () => {
  await showView(page, "Unused");
  await page.getByRole("link", { name: /forgottenRule/ }).click();
  await eventually(() => currentLine(page)).toEqual(["function forgottenRule() {}"]);
});

test("the path filter's example works in a folder of repositories, and a late match is in view", async () => {
  await goTo(page, "search");
  await search(page, "needle");
  const example = /like (.*)/.exec(await page.getByLabel("Path").getAttribute("placeholder"))[1];
  await page.getByLabel("Path").fill(example);
  await page.waitForURL(/path=/);
  expect(await search(page, "needle")).toEqual(["tools/src/long.ts:1"]);
  const isInView = (selector, holder) =>
    page
      .locator(selector)
      .evaluate(
        (mark, outer) =>
          mark.getBoundingClientRect().right <= mark.closest(outer).getBoundingClientRect().right,
        holder,
      );
  expect(await isInView("a.hit mark", "code")).toBe(true);
  await page.locator("a.hit").click();
  await eventually(() => isInView(".source mark", ".source")).toBe(true);
});

test("Overview's languages lead to their files, and its repositories to their maps", async () => {
  await goTo(page, "overview");
  await link(region(page, "Languages"), "typescript").click();
  await eventually(() => shownHits(page)).toEqual(["tools/src/long.ts:1"]);
  await page.goBack();
  await link(region(page, "Repositories"), "tools").click();
  await eventually(boxes).toEqual([ODD_FOLDER, "src"]);
});

test("at 390 px, Impact shows the names of tests and of their files whole", async () => {
  await page.setViewportSize({ width: 390, height: 800 });
  await goTo(page, "impact?of=tools/src/long.ts");
  await link(region(page, "Tests"), "reads the sentence").waitFor();
  const cut = await page
    .locator("main .rows .path")
    .evaluateAll((paths) =>
      paths
        .filter(
          (path) =>
            path.getBoundingClientRect().right > path.closest(".grows, li").getBoundingClientRect().right + 1,
        )
        .map((path) => path.textContent),
    );
  expect(cut).toEqual([]);
  expect(await region(page, "Paths").innerText()).toContain("checks.test.js");
});

test.each([
  ["light", 1280],
  ["dark", 390],
])("in the %s theme at %i px, every view fits and passes axe", async (colorScheme, width) => {
  await page.emulateMedia({ colorScheme });
  await page.setViewportSize({ width, height: 800 });
  await page.evaluate(readFileSync(join(PROJECT, "test/runtimes/node_modules/axe-core/axe.min.js"), "utf8"));
  const views = {
    "search?q=refund": "a.hit",
    context: ".excerpt",
    "graph?key=refundable": ".node",
    "graph?key=onRefundClick&to=table:tickets": ".flow .line",
    "impact?of=refundable": ".node",
    "overview?from=tickets/site&to=tickets/api": ".repository",
    unused: ".declaration",
    "file?path=tickets/api/orders/rules.js&line=1&refs=refundable": ".callers .citation",
    home: ".recent",
  };
  const faults = [];
  for (const [view, shown] of Object.entries(views)) {
    await (view === "home" ? link(page, "repocite start page").click() : goTo(page, view));
    if (view === "context")
      await page
        .getByLabel("Task or trace")
        .fill("refundable")
        .then(() => button(page, "Build pack").click());
    await page.locator(shown).first().waitFor();
    await page.waitForFunction(() => !document.querySelector('[aria-busy="true"], .busy'));
    const { violations, overflow } = await page.evaluate(async () => ({
      violations: (await axe.run({ resultTypes: ["violations"], preload: false })).violations,
      overflow: document.documentElement.scrollWidth - innerWidth,
    }));
    faults.push(
      ...violations.map(
        ({ id, nodes }) => `${view}: ${id} at ${nodes[0].target}: ${nodes[0].failureSummary}`,
      ),
    );
    if (overflow > 0) faults.push(`${view}: ${overflow} px too wide`);
  }
  await page.goBack();
  expect(faults).toEqual([]);
});
