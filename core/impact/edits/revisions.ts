import type { ImpactInput } from "../../api/index.ts";
import { describeFailure } from "../../discover/repository-state.ts";
import type { GitPort } from "../../ports.ts";

/** Both ends are object ids, so nothing that a user typed reaches `git diff`. */
export interface Comparison {
  base: string;
  /** A commit, or `staged`. Undefined for the working tree. */
  target: string | undefined;
}

/** Git knows the empty tree without storing it. */
const EMPTY_TREES: Record<string, string> = {
  sha1: "4b825dc642cb6eb9a060e54bf8d69288fbee4904",
  sha256: "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321",
};

/** The empty tree of the repository that an object id comes from. */
export function emptyTreeLike(id: string): string {
  return EMPTY_TREES[id.length === 64 ? "sha256" : "sha1"] ?? "";
}

/** What to compare in one repository, or a sentence that says why nothing can be. Undefined if it is none. */
export async function comparisonIn(
  git: GitPort,
  repo: string,
  { base, head, staged }: Pick<ImpactInput, "base" | "head" | "staged">,
): Promise<Comparison | string | undefined> {
  const checkedOut = base === undefined && head === undefined && git.head?.(repo);
  if (checkedOut) return { base: checkedOut, target: staged ? "staged" : undefined };
  const ask = async (...args: string[]) => {
    const { exitCode, stdout } = await git.run(repo, args);
    return exitCode === 0 ? stdout.trim() : undefined;
  };
  const commit = (ref: string) =>
    ask("rev-parse", "--quiet", "--verify", "--end-of-options", `${ref}^{commit}`);
  const unknown = (ref: string) => `git knows no commit ${ref}${repo === "." ? "" : ` in ${repo}`}.`;

  const [probe, tip] = await Promise.all([
    git.run(repo, ["rev-parse", "--show-object-format", "--is-shallow-repository"]),
    commit(head ?? "HEAD"),
  ]);
  if (probe.exitCode !== 0) {
    return /not a git repository/.test(probe.stderr) ? undefined : `git failed: ${describeFailure(probe)}`;
  }
  const [format = "", isShallow] = probe.stdout.split("\n");
  const empty = EMPTY_TREES[format] ?? "";
  const deepen = isShallow === "true" ? " The clone is shallow: `git fetch --unshallow` gets the rest." : "";
  if (head !== undefined && !tip) return unknown(head) + deepen;
  const target = staged ? "staged" : head && tip;

  if (base === undefined) {
    if (head === undefined) return { base: tip ?? empty, target };
    const parent = await commit(`${tip}^`);
    return parent || !deepen ? { base: parent ?? empty, target } : `${head} has no parent here.${deepen}`;
  }
  const start = await commit(base);
  // A shallow clone has one branch, and deepening it brings no other.
  const fetch = deepen && " A branch that was not cloned needs `git fetch origin BRANCH:BRANCH` as well.";
  if (!start) return unknown(base) + deepen + fetch;
  const fork = tip && (await ask("merge-base", start, tip));
  return fork ? { base: fork, target } : `${base} and ${head ?? "HEAD"} have no commit in common.${deepen}`;
}
