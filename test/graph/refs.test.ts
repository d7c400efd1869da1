import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { plainView } from "../../core/operations/operation.ts";
import { OPERATIONS } from "../../core/operations/table.ts";
import { run } from "../support/cli.ts";
import { makeRepo } from "../support/folder.ts";
import { inMemory, lines, onDisk } from "../support/workspace.ts";

const textOf = (command, result) => OPERATIONS[command].render(result, plainView());
const cited = (places) =>
  places.map((place) => [`${place.path}:${place.line}`, place.in ?? place.key ?? []].flat().join(" "));

/** `‹call:name›` marks a proven site and its role, and `‹call?:name›` a possible one. All sites must be marked. */
async function expectSites(key, marked) {
  const expected = [];
  const files = {};
  for (const [path, text] of Object.entries(marked)) {
    const rows = text.split("\n").map((row, index) => {
      let removed = 0;
      return row.replace(/‹(\w+\??):([^›]+)›/g, (mark, role, name, at) => {
        expected.push(`${path}:${index + 1}:${at - removed + 1}+${name.length} ${role}`);
        removed += mark.length - name.length;
        return name;
      });
    });
    files[path] = rows.join("\n");
  }
  const refs = await (await inMemory(files)).refs(key);
  const found = refs.sites.map(
    ({ path, line, column, length, role, basis }) =>
      `${path}:${line}:${column}+${length} ${role}${basis === "possible" ? "?" : ""}`,
  );
  expect(found.sort()).toEqual(expected.sort());
  return refs;
}

describe("a site has its role and exact column", () => {
  test("through imports, re-exports and aliases, beside namesakes on the same line", async () => {
    const refs = await expectSites("a.ts#total", {
      "a.ts": "export function ‹definition:total›() {}\nexport default ‹export:total›;",
      "barrel.ts": 'export { ‹export:total› as ‹export:sum› } from "./a";',
      "outer.ts": 'export { ‹export:sum› } from "./barrel";',
      "b.ts": 'import {\n  ‹import:sum› as ‹import:add›,\n} from "./outer";\n‹call:add›();',
      "c.ts": lines(
        'import ‹import:whole›, { ‹import:total› } from "./a";',
        'import * as other from "./total";',
        'log("😀 total", other.total(), ‹call:total›(), { total: ‹read:total› });',
        "function hide(total) { return total; }",
      ),
      "d.cjs": 'const { ‹import:total› } = require("./a");\nmodule.exports = { ‹export:total› };',
      "total.ts": "export function total() {}",
    });
    expect(refs.sites.filter(({ path }) => path === "b.ts").map(({ alias }) => alias)).toEqual([
      "sum",
      "add",
      "add",
    ]);
    expect(cited(refs.mentions)).toEqual(["c.ts:3 code"]);
    expect(cited(refs.elsewhere)).toEqual([
      "c.ts:2",
      "c.ts:3 function:total.ts#total",
      "c.ts:4",
      "total.ts:1 function:total.ts#total",
    ]);
  });

  test.each([
    [
      "a field's reads and writes",
      "Cart.size",
      {
        "a.ts":
          "class Cart {\n  ‹definition:size› = 0;\n  grow(box: Box) { this.‹write:size› = box.size + this.‹read:size›; this.‹write:size›++; }\n}\nclass Box { size = 1 }",
      },
    ],
    [
      "a private member",
      "Cart.#size",
      { "a.ts": "class Cart {\n  ‹definition:#size› = 0;\n  size() { return this.‹read:#size›; }\n}" },
    ],
    [
      "a component's tags",
      "Card",
      {
        "a.tsx": "function ‹definition:Card›() {}\nconst page = <‹call:Card›>\n  text\n</‹call:Card›>;",
      },
    ],
    [
      "Vue's markup",
      "label",
      {
        "a.vue":
          '<script setup>const ‹definition:label› = f()</script>\n<template><b :label="‹read:label›">label {{ g(‹read:label›) }}</b></template>',
      },
    ],
    [
      "overrides and their siblings",
      "Square.area",
      {
        "a.ts": lines(
          "interface Shape { ‹definition?:area›(): number }",
          "class Square implements Shape { ‹definition:area›() { return 1; } }",
          "class Disc implements Shape { ‹definition?:area›() { return 3; } }",
          "const of = (shape: Shape, square: Square) => shape.‹call?:area›() + square.‹call:area›();",
        ),
      },
    ],
    [
      "one of two scopes that share a key",
      "a.ts:6",
      {
        "a.ts":
          'it("a", () => {\n  const make = () => 1;\n  make();\n});\nit("b", () => {\n  const ‹definition:make› = () => 2;\n  ‹call:make›();\n});',
      },
    ],
    [
      "Python",
      "shop/price.py#price",
      {
        "shop/__init__.py": "",
        "shop/price.py": "def ‹definition:price›(n):\n    return n",
        "use.py":
          "from shop.price import ‹import:price› as ‹import:cost›, ‹import:price›\nf(price=‹call:price›(‹call:cost›(1)))",
      },
    ],
    [
      "Go",
      "Total",
      {
        "go.mod": "module shop",
        "cart/a.go": "package cart\nfunc ‹definition:Total›() {}",
        "main.go": 'package main\nimport "shop/cart"\nfunc main() { cart.‹call:Total›() }',
      },
    ],
    [
      "Rust",
      "src/total.rs#total",
      {
        "Cargo.toml": '[package]\nname = "shop"',
        "src/lib.rs":
          "mod total;\npub use crate::total::{‹export:total› as ‹export:sum›};\nfn f() { ‹call:sum›(); total::‹call:total›(); }",
        "src/total.rs": "pub fn ‹definition:total›() {}",
      },
    ],
    [
      "Java",
      "type:a/Cart.java#Cart",
      {
        "a/Cart.java": "package a;\npublic class ‹definition:Cart› { public ‹definition:Cart›() {} }",
        "b/Use.java":
          "package b;\nimport a.‹import:Cart›;\nclass Use { ‹type:Cart› cart = new ‹call:Cart›(); }",
      },
    ],
    [
      "C#",
      "type:Cart.cs#Cart",
      {
        "Cart.cs": "namespace Shop;\npublic class ‹definition:Cart› {}",
        "Use.cs":
          "using ‹import:Bag› = Shop.‹import:Cart›;\nclass Use { object Make() => new ‹call:Bag›(); }",
      },
    ],
    [
      "PHP",
      "Cart",
      {
        "Cart.php": "<?php\nnamespace Shop;\nclass ‹definition:Cart› {}",
        "use.php":
          "<?php\nuse Shop\\‹import:Cart›;\nfunction f(‹type:Cart› $Cart) { return new \\Shop\\‹call:Cart›(); }",
      },
    ],
    [
      "Ruby's qualifiers and reopened modules",
      "a.rb#Shop",
      {
        "a.rb": "module ‹definition:Shop›\n  RATE = 1\nend",
        "b.rb": "module ‹definition?:Shop›\nend",
      },
    ],
    [
      "Ruby's attributes",
      "Cart.size",
      {
        "a.rb": "class Cart\n  attr_reader :‹definition:size›\n  def big\n    ‹read:size› > 1\n  end\nend",
      },
    ],
    [
      "C's prototypes",
      "a.c#total",
      {
        "a.h": "int ‹definition:total›(void);",
        "a.c": '#include "a.h"\nint ‹definition:total›(void) { return 1; }',
        "b.c": '#include "a.h"\nint main() { return ‹call:total›(); }',
      },
    ],
    [
      "a table",
      "table:bills",
      {
        "a.sql": "CREATE TABLE ‹definition:bills› (id int);",
        "a.ts": 'export const all = () => db.query("SELECT * FROM ‹read:bills›");',
      },
    ],
    [
      "a line on which a secret is masked",
      "login",
      {
        "a.ts": `function ‹definition:login›() {}\nconst password = "${["hV7q", "Zp2L", "x9Rt", "4mKd"].join("")}"; ‹call:login›();`,
      },
    ],
  ])("%s", (_, key, files) => expectSites(key, files));
});

