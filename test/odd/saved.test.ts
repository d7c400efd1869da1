// Files as editors, Windows and PowerShell save them give what the clean files give.
import { createPatch } from "diff";
import { describe, expect, test } from "vitest";
import { repocite } from "../support/cli.ts";
import { makeFolder } from "../support/folder.ts";
import { inMemory } from "../support/workspace.ts";
import { CONFIGURED, OUTLINED, PACKAGED, type Texts, TRACES } from "./corpus.ts";

const crlf = (text: string) => text.replace(/\r?\n/g, "\r\n");
const withBom = (text: string) => `\ufeff${text.replace(/^\ufeff/, "")}`;
const utf16 = (text: string) => Buffer.from(withBom(crlf(text)), "utf16le");

const FORMS: Record<string, (text: string, path: string) => string | Uint8Array> = {
  "a BOM and CRLF": (text) => withBom(crlf(text)),
  "UTF-16": utf16,
  "no final line break, and comments in JSON": (text, path) =>
    path.endsWith(".json")
      ? `/* One */ ${text.trim().replace(/(\S)(\s*\})$/, "$1,$2")} // Two`
      : text.trimEnd(),
  "spaces at the ends of lines": (text, path) =>
    path.endsWith("ignore") ? text : text.replace(/(?<!\\)\n/g, "  \n"),
  "Windows paths in manifests": (text, path) => {
    if (/tsconfig.*json$|Cargo.toml$/.test(path))
      return text.replace(/"\.\.?\/[^"]*"/g, (written) => written.replaceAll("/", "\\\\"));
    return /go\.(?:work|mod)$/.test(path)
      ? text.replace(/\s\.\.?\/\S*/g, (written) => written.replaceAll("/", "\\"))
      : text;
  },
};

const inFolder = (folder: string, files: Texts) =>
  Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]);
const FILES: Texts = Object.fromEntries([
  ...Object.entries(CONFIGURED),
  ...inFolder("outlined", OUTLINED),
  ...inFolder("packaged", PACKAGED),
]);

async function answersFor(files) {
  const workspace = await inMemory(files);
  const { skipped, partial, indexedFiles, limits } = await workspace.index();
  const { nodes, edges } = await workspace.graph({ export: true });
  const { text } = (await workspace.ask("round tax")).hits[0];
  return { skipped, partial, indexedFiles, limits, nodes, edges, text };
}

describe("sources, manifests, settings and ignore files", async () => {
  const clean = await answersFor(FILES);

  test("the clean ones are all read", () => {
    expect(clean.partial.filter(({ reason }) => reason !== "unsupported-language")).toEqual([]);
    const proven = clean.edges.filter(({ relation, basis }) => relation === "calls" && basis === "proven");
    const called = proven.map(({ to }) => to.split("#")[1]);
    expect(called).toEqual(
      expect.arrayContaining(["round", "tax", "post", "check", "Open", "count", "ring"]),
    );
  });

  test.each(Object.keys(FORMS))("with %s", async (form) => {
    const saved = Object.entries(FILES).map(([path, text]) => [path, FORMS[form](text, path)]);
    expect(await answersFor(Object.fromEntries(saved))).toEqual(clean);
  });
});

test.each([
  [["context", "-"], "Error: no tax\n    at total (/ci/web/src/server.ts:6:3)\n"],
  [["impact", "--diff", "-"], createPatch("web/src/tax.ts", "", CONFIGURED["web/src/tax.ts"])],
  [["compact", "-"], TRACES[0]],
])("%j reads what PowerShell wrote on Windows", (args, text) => {
  const root = makeFolder(
    Object.fromEntries(Object.entries(CONFIGURED).filter(([path]) => path.startsWith("web/"))),
  );
  const clean = repocite(root, args, { input: text });
  const written = args[0] === "compact" ? text : text.replaceAll("/ci/", "D:/ci/").replaceAll("/", "\\");
  expect(clean.status).toBe(0);
  expect(repocite(root, args, { input: utf16(written) }).stdout).toBe(clean.stdout);
});

test("a diff with bare carriage returns, or with spaces pasted after it, is the same diff", async () => {
  const workspace = await inMemory({ "a.py": "def fresh(): pass\n" });
  const diff = "--- a/a.py\n+++ b/a.py\n@@ -1 +1 @@\n-def old(): pass\n+def fresh(): pass\n";
  for (const saved of [diff, diff.replaceAll("\n", "\r"), `${diff}   \n`]) {
    expect((await workspace.impact({ diff: saved })).changes).toMatchObject([
      { symbol: "fresh", from: "old" },
      { symbol: "old" },
    ]);
  }
});
