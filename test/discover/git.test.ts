import { chmodSync, existsSync, readFileSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { repositoryState } from "../../core/discover/repository-state.ts";
import { nodeGit } from "../../runtimes/node/git.ts";
import { gitEnvironment } from "../../runtimes/node/git-policy.ts";
import { git, makeFolder, makeRepo, writeFiles } from "../support/folder.ts";
import { emptyFiles, inventoryOf, ownHome } from "./support.ts";

beforeEach(ownHome);

const COMMANDS = [
  ["ls-files", "-co", "--exclude-standard"],
  ["ls-files", "-m"],
  ["status", "--porcelain"],
  ["diff", "HEAD"],
  ["log", "-p", "--name-status"],
  ["show", "HEAD"],
  ["hash-object", "a.ts"],
];

/** A program that leaves a mark when it is run. */
function tripwire(folder = makeFolder(), name = "program") {
  const mark = join(makeFolder(), "mark");
  writeFiles(folder, { [name]: `#!/bin/sh\necho ran > '${mark}'\nexit 1\n` });
  chmodSync(join(folder, name), 0o755);
  return { program: join(folder, name), folder, ran: () => existsSync(mark) };
}

function editedRepo() {
  const root = makeRepo({ ".gitattributes": "*.ts filter=x.y diff=x\n", "a.ts": "1\n", "b.ts": "1\n" });
  writeFiles(root, { "a.ts": "2\n" });
  utimesSync(join(root, "b.ts"), 1000, 1000);
  return root;
}

async function outputs(root) {
  const results = [];
  for (const args of COMMANDS) results.push(await nodeGit(root).run(".", args));
  return results;
}

/** Shows that a trap works: without the protections, git walks into it. */
function runPlainGit(root) {
  for (const args of COMMANDS) {
    try {
      git(root, ...args);
    } catch {
      // The tripwire fails on purpose.
    }
  }
}

async function expectHarmless(root, wire) {
  const index = readFileSync(join(root, ".git/index"));
  for (const result of await outputs(root)) expect(result).toMatchObject({ exitCode: 0 });
  expect(await repositoryState(nodeGit(root), ".")).not.toHaveProperty("error");
  expect((await inventoryOf(root)).complete).toBe(true);
  expect(wire.ran()).toBe(false);
  expect(readFileSync(join(root, ".git/index"))).toEqual(index);
  runPlainGit(root);
  expect(wire.ran()).toBe(true);
}

describe("no program runs that is named by", () => {
  test.each([
    "core.fsmonitor",
    "diff.external",
    "diff.x.command",
    "diff.x.textconv",
    "filter.x.y.clean",
    "filter.x.y.process",
  ])("%s", async (key) => {
    const [root, wire] = [editedRepo(), tripwire()];
    git(root, "config", "include.path", "included");
    git(root, "config", "--file", ".git/included", key, wire.program);
    git(root, "config", "filter.x.y.required", String(key.startsWith("filter")));
    await expectHarmless(root, wire);
  });

  test("a hook", async () => {
    const root = editedRepo();
    await expectHarmless(root, tripwire(join(root, ".git/hooks"), "post-index-change"));
  });

  test("a submodule's filter", async () => {
    const [root, wire] = [makeRepo(emptyFiles("a.ts")), tripwire()];
    git(root, "submodule", "add", "-q", editedRepo(), "sub");
    git(join(root, "sub"), "config", "filter.x.y.clean", wire.program);
    writeFiles(root, { "sub/a.ts": "2\n" });
    await expectHarmless(root, wire);
  });

  test("gpg.program", async () => {
    const [root, wire] = [editedRepo(), tripwire()];
    const signature = "gpgsig -----BEGIN PGP SIGNATURE-----\n x\n -----END PGP SIGNATURE-----";
    writeFiles(root, {
      ".git/signed": git(root, "cat-file", "commit", "HEAD").replace("\n\n", `\n${signature}\n\n`),
    });
    git(root, "update-ref", "HEAD", git(root, "hash-object", "-w", "-t", "commit", ".git/signed"));
    git(root, "config", "log.showSignature", "true");
    git(root, "config", "gpg.program", wire.program);
    await expectHarmless(root, wire);
  });

  test("the remote of a partial clone", async () => {
    const [root, wire] = [editedRepo(), tripwire()];
    const blob = git(root, "rev-parse", "HEAD:a.ts");
    rmSync(join(root, ".git/objects", blob.slice(0, 2), blob.slice(2)));
    git(root, "config", "remote.origin.url", makeRepo());
    git(root, "config", "remote.origin.promisor", "true");
    git(root, "config", "remote.origin.uploadpack", wire.program);
    expect((await nodeGit(root).run(".", ["diff", "HEAD"])).exitCode).toBe(128);
    expect(wire.ran()).toBe(false);
    runPlainGit(root);
    expect(wire.ran()).toBe(true);
  });

  test("a filter that cannot be turned off: the command is refused", async () => {
    const [root, wire] = [editedRepo(), tripwire()];
    writeFiles(root, { ".gitattributes": "*.ts filter=a=b\n" });
    git(root, "config", "filter.a=b.clean", wire.program);
    expect((await repositoryState(nodeGit(root), ".")).error).toContain("filter");
    expect(wire.ran()).toBe(false);
  });

  test("a PATH that leads into the workspace", async () => {
    const root = makeRepo();
    const wires = [tripwire(root, "git"), tripwire(join(root, "node_modules/.bin"), "git")];
    vi.stubEnv("PATH", [".", wires[1].folder, process.env.PATH].join(delimiter));
    expect((await inventoryOf(root)).discovery).toBe("git");
    expect(wires.map((wire) => wire.ran())).toEqual([false, false]);
  });
});

test("core.worktree does not lead git out of the workspace", async () => {
  const root = makeRepo(emptyFiles("a.ts"));
  git(root, "config", "core.worktree", makeFolder(emptyFiles("outside.ts")));
  expect((await nodeGit(root).run(".", ["ls-files", "-co"])).stdout).toBe("a.ts\n");
});

test("the user's configuration and GIT_ variables do not change the output", async () => {
  const root = editedRepo();
  writeFiles(root, { "é.ts": "" });
  const plain = await outputs(root);
  writeFiles(homedir(), {
    order: "b.ts\n",
    ".config/git/attributes": "* -diff\n",
    ".gitconfig": `[color]\nui=always\ndiff=always\n[core]\nabbrev=20\nquotePath=true\n[format]\npretty=oneline
      [diff]\nnoprefix=true\nmnemonicPrefix=true\ncontext=0\norderFile=~/order\n[status]\nbranch=true
      [log]\ndate=relative\ndecorate=full\nshowRoot=false\nabbrevCommit=true\n`,
  });
  vi.stubEnv("GIT_DIR", join(root, "elsewhere"));
  vi.stubEnv("GIT_INDEX_FILE", join(root, "other-index"));
  vi.stubEnv("GIT_TRACE", "1");
  expect(await outputs(root)).toEqual(plain);
});

test("the user's global excludes file applies", async () => {
  const root = makeRepo(emptyFiles("a.ts"));
  writeFiles(root, emptyFiles("a.swp"));
  writeFiles(homedir(), { ".gitconfig": "[core]\nexcludesFile=~/excludes\n", excludes: "*.swp\n" });
  expect((await inventoryOf(root)).paths).toEqual(["a.ts"]);
});

test("of the settings given in the environment, safe.directory is passed on", () => {
  const given = {
    GIT_CONFIG_COUNT: "2",
    GIT_CONFIG_KEY_0: "diff.external",
    GIT_CONFIG_VALUE_0: "program",
    GIT_CONFIG_KEY_1: "safe.directory",
    GIT_CONFIG_VALUE_1: "*",
  };
  expect(gitEnvironment(given, "/repo")).toMatchObject({
    GIT_CONFIG_COUNT: "1",
    GIT_CONFIG_KEY_0: "safe.directory",
    GIT_CONFIG_VALUE_0: "*",
  });
});

test.each([
  [".", ["commit", "-m", "x"], "read-only"],
  [".", ["diff", "--output=file"], "--output"],
  ["..", ["ls-files"], "missing"],
  ["link", ["ls-files"], "not a regular directory"],
])("refuses to run in %s: %j", async (directory, args, cause) => {
  const root = makeRepo();
  symlinkSync(makeRepo(), join(root, "link"));
  const result = await nodeGit(root).run(directory, args);
  expect(result).toEqual({ exitCode: undefined, stdout: "", stderr: expect.stringContaining(cause) });
});
