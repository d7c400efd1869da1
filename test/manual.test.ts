// The manual is checked against the product. After a change to either, `npx vitest run test/manual -u` rewrites
// the examples' output and the reference of commands.
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { plainView } from "../core/operations/operation.ts";
import { COMMANDS } from "../runtimes/cli/commands.ts";
import { commandHelp } from "../runtimes/cli/help.ts";
import { CLI, PROJECT, run } from "./support/cli.ts";
import { initRepo, makeFolder } from "./support/folder.ts";
import { onDisk } from "./support/workspace.ts";

const read = (page) => readFileSync(join(PROJECT, page), "utf8");
const PAGES = readdirSync(join(PROJECT, "docs"), { recursive: true, encoding: "utf8" })
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name.replaceAll("\\", "/")}`);

const shop = makeFolder();
cpSync(join(PROJECT, "test/fixtures/shop"), shop, { recursive: true });
for (const repo of ["api", "web"]) initRepo(join(shop, repo));

test.each(["README.md", "docs/guide.md", "docs/refs.md", "docs/unused.md"])(
  "the examples in %s print what it shows",
  async (page) => {
    const rerun = read(page).replace(/^```console\n\$ (.*)\n[\s\S]*?^```$/gm, (_block, command) => {
      const script = `repocite() { "${process.execPath}" "${CLI}" "$@"; }; ${command}`;
      const { status, stdout } = run("bash", ["-c", script], shop);
      expect(status).toBe(0);
      return `\`\`\`console\n$ ${command}\n${stdout}\`\`\``;
    });
    expect(rerun).toContain("```console\n$ repocite");
    await expect(rerun).toMatchFileSnapshot(join(PROJECT, page));
  },
);

test("the reference has each command as its help describes it", async () => {
  const [introduction] = read("docs/commands.md").split("\n## ");
  const sections = COMMANDS.map((command) => {
    const help = commandHelp(command, plainView(), []);
    return `\n## ${command.name}\n\n\`\`\`text\n${help}\`\`\`\n`;
  });
  await expect(introduction + sections.join("")).toMatchFileSnapshot(join(PROJECT, "docs/commands.md"));
});

test.each([
  ["context", "refund"],
  ["ask", "refund"],
  ["refs", "refund"],
  ["graph", "refund"],
  ["impact", "api/src/money.ts"],
  ["expand", "api/src/money.ts"],
  ["unused", {}],
  ["diagram", {}],
  ["map", {}],
  ["wiki", {}],
  ["index", {}],
])("the page on JSON names every field of %s", async (name, argument) => {
  const { root: _root, ...result } = await (await onDisk(shop))[name](argument);
  const section = read("docs/json.md")
    .split("\n## ")
    .find((text) => text.startsWith(`${name}\n`));
  expect(Object.keys(result).filter((field) => !section.includes(`\`${field}\``))).toEqual([]);
});

test("the README lists every page, and every link leads somewhere", () => {
  expect(PAGES.filter((page) => !read("README.md").includes(`(${page})`))).toEqual([]);
  const anchorsOf = (page) =>
    Array.from(read(page).matchAll(/^#+ (.*)/gm), ([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = ["README.md", "CHANGELOG.md", "CONTRIBUTING.md", ...PAGES].flatMap((page) =>
    Array.from(
      read(page)
        .replace(/^```[\s\S]*?^```/gm, "")
        .matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g),
    )
      .filter(([, path, anchor]) => {
        const target = path ? join(dirname(page), path) : page;
        return !existsSync(join(PROJECT, target)) || (anchor && !anchorsOf(target).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});
