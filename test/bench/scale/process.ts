import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

// The benchmark is bundled two folders deep.
export const CLI = fileURLToPath(new URL("../../dist/js/cli.js", import.meta.url));
const REPORT_PEAK = `data:text/javascript,process.on("exit", () => console.error("peak", process.resourceUsage().maxRSS))`;

export interface Measured {
  /** User and system seconds of all threads, and of git. */
  cpu: number;
  wall: number;
  peakMegabytes: number;
  stdout: string;
}

/** Runs one command in a process of its own. */
export function measure(root: string, cache: string, ...args: string[]): Measured {
  const command = [process.execPath, "--import", REPORT_PEAK, CLI, ...args, "--root", root, "--json"];
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync("sh", ["-c", '"$@" && times >&2', "sh", ...command], {
    env: { ...process.env, REPOCITE_CACHE: cache },
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  const wall = (performance.now() - started) / 1000;
  if (status !== 0) throw new Error(`${args.join(" ")} failed: ${stdout}${stderr}`);
  const ofChildren = [...stderr.matchAll(/(\d+)m([\d.]+)s/g)].slice(-2);
  const cpu = ofChildren.reduce(
    (sum, [, minutes, seconds]) => sum + 60 * Number(minutes) + Number(seconds),
    0,
  );
  return { cpu, wall, peakMegabytes: (Number(/^peak (\d+)/m.exec(stderr)?.[1]) * 1024) / 1e6, stdout };
}

/** The run with the median CPU time, and the highest peak of any. */
export function typical(runs: number, run: (turn: number) => Measured): Measured {
  const all = Array.from({ length: runs }, (_, turn) => run(turn)).sort((a, b) => a.cpu - b.cpu);
  return { ...(all[runs >> 1] as Measured), peakMegabytes: Math.max(...all.map((it) => it.peakMegabytes)) };
}

export function git(root: string, ...args: string[]): void {
  const settings = [
    "user.name=Benchmark",
    "user.email=benchmark@example.com",
    "gc.auto=0",
    "commit.gpgsign=false",
  ];
  execFileSync("git", [...settings.flatMap((setting) => ["-c", setting]), ...args], {
    cwd: root,
    stdio: "ignore",
  });
}

/** Makes a repository of files that are on disk and in ASCII. `git add` would take many times as long. */
export function commitAll(root: string, files: readonly [path: string, text: string][]): void {
  git(root, "init", "--initial-branch=main");
  const commit =
    "commit refs/heads/main\ncommitter Benchmark <benchmark@example.com> 1700000000 +0000\ndata 0\n";
  const contents = files.map(([path, text]) => `M 644 inline ${path}\ndata ${text.length}\n${text}\n`);
  const input = commit + contents.join("");
  execFileSync("git", ["-c", "pack.compression=0", "fast-import", "--quiet", "--depth=0"], {
    cwd: root,
    input,
  });
  git(root, "reset");
}

/** All that lies in a folder, whether the index still uses it or not. */
export function megabytesIn(folder: string): number {
  const stats = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) =>
    statSync(join(folder, name)),
  );
  return stats.reduce((sum, stat) => sum + (stat.isFile() ? stat.size : 0), 0) / 1e6;
}
