import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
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

export function rowsIn<Row>(jsonLinesFile: string): Row[] {
  const lines = readFileSync(jsonLinesFile, "utf8").split("\n");
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

export function percent(part: number, whole: number): string {
  return `${part} of ${whole} (${((100 * part) / Math.max(1, whole)).toFixed(1)}%)`;
}
