import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterEachFile } from "./cleanup.ts";

export type Files = Record<string, string | Uint8Array>;

const folders: string[] = [];

afterEachFile(() => {
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true });
});

/** A temporary folder, by its real path, that is removed after the test file. */
export function makeFolder(files: Files = {}): string {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), "repocite-test-")));
  folders.push(folder);
  writeFiles(folder, files);
  return folder;
}

/** A temporary repository on branch `main`, with one commit of the files that git does not ignore. */
export function makeRepo(files: Files = {}): string {
  return initRepo(makeFolder(), files);
}

/** Like `makeRepo`, at a place of the caller's choice. */
export function initRepo(folder: string, files: Files = {}): string {
  mkdirSync(folder, { recursive: true });
  writeFiles(folder, files);
  git(folder, "init", "--quiet", "--initial-branch=main");
  git(folder, "add", "--all");
  git(folder, "commit", "--quiet", "--allow-empty", "--message=Start");
  return folder;
}

export function writeFiles(folder: string, files: Files): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

/** Runs git without this machine's configuration, and returns its output less the last newline. */
export function git(folder: string, ...args: string[]): string {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("GIT_"));
  const settings = ["core.excludesFile=/dev/null", "protocol.file.allow=always", "gc.auto=0"];
  const output = execFileSync("git", [...settings.flatMap((setting) => ["-c", setting]), ...args], {
    cwd: folder,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "pipe"],
    env: {
      ...Object.fromEntries(inherited),
      GIT_CONFIG_GLOBAL: "/dev/null",
      GIT_CONFIG_NOSYSTEM: "1",
      GIT_AUTHOR_NAME: "Test",
      GIT_AUTHOR_EMAIL: "test@example.invalid",
      GIT_COMMITTER_NAME: "Test",
      GIT_COMMITTER_EMAIL: "test@example.invalid",
    },
  });
  return output.replace(/\n$/, "");
}

/** Binary files that cost little to index, but are so large that even a one-shot command starts workers. */
export function ballast(): Record<string, string> {
  const zeros = "\0".repeat(2_000_000);
  return Object.fromEntries(Array.from({ length: 26 }, (_, n) => [`ballast/${n}.txt`, zeros]));
}
