import { createPatch } from "diff";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { decodeText } from "../../core/discover/decode.ts";
import { maskSecrets } from "../../core/discover/secrets.ts";
import { decodeCode, decodeDeclarations, decodeModule, encodeFacts } from "../../core/extract/encoding.ts";
import { LANGUAGE_RULES } from "../../core/extract/languages/index.ts";
import { openWorkspace, RepociteError, type Workspace } from "../../core/index.ts";
import { memoryFiles } from "../../runtimes/memory/index.ts";
import { nodeHost } from "../../runtimes/node/host.ts";
import { packagedWasm } from "../../runtimes/node/index.ts";
import { factsOf } from "../extract/outlines.ts";
import { makeRepo } from "../support/folder.ts";
import { inMemory } from "../support/workspace.ts";
import { CONFIGURED, OUTLINED, PACKAGED, type Texts, TRACES, WORKSPACES } from "./corpus.ts";
import { mutated, mutatedAmong, mutatedFiles } from "./mutation.ts";

/** The text as the product reads it from a file. */
const asSaved = (text: string) => decodeText(new TextEncoder().encode(text));
const lineCount = (text: string) => asSaved(text).split("\n").length;

/** The answer, or undefined if the input was refused. Any other failure is a fault. */
function unlessRefused<T>(answer: Promise<T>): Promise<T | undefined> {
  return answer.catch((error) => {
    if (error instanceof RepociteError && error.refusesInput) return undefined;
    throw error;
  });
}

async function using(ports, use: (workspace: Workspace) => Promise<void>): Promise<void> {
  const workspace = await openWorkspace({ wasm: packagedWasm, ...ports });
  await use(workspace).finally(() => workspace.close());
}

function expectInside(files: Texts, citations: readonly { path?: string; line?: number }[]): void {
  const isOutside = ({ path, line = 1 }) => path in files && !(line >= 1 && line <= lineCount(files[path]));
  expect(citations.filter(isOutside)).toEqual([]);
}

async function answersEverything({ before, changed }: { before: Texts; changed: Texts }): Promise<void> {
  const files = { ...before, ...changed };
  const paths = Object.keys(changed);
  const diff = paths.map((path) => createPatch(path, asSaved(before[path]), asSaved(files[path]))).join("");
  await using({ files: memoryFiles(files) }, async (workspace) => {
    const receipt = await unlessRefused(workspace.index());
    if (!receipt) return expect(paths).toContain("repocite.json");
    const { nodes, edges } = await workspace.graph({ export: true });
    expectInside(files, [...nodes, ...edges]);
    for (const { key } of nodes.filter(({ path }) => paths.includes(path)).slice(0, 8)) {
      expectInside(files, (await workspace.graph(key, { depth: 2 })).edges);
      const refs = await unlessRefused(workspace.refs(key));
      if (refs) expectInside(files, [...refs.sites, ...refs.mentions, ...refs.elsewhere]);
    }
    const impact = await workspace.impact({ diff });
    expect(impact.boundaries.filter(({ reason }) => reason === "patch-mismatch")).toEqual([]);
    expectInside(files, [...impact.endpoints, ...impact.changes.filter(({ lineIn }) => !lineIn)]);
    await workspace.context(paths.join(" "));
    await workspace.map();
    await workspace.wiki({ write: false });
  });
}

