import { relativeTo } from "../../base/paths.ts";
import { type CargoManifest, readCargo } from "../../manifests/cargo.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { featuresAbove, featuresIn, usableFeatures } from "./cargo-features.ts";
import type { RunnerContext } from "./context.ts";
import { readDoctests } from "./doctests.ts";
import { globs } from "./patterns.ts";
import type { Run, Runner } from "./runner.ts";

/** Where Cargo finds each kind of target by itself. */
const TARGET_FOLDERS = { bin: "src/bin", test: "tests", example: "examples", bench: "benches" };
const TEST_ATTRIBUTE = /#\[(?:\w+::){0,3}(?:\w{0,20}test\w{0,20}|bench)\b|\bcfg\((?:all\()?test\b/;

export const cargo: Runner = {
  name: "cargo",
  runsAnyFile: true,
  languages: ["rust"],
  suites: (context) =>
    context.foldersWith("Cargo.toml").map((folder) => {
      // Other tests are known by their attributes, in any file.
      const isTarget = globs(folder, ["tests/*.rs", "tests/*/main.rs"]);
      return {
        folder,
        takes: ({ path }) => isTarget(path),
        commands: (tests) => runsOf(context, folder, tests),
      };
    }),
};

/** Cargo runs targets and not files: given a path, it takes it for part of a test's name and runs nothing. */
async function runsOf(context: RunnerContext, folder: string, all: readonly IndexedFile[]): Promise<Run[]> {
  const manifest = await context.manifest(context.fileIn(folder, "Cargo.toml"), readCargo);
  if (!manifest) return [];
  const doctests = await context.memo(readDoctests);
  const newRun = () => ({
    tests: new Set<IndexedFile>(),
    targets: new Set<string>(),
    features: new Set<string>(),
  });
  // `--doc` cannot be given beside another target.
  const [compiled, documented] = [newRun(), newRun()];
  const gates = new Map<IndexedFile, Promise<string[]>>();
  for (const test of all) {
    const text = await context.text(test);
    const needed = [...featuresIn(text), ...(await featuresAbove(context, test, gates))];
    for (const root of context.resolve(test, "crate")) {
      const target = targetOf(folder, manifest, root.path);
      if (!target) continue;
      const hasDoctests = target.option === "--lib" && doctests.has(test);
      const add = (run: typeof compiled, option: string) => {
        run.tests.add(test);
        run.targets.add(option);
        for (const feature of [...needed, ...target.features]) run.features.add(feature);
      };
      if (hasDoctests) add(documented, "--doc");
      if (!hasDoctests || TEST_ATTRIBUTE.test(text)) add(compiled, target.option);
    }
  }
  const library = await context.text(context.fileAt(".", manifest.library));
  return [compiled, documented].map(({ tests, targets, features }) => {
    const enabled = usableFeatures(features, manifest.features, library).join(",");
    return {
      tests: [...tests],
      folder,
      words: ["cargo", "test", ...[...targets].sort(), ...(enabled ? [`--features=${enabled}`] : [])],
    };
  });
}

function targetOf(
  folder: string,
  manifest: CargoManifest,
  root: string,
): { option: string; features: string[] } | undefined {
  const name = manifest.provides?.name;
  if (name === undefined) return undefined;
  if (root === manifest.library) return { option: "--lib", features: [] };
  const path = relativeTo(folder, root);
  for (const [kind, usual] of Object.entries(TARGET_FOLDERS)) {
    const byPlace = path.startsWith(`${usual}/`)
      ? /^([^/]+)(?:\/main)?\.rs$/.exec(path.slice(usual.length + 1))?.[1]
      : undefined;
    const found = kind === "bin" && path === "src/main.rs" ? name : byPlace;
    const declared = manifest.targets.find(
      (target) =>
        target.kind === kind && (target.root === undefined ? target.name === found : target.root === root),
    );
    const target = declared?.name ?? found;
    if (target !== undefined) return { option: `--${kind}=${target}`, features: declared?.features ?? [] };
  }
  return undefined;
}
