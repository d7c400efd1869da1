// Holds `refs` against `git grep -w`, for a seeded sample of the names that each repository declares.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import fc from "fast-check";
import { plainView } from "../../core/operations/operation.ts";
import { renderRefs } from "../../core/operations/render/refs-text.ts";
import { openWorkspace } from "../../runtimes/node/index.ts";
import { fail } from "./clones.ts";

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: {
    names: { type: "string", default: "200" },
    seed: { type: "string", default: "1" },
    faults: { type: "boolean" },
  },
});
if (positionals.length === 0) fail("Usage: npm run bench -- refs CLONE... [--names N] [--seed N] [--faults]");

const faults: string[] = [];
console.log(
  "| Repository | Names | Lines of grep | Missing | In unindexed files | Sites | Wrong column | Text, as a share of grep's | Longer than grep's |",
);
console.log(`|${" --- |".repeat(9)}`);
for (const root of positionals.map((path) => resolve(path))) {
  const workspace = await openWorkspace({ root });
  const unindexed = new Set((await workspace.index()).skipped.map(({ path }) => path));
  const { nodes } = await workspace.graph({ export: true, relation: "defines" });
  const declared = nodes.flatMap(
    ({ key, declaredAs }) => (declaredAs && /[#.](\w+[?!]?)$/.exec(key)?.[1]) || [],
  );
  const all = [...new Set(declared)];
  const size = Math.min(all.length, Number(values.names));
  const sampler = fc.shuffledSubarray(all, { minLength: size, maxLength: size });
  const [names = []] = fc.sample(sampler, { seed: Number(values.seed), numRuns: 1, unbiased: true });
  const sum = { lines: 0, missing: 0, unindexed: 0, sites: 0, wrong: 0, ours: 0, theirs: 0, longer: 0 };
  for (const name of names) {
    const grep = spawnSync("git", ["grep", "-wnIFz", "-e", name], {
      cwd: root,
      encoding: "utf8",
      maxBuffer: 2 ** 30,
    });
    const refs = await workspace.refs({ key: name, refresh: false });
    const listed = new Set(
      [...refs.sites, ...refs.mentions, ...refs.elsewhere].map(({ path, line }) => `${path}:${line}`),
    );
    let theirs = 0;
    for (const row of grep.stdout.split("\n").filter(Boolean)) {
      const [path = "", line] = row.split("\0");
      if (unindexed.has(path)) {
        sum.unindexed++;
        continue;
      }
      sum.lines++;
      theirs += row.length + 1;
      if (listed.has(`${path}:${line}`)) continue;
      sum.missing++;
      faults.push(`${name} is missing at ${path}:${line}`);
    }
    const files = new Map<string, string[]>();
    for (const { path, line, column, length, alias = refs.name } of refs.sites) {
      if (!files.has(path))
        files.set(path, new TextDecoder().decode(readFileSync(join(root, path))).split("\n"));
      sum.sites++;
      if (files.get(path)?.[line - 1]?.slice(column - 1, column - 1 + length) === alias) continue;
      sum.wrong++;
      faults.push(`${alias} is not at ${path}:${line}:${column}`);
    }
    const ours = renderRefs(refs, plainView()).length;
    sum.ours += ours;
    sum.theirs += theirs;
    if (ours > theirs) {
      sum.longer++;
      faults.push(`${name} takes ${ours} characters, and ${theirs} with grep`);
    }
  }
  await workspace.close();
  const share = (sum.ours / sum.theirs).toFixed(2);
  const row = [names.length, sum.lines, sum.missing, sum.unindexed, sum.sites, sum.wrong, share, sum.longer];
  console.log(`| ${basename(root)} | ${row.join(" | ")} |`);
}
if (values.faults) console.log(`\n${faults.join("\n")}`);
