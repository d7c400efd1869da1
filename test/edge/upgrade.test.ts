import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { CommitTable } from "../../core/history/table.ts";
import { decodeListing } from "../../core/store/export-format.ts";
import { CHECKSUM_LENGTH } from "../../core/store/table-cache.ts";
import { createWorkspace } from "../../core/workspace.ts";
import { exportedHost } from "../../runtimes/edge/exported-index.ts";
import { exportReader } from "../../runtimes/node/export-folder.ts";
import { packagedWasm } from "../../runtimes/node/index.ts";
import { repocite } from "../support/cli.ts";
import { makeFolder, writeFiles } from "../support/folder.ts";
import { copyStored, makeLedger, PASSWORDS } from "../support/ledger.ts";
import { onDisk } from "../support/workspace.ts";

const SAMPLES = readdirSync(new URL("../fixtures/stored", import.meta.url));

const contentsOf = (folder) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "latin1")]));
const listingOf = (folder) => JSON.parse(readFileSync(join(folder, "export.json"), "utf8"));
const upgrade = async (dir, old) => (await onDisk(makeFolder())).export({ dir, upgrade: old });

function commitsIn(folder) {
  const tables = listingOf(folder).blobs.filter(({ name }) => name.startsWith("derived-history-"));
  return tables
    .flatMap(({ object }) =>
      CommitTable.decode(readFileSync(join(folder, object)).subarray(CHECKSUM_LENGTH)).commits(),
    )
    .map(({ paths, terms }) => ({ paths, words: [...terms.keys()] }));
}

/** What a worker answers from an export. Commits get other ids each time that they are made. */
async function answersOf(folder) {
  const listing = decodeListing(readFileSync(join(folder, "export.json"), "utf8"));
  const served = createWorkspace(await exportedHost(listing, exportReader(folder), packagedWasm));
  const answers = {
    status: await served.status(),
    ask: await served.ask("interest"),
    masked: await served.ask("password"),
    context: await served.context("round the interest"),
    graph: await served.graph("interest", { direction: "in" }),
    impact: await served.impact("books/src/interest.ts"),
    expand: await served.expand("books/README.md"),
    overview: (await served.wiki()).overview,
  };
  await served.close();
  return JSON.parse(JSON.stringify(answers).replace(/"head":"\w{40}"/g, '"head":"an id"'));
}

