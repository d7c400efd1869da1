import { inFolder } from "../base/folders.ts";
import type { GitPort } from "../ports.ts";
import { utf16Encoding } from "./decode.ts";
import type { Scan } from "./scan.ts";

export function reportFailure(scan: Scan, repo: string, error: string): void {
  const place = repo === "." ? "the workspace" : repo;
  scan.repos.push({ path: repo, error });
  scan.warnings.add(
    `Git could not list ${place}: ${error}. Its files are left out; the discovery mode "filesystem" lists them without git.`,
  );
  scan.complete = false;
}

/** Git passes over a folder it cannot open with a warning, and still succeeds. */
export async function reportUnreadableFolders(
  scan: Scan,
  git: GitPort,
  repo: string,
  stderr: string,
): Promise<void> {
  const warnings = [...stderr.matchAll(/^warning: could not open directory '(.*)\/': /gm)];
  if (warnings.length === 0) return;
  // Warnings name paths from the repository's top, which may lie above the root.
  const prefix = (await git.run(repo, ["rev-parse", "--show-prefix"])).stdout.replace(/\n$/, "");
  for (const [, folder = ""] of warnings)
    scan.skipUnreadableFolder(inFolder(repo, folder.slice(prefix.length)));
}

/** PowerShell's `>` writes UTF-16, in which git silently finds no pattern. */
export async function reportUtf16IgnoreFiles(scan: Scan, listed: readonly string[]): Promise<void> {
  for (const path of listed.filter((path) => path === ".gitignore" || path.endsWith("/.gitignore"))) {
    const bytes = await scan.readIgnoreFile(path);
    if (bytes && utf16Encoding(bytes))
      scan.warnings.add(`${path} is UTF-16, which git cannot read. Save it as UTF-8.`);
  }
}
