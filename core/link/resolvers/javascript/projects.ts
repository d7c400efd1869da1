import { folderOf, foldersUpFrom, inFolder } from "../../../base/folders.ts";
import { addTo } from "../../../base/groups.ts";
import { isWithin } from "../../../base/paths.ts";
import { cached } from "../../../base/remember.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import { narrowed } from "../shared.ts";
import type { TsConfig } from "./tsconfig.ts";

/** Which TypeScript configuration governs a file, and which of them write into a folder. */
export class Projects {
  /** Whether any configuration has `moduleSuffixes`. */
  readonly hasSuffixes: boolean;
  readonly #configs: ReadonlyMap<string, TsConfig>;
  readonly #byOutDir = new Map<string, TsConfig[]>();
  readonly #families = new Map<string, TsConfig[][]>();

  constructor(configs: ReadonlyMap<string, TsConfig>) {
    this.#configs = configs;
    this.hasSuffixes = [...configs.values()].some(({ moduleSuffixes }) => moduleSuffixes.length > 0);
    for (const config of configs.values()) {
      for (const outDir of new Set(config.outDirs)) addTo(this.#byOutDir, outDir, config);
    }
  }

  /** As an editor chooses: the nearest that includes the file, itself or by a reference. Else just the nearest. */
  governing(file: IndexedFile): TsConfig | undefined {
    const families = this.#familiesAbove(folderOf(file.path));
    for (const family of families) {
      const including = family.filter(({ included }) => included.some((path) => isWithin(file.path, path)));
      const [chosen] = narrowed(including.filter(changesResolution), (config) => config.takes(file.path));
      if (including.length > 0) return chosen ?? including[0];
    }
    const [closest = []] = families;
    return closest.find((config) => changesResolution(config) && isWithin(file.path, config.folder));
  }

  writingTo(folder: string): readonly TsConfig[] {
    return this.#byOutDir.get(folder) ?? [];
  }

  /** For each configuration above a folder, nearest first: itself and those it references. */
  #familiesAbove(folder: string): TsConfig[][] {
    return cached(this.#families, folder, () => {
      const heads = foldersUpFrom(folder).flatMap((above) =>
        ["tsconfig.json", "jsconfig.json"].flatMap((name) => this.#configs.get(inFolder(above, name)) ?? []),
      );
      return heads.map((head) => this.#withReferences(head));
    });
  }

  #withReferences(head: TsConfig): TsConfig[] {
    const family = new Set([head]);
    for (const { references } of family) {
      for (const config of references.flatMap((path) => this.#configs.get(path) ?? [])) family.add(config);
    }
    // A solution file often leaves out `files: []`, and so seems to include what its references do.
    return [...family].sort((a, b) => b.folder.length - a.folder.length);
  }
}

function changesResolution({ paths, baseUrl, rootDirs, moduleSuffixes }: TsConfig): boolean {
  return paths.size > 0 || baseUrl !== undefined || rootDirs.length + moduleSuffixes.length > 0;
}