/** One unit of `scale` is about 800 tries, shared among the properties. */
export function testOddInput(scale: number, seed: number): void {
  const holds = <T>(runs: number, inputs: fc.Arbitrary<T>, check: (input: T) => unknown) =>
    fc.assert(
      fc.asyncProperty(inputs, async (input) => void (await check(input))),
      { seed, numRuns: Math.ceil(runs * scale) },
    );

  describe("a mutated file", () => {
    test.each(Object.keys(OUTLINED))("%s gives facts that lie inside it and survive being stored", (path) => {
      const extension = path.slice(path.lastIndexOf("."));
      const others = WORKSPACES.flatMap(Object.entries).filter(([other]) => other.endsWith(extension));
      const texts = fc.oneof(
        mutated(OUTLINED[path]),
        mutatedAmong([OUTLINED[path], ...others.map(([, text]) => text)]),
      );
      return holds(10, texts.map(asSaved), async (text) => {
        const facts = await factsOf(path, text);
        const { declarations, module, code } = facts;
        const isSound = ({ start, line, signatureEnd, end, parent = -1 }, index) =>
          start >= 1 && start <= line && line <= signatureEnd && signatureEnd <= end && parent < index;
        expect(declarations.filter((declaration, index) => !isSound(declaration, index))).toEqual([]);
        const lines = [...module.imports, ...code.references, ...facts.mentions].map(({ line }) => line);
        expect(Math.max(0, ...lines, ...declarations.map(({ end }) => end))).toBeLessThanOrEqual(
          lineCount(text),
        );

        const parts = encodeFacts(facts);
        const read = {
          declarations: decodeDeclarations(parts[0]),
          module: decodeModule(parts[1]),
          code: decodeCode(parts[2]),
        };
        // A name may hold what UTF-8 or the format cannot.
        if (/[\0\ud800-\udfff]/.test(text)) return;
        expect(read).toMatchObject({ declarations, module, code: parts[2].length > 0 ? code : {} });
      });
    });

    test("keeps every offset and line when it is repaired", () => {
      const repairs = Object.values(LANGUAGE_RULES).flatMap(({ repair = [], prepare = [] }) =>
        [repair, prepare].flat(),
      );
      const outlineOf = (text: string) => text.split("\n").map(({ length }) => length);
      return holds(100, mutatedAmong(Object.values(OUTLINED)).map(asSaved), (text) => {
        for (const repair of repairs) expect(outlineOf(repair(text))).toEqual(outlineOf(text));
      });
    });

    test("keeps its lines when secrets are masked, and shows none that is left whole", () => {
      const token = `ghp_${"a1B2c3".repeat(6)}`;
      const key = `-----BEGIN PRIVATE KEY-----\n${"MIIEvQ0+".repeat(8)}\n-----END PRIVATE KEY-----`;
      const text = `password = "q8Zr2LmX9vTb"\nurl: postgres://app:zebra42@db\n${key}\nkey = [ ${token} ]\n`;
      return holds(200, mutated(text), (odd) => {
        const masked = maskSecrets(odd);
        expect(masked.split("\n")).toHaveLength(odd.split("\n").length);
        expect(masked).not.toContain(` ${token} `);
      });
    });
  });

  describe("every command answers, and cites lines that exist, after a mutation of", () => {
    test("sources", () => holds(12, mutatedFiles(WORKSPACES), answersEverything));
    test("manifests", () => holds(8, mutatedFiles([PACKAGED]), answersEverything));
    test("configuration, ignore rules and OpenAPI", () =>
      holds(5, mutatedFiles([CONFIGURED]), answersEverything));
    test("schemas and documents", () => {
      const scanned = Object.entries(OUTLINED).filter(([path]) =>
        /\.(sql|prisma|graphql|md|rst)$/.test(path),
      );
      return holds(5, mutatedFiles([Object.fromEntries(scanned)]), answersEverything);
    });
  });

  describe("an answer or a refusal comes for a mutated", async () => {
    const shop = await inMemory(CONFIGURED);
    const refresh = false;

    test("trace or request", () => {
      const requests = [
        ...TRACES,
        "Why does `total()` in web/src/server.ts:6 round twice?\n\n```\ntax()\n```",
      ];
      return holds(30, mutatedAmong(requests), async (query) => {
        const pack = await unlessRefused(shop.context(query, { budget: 500 }));
        expect(pack?.tokens ?? 0).toBeLessThanOrEqual(500);
      });
    });

    test("query, key, path or filter", async () => {
      const typed = [
        ...[
          '"round(tax" total',
          "endpoint:GET /api/bills/{id}",
          "function:web/src/server.ts#total",
          "table:bills",
        ],
        ...[
          "web/src/server.ts:2-6",
          "web/src/server.ts#total",
          "**/src/{tax,server}.[jt]s",
          "package:npm:express",
        ],
      ];
      await shop.index();
      await holds(30, mutatedAmong(typed), async (text) => {
        const answers = [
          () => shop.ask(text, { prefix: true, refresh }).then(({ hits }) => hits),
          () => shop.ask("total", { path: text, refresh }).then(({ hits }) => hits),
          () => shop.ask("total", { repo: text, refresh }).then(({ hits }) => hits),
          () => shop.ask("total", { lang: text, refresh }).then(({ hits }) => hits),
          () => shop.ask(text, { regex: true, refresh }).then(({ hits }) => hits),
          () => shop.refs(text, { refresh }).then(({ sites, mentions }) => [...sites, ...mentions]),
          () => shop.graph("total", { to: text, refresh }).then(({ edges }) => edges),
          () => shop.graph(text, { refresh }).then(({ edges }) => edges),
          () => shop.expand(text, { refresh }).then(({ excerpts }) => excerpts),
          () => shop.impact({ paths: text, refresh }).then(({ changes }) => changes),
          () => shop.map({ query: text, refresh }).then(({ files }) => files),
        ];
        for (const answer of answers) expectInside(CONFIGURED, (await unlessRefused(answer())) ?? []);
      });
    });

    test("diff", () => {
      const edited = (path: string) =>
        createPatch(path, CONFIGURED[path], CONFIGURED[path].replace(/t/g, "u"));
      const diffs = [
        edited("web/src/server.ts") + edited("package.json") + edited("web/openapi.yaml"),
        'diff --git a/web/src/tax.ts "b/web/src/\\303\\251.ts"\nrename from web/src/tax.ts\nrename to "web/src/\\303\\251.ts"\n',
        "diff --git a/a.py b/a.py\ndeleted file mode 100644\n--- a/a.py\n+++ /dev/null\n@@ -1,2 +0,0 @@\n-def a():\n-  pass\n",
        "diff --git a/a.png b/a.png\nnew file mode 100644\nBinary files /dev/null and b/a.png differ\n",
      ];
      return holds(40, mutatedAmong(diffs), async (diff) => {
        const { changes = [] } = (await unlessRefused(shop.impact({ diff }))) ?? {};
        expectInside(
          CONFIGURED,
          changes.filter(({ lineIn }) => !lineIn),
        );
      });
    });

    test("log", () =>
      holds(40, mutated(TRACES.join("\n")), async (log) => {
        const { tokens, shown, lines } = await shop.compact(log, { budget: 400 });
        expect(tokens).toBeLessThanOrEqual(400);
        expect(shown.filter(({ start, end }) => start < 1 || end > lines)).toEqual([]);
      }));

    test("JSON document, which is refused only if it is none", () => {
      const documents = Object.entries(CONFIGURED).flatMap(([path, text]) =>
        path.endsWith(".json") ? text : [],
      );
      return holds(100, mutatedAmong(documents), async (text) => {
        const answer = await unlessRefused(shop.json(text));
        const parse = () => JSON.parse(text.replace(/^\ufeff/, ""));
        if (!answer) expect(parse).toThrow();
        else if (answer.format === "toon") expect(parse).not.toThrow();
        else expect(JSON.parse(answer.text)).toEqual(parse());
      });
    });
  });

  test("whatever git prints for its log, the files are still ranked", async () => {
    const root = makeRepo({ "cart.ts": "export function total() {}\n", "é \n.ts": "total();\n" });
    const { files, git } = nodeHost(root, false).connect().ports;
    await holds(4, fc.nat(), (mutation) => {
      let wasAsked = false;
      const run = async (folder, args) => {
        const result = await git.run(folder, args);
        if (args[0] !== "log") return result;
        wasAsked = true;
        return { ...result, stdout: fc.sample(mutated(result.stdout), { seed: mutation, numRuns: 1 })[0] };
      };
      return using({ files, git: { ...git, run } }, async (workspace) => {
        expect((await workspace.context("total")).files[0].path).toBe("cart.ts");
        expect(wasAsked).toBe(true);
      });
    });
  });

  test("a word is found on its lines, however far apart they are", () => {
    const gaps = fc.array(fc.oneof(fc.nat(3), fc.nat(300), fc.nat(40_000)), { minLength: 1, maxLength: 3 });
    return holds(4, fc.array(gaps, { minLength: 1, maxLength: 4 }), (gapsByFile) => {
      const texts = gapsByFile.map((own) => own.map((gap) => `${"\n".repeat(gap)}needle\n`).join(""));
      const files = Object.fromEntries(texts.map((text, index) => [`${index}.txt`, text]));
      const expected = texts.flatMap((text, index) =>
        text.split("\n").flatMap((line, at) => (line ? `${index}.txt:${at + 1}` : [])),
      );
      return using({ files: memoryFiles(files) }, async (workspace) => {
        const { hits } = await workspace.ask("needle", { limit: 100 });
        expect(hits.map(({ path, line }) => `${path}:${line}`).sort()).toEqual(expected.sort());
      });
    });
  });

  test("any bytes decode as facts no larger than they are", () =>
    holds(200, fc.uint8Array({ maxLength: 400, size: "max" }), (bytes) => {
      const lists = [decodeDeclarations(bytes), decodeModule(bytes).imports, decodeCode(bytes).references];
      for (const list of lists) expect(list.length).toBeLessThanOrEqual(bytes.length);
    }));
}
