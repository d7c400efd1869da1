import type { GitPort, GitResult } from "../ports.ts";
import { OWN_FOLDER } from "./scan.ts";

export interface RepositoryState {
  head?: string;
  /** Whether the workspace's part of it has uncommitted edits or untracked files. */
  dirty: boolean;
  error?: string;
}

const STATUS = ["status", "--porcelain=v1", "-z", "--untracked-files=normal", "--no-renames"];

export async function repositoryState(git: GitPort, repoPath: string): Promise<RepositoryState> {
  const [head, status] = await Promise.all([
    readHead(git, repoPath),
    git.run(repoPath, [...STATUS, "--", ".", `:(exclude)${OWN_FOLDER}`]),
  ]);
  if (status.exitCode !== 0) return { ...head, dirty: false, error: describeFailure(status) };
  return { ...head, dirty: status.stdout !== "" };
}

/** A repository without commits has no head. */
export async function readHead(git: GitPort, repoPath: string): Promise<{ head?: string }> {
  const head = git.head?.(repoPath);
  if (head) return { head };
  const { exitCode, stdout } = await git.run(repoPath, ["rev-parse", "--quiet", "--verify", "HEAD"]);
  return exitCode === 0 ? { head: stdout.trim() } : {};
}

/** Git's own words for the cause, on one line. */
export function describeFailure({ exitCode, stderr }: GitResult): string {
  const lines = stderr.split("\n").filter((line) => line.trim() !== "");
  const cause = lines.find((line) => /^(?:fatal|error): /.test(line)) ?? lines[0];
  return cause?.replace(/^(?:fatal|error): /, "").trim() ?? `git exited with code ${exitCode}`;
}