describe.each(SAMPLES)("the sample %s", (release) => {
  const stored = () => copyStored(release, "export", makeFolder());

  test("an upgraded export answers as a fresh one, and the old one is not changed", async () => {
    const old = stored();
    const { dir, ...upgraded } = await upgrade(makeFolder(), old);
    const fresh = await (await onDisk(makeLedger(makeFolder()))).export(makeFolder());
    expect({ ...upgraded, root: fresh.root, dir: fresh.dir }).toEqual(fresh);
    const answers = await answersOf(dir);
    expect(answers).toEqual(await answersOf(fresh.dir));
    expect(answers.overview.name).toBe("ledger");
    expect(answers.status.skipped.map(({ reason }) => reason)).toEqual(["secret", "binary", "generated"]);
    expect(commitsIn(dir)).toEqual(commitsIn(fresh.dir));
    expect(commitsIn(dir)).toContainEqual({
      paths: ["src/round.ts"],
      words: expect.arrayContaining(["round"]),
    });
    expect(contentsOf(old)).toEqual(contentsOf(stored()));
  });

  test("an export is upgraded in place, from inside, and again with the same outcome", async () => {
    const [dir, apart] = [stored(), makeFolder()];
    await upgrade(apart, dir);
    writeFiles(dir, { "deploy.sh": "mine" });
    const { stdout } = repocite(dir, ["export", ".", "--upgrade", "."], { env: { PATH: makeFolder() } });
    expect(stdout).toContain(`Exported 11 files to ${dir}`);
    expect(contentsOf(dir)).toEqual({ ...contentsOf(apart), "deploy.sh": "mine" });
    await upgrade(dir, dir);
    expect(contentsOf(dir)).toEqual({ ...contentsOf(apart), "deploy.sh": "mine" });
    expect(repocite(dir, ["export", "."]).stderr).toContain("Name a new or empty folder");
  });

  test("the upgrade masks what only today's rules find", async () => {
    const dir = stored();
    await upgrade(dir, dir);
    const everything = Object.values(contentsOf(dir)).join("\n").toLowerCase();
    expect(everything).toContain("create role clerk");
    for (const password of PASSWORDS) expect(everything).not.toContain(password.toLowerCase());
  });

  test("a worker refuses it, and names the command that upgrades it", () => {
    const listing = readFileSync(join(stored(), "export.json"), "utf8");
    expect(() => decodeListing(listing)).toThrow("repocite export DIR --upgrade OLD");
  });

  test("an upgraded export upgrades again, whichever build made it", async () => {
    const [dir, again] = [makeFolder(), makeFolder()];
    await upgrade(dir, stored());
    const whole = contentsOf(dir);
    writeFiles(dir, { "export.json": JSON.stringify({ ...listingOf(dir), build: "another" }) });
    await upgrade(again, dir);
    expect(contentsOf(again)).toEqual(whole);
  });

  const objectOf = (dir, prefix) =>
    prefix === "pack"
      ? listingOf(dir).packs[0]
      : listingOf(dir).blobs.find(({ name }) => name.startsWith(prefix)).object;

  test.each(["pack", "manifest", "sources", "derived-history"])(
    "with its %s damaged or gone, nothing is written",
    async (part) => {
      const dir = stored();
      const object = objectOf(dir, part);
      const bytes = readFileSync(join(dir, object));
      for (const damaged of [bytes.with(-2, bytes.at(-2) ^ 1), bytes.subarray(0, 20), undefined]) {
        if (damaged) writeFiles(dir, { [object]: damaged });
        else rmSync(join(dir, object));
        const before = contentsOf(dir);
        await expect(upgrade(dir, dir)).rejects.toThrow(`damaged or incomplete, in ${object}`);
        expect(contentsOf(dir)).toEqual(before);
      }
    },
  );

  test("an export that lost only its segments is whole again", async () => {
    const [dir, whole] = [stored(), makeFolder()];
    await upgrade(whole, dir);
    for (const layer of ["text-", "structure-"]) rmSync(join(dir, objectOf(dir, layer)));
    await upgrade(dir, dir);
    expect(contentsOf(dir)).toEqual(contentsOf(whole));
  });

  test.each([
    [{ version: "99" }, "newer than this repocite"],
    [{ version: "next" }, "newer than this repocite"],
    [{ kind: "other" }, "is not an export"],
    [{ blobs: [null] }, "in export.json"],
    [{ packs: ["../elsewhere"] }, "in export.json"],
  ])("a listing with %j is refused", async (change, cause) => {
    const [old, dir] = [stored(), makeFolder()];
    writeFiles(old, { "export.json": JSON.stringify({ ...listingOf(old), ...change }) });
    await expect(upgrade(dir, old)).rejects.toMatchObject({
      code: "usage",
      message: expect.stringContaining(cause),
    });
    expect(readdirSync(dir)).toEqual([]);
  });

  test("an index rebuilds itself, and then answers as a fresh one", async () => {
    const root = makeLedger(makeFolder());
    const fresh = await (await onDisk(root)).context("walrus interest");
    copyStored(release, "index", join(root, ".repocite/index"));
    writeFiles(root, { ".repocite/.gitignore": "*\n" });
    const workspace = await onDisk(root, { cache: undefined });
    const { reuse } = await workspace.index();
    expect(reuse).toMatchObject({ status: "rebuilt", reason: "outdated-cache", storage: "saved" });
    expect(await workspace.context("walrus interest")).toEqual(fresh);
    expect((await workspace.index()).reuse.status).toBe("warm");
  });
});
