import { expect } from "vitest";
import { git, makeFolder } from "../../support/folder.ts";
import { inLibrary } from "../answers.ts";
import { execute } from "../processes.ts";

/** What each step asks in turn, so that every derived table is carried forward from states of various ages. */
const STEPS = [["ask", "error"], ["context", "fix the error"], ["map"], ["index"], ["wiki"], ["ask", "test"]];
const SEARCHES = 20;

async function answersTo(subjects: string[], workspace) {
  const searches = [];
  for (const query of subjects) {
    searches.push(await workspace.ask({ query, limit: 100 }));
    searches.push(await workspace.ask({ query: query.slice(0, 4), prefix: true }));
    searches.push(await workspace.context({ query }));
  }
  const { fingerprint, skipped, partial } = await workspace.status();
  const graph = await workspace.graph({ export: true });
  return { searches, graph, map: await workspace.map(), fingerprint, skipped, partial };
}

/** Checks out a clone's latest commits one by one, with a command after each. The last answers are a fresh index's. */
export async function replay(clone: string, count: number) {
  const [root, cache] = [makeFolder(), makeFolder()];
  git(root, "clone", "--quiet", "--shared", "--no-checkout", clone, ".");
  const commits = git(root, "rev-list", "--first-parent", "--reverse", `--max-count=${count}`, "HEAD").split(
    "\n",
  );
  expect(commits, `${clone} has too short a history`).toHaveLength(count);
  for (const [index, commit] of commits.entries()) {
    git(root, "checkout", "--quiet", "--force", commit);
    const { code, stderr } = await execute(STEPS[index % STEPS.length], { root, cache });
    expect(code, stderr).toBe(0);
  }

  const subjects = git(root, "log", "--format=%s", `--max-count=${SEARCHES}`).split("\n");
  const fresh = await inLibrary(root, false, (workspace) => answersTo(subjects, workspace));
  const { reuse } = await inLibrary(root, cache, (workspace) => workspace.index());
  expect(reuse).toMatchObject({ status: "warm", rebuiltFiles: 0 });
  expect(await inLibrary(root, cache, (workspace) => answersTo(subjects, workspace))).toEqual(fresh);
  return { commits: commits.length, searches: fresh.searches.length, edges: fresh.graph.edges.length };
}