const BLOG = {
  "app/helpers/time_helper.rb": "module TimeHelper\n  def ago(time)\n    time\n  end\nend\n",
  "app/models/post.rb": lines(
    "class Post",
    "  after_save :ago # ago",
    "  # ago",
    "  def age(ago)",
    "    @ago = ago",
    "  end",
    "end",
  ),
  "app/views/post.html.slim": "/! #{ago(1)}\n= long_ago\n",
  "resources/post.blade.php": "<p>{{ ago(1) }}</p>\n",
  "config/jobs.yml": "run: ago\n# ago\n",
  "bin/tick.jl": 'ago()\nprint("ago")\n',
  "lib/tick.py": 'def tick():\n    """Like ago."""\n    return getattr(x, "ago")\n',
  "README.md": "Call `ago`.\n",
};

test("what nothing binds is a mention, the likeliest uses first", async () => {
  const refs = await (await inMemory(BLOG)).refs("ago");
  expect(cited(refs.mentions)).toEqual([
    "app/models/post.rb:2 code",
    "bin/tick.jl:1 code",
    "app/views/post.html.slim:1 template",
    "resources/post.blade.php:1 template",
    "bin/tick.jl:2 string",
    "lib/tick.py:3 string",
    "config/jobs.yml:1 config",
    "app/models/post.rb:3 comment",
    "config/jobs.yml:2 comment",
    "lib/tick.py:2 comment",
    "README.md:1 document",
  ]);
  expect(textOf("refs", refs)).toContain("\n resources/post.blade.php:1 <p>{{ ago(1) }}</p>\n");
  expect((await (await inMemory(BLOG)).refs("app/helpers/time_helper.rb#ago")).key).toBe(refs.key);
  expect(cited(refs.elsewhere)).toEqual(["app/models/post.rb:4", "app/models/post.rb:5"]);
});

