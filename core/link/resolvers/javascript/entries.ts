import { follow, inFolder } from "../../../base/folders.ts";
import { textAt } from "../../../manifests/data.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import type { ResolutionContext } from "../../context.ts";
import { fileModule, type Resolution, resolvedTo } from "../../resolver.ts";
import { configuredSource, customarySource, type Found } from "./build-output.ts";
import { DECLARATION_FILE, findFile, findIndex } from "./files.ts";
import type { NpmPackage } from "./packages.ts";
import { conditionalTargets } from "./patterns.ts";
import type { Projects } from "./projects.ts";

const ENTRY_FIELDS = ["main", "module", "browser", "svelte", "types", "typings"];

/** Leads from a package's declared entry points to its source files. */
export class Entries {
  readonly #context: ResolutionContext;
  readonly #projects: Projects;

  constructor(context: ResolutionContext, projects: Projects) {
    this.#context = context;
    this.#projects = projects;
  }

  /** `subpath` is "." or starts with "./". `ruledOut` is a condition that cannot hold. */
  resolve(entry: NpmPackage, subpath: string, ruledOut?: string): Resolution {
    const { exports } = entry.fields;
    const declared = exports !== undefined && exports !== null;
    const targets = declared ? conditionalTargets(exports, subpath, ruledOut) : plainTargets(entry, subpath);
    const resolution = this.among(entry, targets);
    if (resolution.modules.length > 0 || subpath !== "." || (declared && targets.length === 0))
      return resolution;
    // A bundle is often named after the package, not after the file that it is made from.
    return this.among(entry, [[textAt(entry.fields, "source") ?? "index", "src/index", "src/main"]]);
  }

  /** One candidate for each list of fallbacks. Declarations count only where there is no code. */
  among(entry: NpmPackage, targets: readonly string[][]): Resolution {
    const found = targets.flatMap((fallbacks) => {
      const paths = fallbacks.flatMap((target) => follow(entry.folder, target) ?? []);
      return paths.flatMap((path) => this.#source(entry, path) ?? []).slice(0, 1);
    });
    const code = found.filter(({ file }) => !DECLARATION_FILE.test(file.path));
    const chosen = code.length > 0 ? code : found;
    const decidedBy = new Set([entry.manifest.path, ...chosen.flatMap((one) => one.decidedBy)]);
    const modules = chosen.map(({ file }) => fileModule(file));
    return resolvedTo(modules, [...decidedBy], "several-conditions");
  }

  #source(entry: NpmPackage, path: string): Found | undefined {
    const configured = configuredSource(this.#context, this.#projects, path);
    if (configured) return configured;
    const present = findFile(this.#context, path) ?? findIndex(this.#context, path);
    const file =
      present && !isCommittedOutput(entry, present)
        ? present
        : (customarySource(this.#context, entry.folder, path) ?? present);
    return file && { file, decidedBy: [] };
  }
}

function plainTargets({ fields }: NpmPackage, subpath: string): string[][] {
  if (subpath !== ".") return [[subpath, `./src/${subpath}`]];
  return ENTRY_FIELDS.flatMap((field) => textAt(fields, field) ?? []).map((target) => [target]);
}

function isCommittedOutput({ folder }: NpmPackage, { path }: IndexedFile): boolean {
  return path.startsWith(`${inFolder(folder, "dist")}/`);
}
