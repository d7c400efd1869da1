import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { basename, join } from "node:path";

export function fail(message: string): never {
  console.error(message);
  process.exit(2);
}

/** The clone that a file of data describes, which must be at its commit. */
export function cloneOf({ repo, commit }: { repo: string; commit: string }, clones: string): string {
  const root = join(clones, basename(repo));
  if (!existsSync(root)) fail(`Clone ${repo} into ${root}, and check out ${commit}.`);
  const head = execFileSync("git", ["rev-parse", "HEAD"], { cwd: root, encoding: "utf8" }).trim();
  if (head !== commit) fail(`${root} is at ${head}. Check out ${commit}.`);
  return root;
}