test("a library's name is a namesake, unless the library may be a file of the workspace", async () => {
  const workspace = await inMemory({
    "src/tools.ts": "export function parse() {}",
    "a.ts": 'import { parse } from "yaml";\nJSON.parse(parse());',
    "b.ts": 'import { parse } from "unknown-alias/tools";\nparse();',
  });
  const refs = await workspace.refs("parse");
  expect(cited(refs.elsewhere)).toEqual(["a.ts:1", "a.ts:2"]);
  expect(cited(refs.mentions)).toEqual(["b.ts:1 code", "b.ts:2 code"]);
});

test("a shorthand key may be a field, although it is a variable too", async () => {
  const workspace = await inMemory({
    "a.ts":
      "interface Options { retries: number }\nfunction run(retries) {\n  log(retries + 1);\n  send({ retries });\n}",
  });
  expect(cited((await workspace.refs("Options.retries")).mentions)).toEqual(["a.ts:4 code"]);
});

test("a name that nothing declares is searched for, and a limit says what it cut", async () => {
  const workspace = await inMemory(BLOG);
  expect(await workspace.refs("long_ago")).toMatchObject({
    key: "long_ago",
    matches: [],
    mentions: [{ path: "app/views/post.html.slim", line: 2 }],
  });
  expect(textOf("refs", await workspace.refs("TimeHelpre"))).toContain("Did you mean TimeHelper?");
  const cut = await workspace.refs("ago", { limit: 2 });
  expect(cut).toMatchObject({
    sites: [{ role: "definition" }],
    mentions: [{}],
    elsewhere: [],
    truncated: true,
  });
  expect(textOf("refs", cut)).toContain("Cut short: 12 more");
  await expect(workspace.refs("lib/tick.py#gone")).rejects.toMatchObject({ code: "usage" });
});

test("a source file that was too large to index is owned up to", async () => {
  const workspace = await inMemory({ "a.ts": "export const rate = 1;", "big.ts": "rate;\n".repeat(400_000) });
  expect(textOf("refs", await workspace.refs("rate"))).toContain("Not searched: 1 file (oversized)");
});

test("every line of git grep -w is listed", async () => {
  const pieces = [
    ..."é日$@_-.?:'\"`#/(){}<>= \n\n\n\t1",
    "\r\n",
    "™",
    "😀",
    "rate",
    "rate",
    "Rate",
    "def ",
    "function ",
  ];
  const text = fc
    .array(fc.constantFrom(...pieces), { minLength: 300, maxLength: 400 })
    .map((parts) => parts.join(""));
  const endings = ["ts", "py", "rb", "php", "go", "rs", "vue", "md", "yml", "erb", "lua", "sql"];
  const texts = fc.sample(text, { seed: 1, numRuns: 5 * endings.length });
  const files = Object.fromEntries(
    texts.map((content, at) => [`f${at}.${endings[at % endings.length]}`, content]),
  );
  const root = makeRepo({ ...files, "only.txt": "un raté, un rateé\n" });
  const refs = await (await onDisk(root)).refs("rate");
  const listed = new Set(
    [...refs.sites, ...refs.mentions, ...refs.elsewhere].map(({ path, line }) => `${path}:${line}`),
  );
  const grep = run("git", ["grep", "-wn", "rate"], root).stdout;
  const found = grep.match(/^[\w.]+:\d+/gm);
  expect(found.length).toBeGreaterThan(300);
  expect(found.filter((place) => !listed.has(place))).toEqual([]);
  expect(textOf("refs", refs).length).toBeLessThan(grep.length);
});

describe("other answers own up to the mentions", () => {
  test("graph ends with them, and never says that there is no edge alone", async () => {
    const workspace = await inMemory(BLOG);
    const graph = await workspace.graph("TimeHelper.ago", { direction: "in" });
    expect(graph.mentionCount).toBe(11);
    expect(textOf("graph", graph)).toMatch(
      /No edge to it was found, but see the mentions below\.\n11 unbound mentions of ago\n.*app\/views\/post\.html\.slim:1/s,
    );
    expect((await workspace.graph("TimeHelper.ago", { direction: "out" })).mentions).toBeUndefined();
  });

  test("a line with an edge is no mention, even if the edge was filtered out", async () => {
    const workspace = await inMemory({
      "a.py":
        'class Cart:\n    def total(self):\n        pass\ndef f(x):\n    x.total()\n    return "total"\n',
    });
    for (const input of [{}, { relation: "extends" }]) {
      expect(cited((await workspace.graph("Cart.total", input)).mentions)).toEqual(["a.py:6 string"]);
    }
  });

  test("for a file, a table and a variable too, and in the wiki", async () => {
    const workspace = await inMemory({
      "schema.sql": "CREATE TABLE bills (id int);",
      "job.py": "import os\nos.environ['BILL_DAY']\n",
      "run.yml": "dump: bills\nstart: python job.py\nBILL_DAY: 1\n",
    });
    for (const [key, line] of [
      ["table:bills", 1],
      ["job.py", 2],
      ["env:BILL_DAY", 3],
    ]) {
      expect(cited((await workspace.graph(key, { direction: "in" })).mentions)).toEqual([
        `run.yml:${line} config`,
      ]);
    }
    const { pages } = await workspace.wiki({ write: false });
    expect(pages.at(-1).markdown).toContain("Also mentioned at `run.yml:1`");
  });
});
