import { folderOf, follow } from "../base/folders.ts";
import { listAt, tableAt, textAt, textsAt, valueAt } from "./data.ts";
import type { Dependency, Manifest, ReadOptions } from "./manifest.ts";
import { readToml } from "./toml.ts";

export interface CargoDependency extends Dependency {
  /** Its name in code, which the manifest may choose. */
  crate: string;
  folder: string | undefined;
  /** Whether the workspace's manifest describes it. */
  isInherited: boolean;
  /** Whether it is one that a workspace offers its members. */
  isShared: boolean;
}

export interface CargoManifest extends Manifest {
  version: string | undefined;
  /** The library's name in code, and its root file. */
  crate: string | undefined;
  library: string | undefined;
  /** The targets that it lists. One without a `root` lies where Cargo looks by itself. */
  targets: { kind: string; name: string | undefined; root: string | undefined; features: string[] }[];
  /** The names that `--features` accepts. */
  features: Set<string>;
  /** By their names in code, the package's own dependencies, and those that a workspace offers its members. */
  crates: Map<string, CargoDependency>;
  workspaceCrates: Map<string, CargoDependency> | undefined;
}

const SECTIONS = ["dependencies", "dev-dependencies", "build-dependencies"];

const inCode = (name: string) => name.replaceAll("-", "_");

export function readCargo(text: string, path: string, options?: ReadOptions): CargoManifest {
  const toml = readToml(text, options);
  const { fields } = toml;
  const pathIn = (table: unknown, usual?: string) => {
    const written = textAt(table, "path") ?? usual;
    return written === undefined ? undefined : follow(folderOf(path), written);
  };
  const holders = [fields, fields.workspace, ...Object.values(tableAt(fields, "target"))];
  const dependencies = SECTIONS.flatMap((section) =>
    holders.flatMap((holder) =>
      toml.entries(tableAt(holder, section)).map(
        ({ name, value, line }): CargoDependency => ({
          name: textAt(value, "package") ?? name,
          version: textAt(value) ?? textAt(value, "version"),
          scope: section === "dependencies" ? "runtime" : "development",
          line,
          crate: inCode(name),
          folder: pathIn(value),
          isInherited: valueAt(value, "workspace") === true,
          isShared: holder === fields.workspace,
        }),
      ),
    ),
  );
  const byCrate = (shared: boolean) =>
    new Map(dependencies.filter(({ isShared }) => isShared === shared).map((each) => [each.crate, each]));
  const provides = toml.nameIn(tableAt(fields, "package"));
  return {
    provides,
    dependencies,
    version: textAt(fields, "package", "version"),
    crate: textAt(fields, "lib", "name") ?? (provides && inCode(provides.name)),
    library: pathIn(fields.lib, "src/lib.rs"),
    targets: ["lib", "bin", "test", "example", "bench"].flatMap((kind) =>
      listAt(fields, kind).map((target) => {
        const features = textsAt(target, "required-features");
        return { kind, name: textAt(target, "name"), root: pathIn(target), features };
      }),
    ),
    features: new Set(["features", "dependencies"].flatMap((key) => Object.keys(tableAt(fields, key)))),
    crates: byCrate(false),
    workspaceCrates: fields.workspace ? byCrate(true) : undefined,
  };
}
