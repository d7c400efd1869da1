// Replays a repository's commits as uncommitted edits under one open workspace, as a server would meet them.
import { execFileSync } from "node:child_process";
import { mkdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { createWorkspace } from "../../core/workspace.ts";
import { nodeHost } from "../../runtimes/node/host.ts";
import { nodeWatch } from "../../runtimes/node/watch.ts";

const EMPTY_TREE = "4b825dc642cb6eb9a060e54bf8d69288fbee4904";
const IDENTITY = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "gc.auto=0"];

export interface Replay {
  source: string;
  /** An empty folder. */
  scratch: string;
  last: string;
  commits: number;
  /** Only these folders are replayed, and only the commits that touch them. */
  paths?: string[];
  /** A fresh index is built after this many commits. Between those, only the open workspace is asked. */
  compareEvery?: number;
}

const git = (cwd: string, args: string[], input?: Buffer) =>
  execFileSync("git", [...IDENTITY, ...args], { cwd, input, maxBuffer: 2 ** 30, stdio: "pipe" });

/** What an agent would ask after this edit. */
async function questionsAbout(workspace, subject: string, earlier: string[], isThorough: boolean) {
  const { changes } = await workspace.impact({});
  const [{ path, symbol } = { path: earlier[0] }] = changes.filter(
    (it) => it.symbol && it.status !== "deleted",
  );
  const name = symbol?.split(".").at(-1) ?? "main";
  const always = [
    ["impact", { limit: 200 }],
    ["impact", { paths: earlier, limit: 200 }],
  ];
  const others = [
    ["ask", { query: name }],
    ["context", { query: subject }],
    ["graph", { key: name, depth: 2 }],
    ["graph", { export: true }],
    ["refs", { key: name }],
    ["outline", { path }],
    ["expand", { path }],
    ["map", {}],
    ["unused", {}],
    ["diagram", {}],
    ["wiki", {}],
  ];
  return isThorough ? [...always, ...others] : always;
}

const answerOf = (workspace, [command, input]) =>
  workspace[command](input).catch(({ code, message }) => ({ error: code, message }));

/** Gives each answer that differs from a fresh index's, and how many real answers were compared. */
export async function replay({ source, scratch, last, commits, paths = [], compareEvery = 1 }: Replay) {
  const log = git(source, [
    "log",
    "--first-parent",
    `-${commits + 1}`,
    "--format=%H %s",
    last,
    "--",
    ...paths,
  ]);
  const [first, ...steps] = String(log).trim().split("\n").reverse();
  if (steps.length < commits) throw new Error(`${source} has too little history. Is it a shallow clone?`);
  mkdirSync(join(scratch, "work"));
  const root = realpathSync(join(scratch, "work"));
  git(root, ["init", "--quiet"]);
  let previous = EMPTY_TREE;
  const apply = (line: string) => {
    const commit = line.slice(0, line.indexOf(" "));
    const diff = git(source, ["diff", "--binary", "--no-renames", previous, commit, "--", ...paths]);
    git(root, ["apply", "--allow-empty"], diff);
    previous = commit;
    return line.slice(commit.length + 1);
  };
  const commit = (subject: string) => {
    git(root, ["add", "--all"]);
    git(root, ["commit", "--quiet", "--allow-empty", "--no-verify", "--message", subject]);
  };
  commit(apply(first));

  const open = createWorkspace(nodeHost(root, join(scratch, "cache"), { watch: nodeWatch(root) }));
  const differences = [];
  let compared = 0;
  for (const [index, step] of steps.entries()) {
    const subject = apply(step);
    const isCompared = (index + 1) % compareEvery === 0;
    // These stay much the same from one commit to the next, so their results are the ones that are kept.
    const central = (await open.map({ budget: 400 })).text.match(/^\S+\.\w+$/gm)?.slice(0, 3) ?? ["."];
    const fresh = isCompared ? createWorkspace(nodeHost(root, false)) : undefined;
    for (const question of await questionsAbout(open, subject, central, isCompared)) {
      const answer = await answerOf(open, question);
      if (!fresh) continue;
      const expected = await answerOf(fresh, question);
      if (!isDeepStrictEqual(answer, expected)) differences.push({ step, question, answer, expected });
      if (!expected.error) compared++;
    }
    await fresh?.close();
    commit(subject);
  }
  await open.close();
  return { differences, compared };
}
