import { vi } from "vitest";
import { discover } from "../../core/discover/inventory.ts";
import { readSettings } from "../../core/discover/settings.ts";
import { nodeFiles } from "../../runtimes/node/files.ts";
import { nodeGit } from "../../runtimes/node/git.ts";
import { makeFolder } from "../support/folder.ts";

/** For `beforeEach`: with a home of its own, the machine's git configuration and cache play no part in a test. */
export function ownHome() {
  const home = makeFolder();
  for (const name of ["HOME", "USERPROFILE"]) vi.stubEnv(name, home);
  for (const name of ["XDG_CONFIG_HOME", "XDG_CACHE_HOME", "REPOCITE_CACHE", "GIT_CONFIG_GLOBAL"]) {
    vi.stubEnv(name, undefined);
  }
  vi.stubEnv("GIT_CONFIG_NOSYSTEM", "1");
  return () => vi.unstubAllEnvs();
}

export const MODES = ["auto", "filesystem"];

/** The inventory of a real folder, with its lists in forms that are easy to compare. */
export async function inventoryOf(root, mode = "auto") {
  const files = nodeFiles(root);
  return summarise(await discover({ files, git: nodeGit(root) }, await readSettings(files), mode));
}

export function summarise(inventory) {
  return {
    ...inventory,
    paths: inventory.files.map((file) => file.path),
    repoOf: Object.fromEntries(inventory.files.map((file) => [file.path, file.repo])),
    reasons: Object.fromEntries(inventory.skipped.map((file) => [file.path, file.reason])),
    repoPaths: inventory.repos.map((repo) => repo.path),
  };
}

export function emptyFiles(...paths) {
  return Object.fromEntries(paths.map((path) => [path, ""]));
}

export const utf8 = (text) => new TextEncoder().encode(text);
export const utf16 = (text) => new Uint8Array(Buffer.from(text, "utf16le"));
