import { parse } from "smol-toml";
import { folderOf, follow } from "../../base/folders.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import type { ResolutionContext } from "../context.ts";
import { listAt, type Table, tableAt, textAt, valueAt } from "./data.ts";

export interface CargoDependency {
  /** The package's own name, which a manifest may replace with another. */
  package: string;
  folder: string | undefined;
  /** Whether the workspace's manifest describes it. */
  isInherited: boolean;
}

export interface CargoManifest {
  manifest: IndexedFile;
  folder: string;
  package: string | undefined;
  /** The library's name in code. */
  crate: string | undefined;
  library: string | undefined;
  /** The root files of the targets that do not lie where Cargo looks by itself. */
  roots: string[];
  /** By their names in code. */
  dependencies: Map<string, CargoDependency>;
  workspaceDependencies: Map<string, CargoDependency> | undefined;
}

const SECTIONS = ["dependencies", "dev-dependencies", "build-dependencies"];

const inCode = (name: string) => name.replaceAll("-", "_");

function dependenciesIn(tables: unknown[], folder: string): Map<string, CargoDependency> {
  const entries = tables.flatMap((table) =>
    SECTIONS.flatMap((section) => Object.entries(tableAt(table, section))),
  );
  return new Map(
    entries.map(([name, details]) => {
      const path = textAt(details, "path");
      const dependency = {
        package: textAt(details, "package") ?? name,
        folder: path === undefined ? undefined : follow(folder, path),
        isInherited: valueAt(details, "workspace") === true,
      };
      return [inCode(name), dependency];
    }),
  );
}

export function readCargoManifests(context: ResolutionContext): Promise<CargoManifest[]> {
  return context.readAll("Cargo.toml", (text, manifest) => {
    const table: Table = parse(text);
    const folder = folderOf(manifest.path);
    const name = textAt(table, "package", "name");
    const targets = ["lib", "bin", "test", "example", "bench"].flatMap((kind) => listAt(table, kind));
    return {
      manifest,
      folder,
      package: name,
      crate: textAt(table, "lib", "name") ?? (name && inCode(name)),
      library: follow(folder, textAt(table, "lib", "path") ?? "src/lib.rs"),
      roots: targets.flatMap((target) => follow(folder, textAt(target, "path") ?? "/") ?? []),
      dependencies: dependenciesIn([table, ...Object.values(tableAt(table, "target"))], folder),
      workspaceDependencies: table.workspace ? dependenciesIn([table.workspace], folder) : undefined,
    };
  });
}
