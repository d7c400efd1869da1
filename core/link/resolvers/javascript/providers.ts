import { roleOf } from "../../../base/file-role.ts";
import { folderOf, foldersUpFrom, follow, inFolder, nearest } from "../../../base/folders.ts";
import { globMatcher } from "../../../base/glob.ts";
import { addTo } from "../../../base/groups.ts";
import { relativeTo } from "../../../base/paths.ts";
import { textAt } from "../../../manifests/data.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import type { NpmPackage, NpmWorkspace } from "./packages.ts";

const LOCAL_RANGE = /^(?:file:|link:|portal:|workspace:(?=\.)|(?=\.\.?\/))(.*)$/;
const ALIAS_RANGE = /^(?:npm|workspace):(@?[^@^~*<>=\d][^@]*)/;

/** Finds the workspace's own packages by the name that a file imports. */
export class Providers {
  readonly #byFolder = new Map<string, NpmPackage>();
  readonly #byName = new Map<string, NpmPackage[]>();
  readonly #memberships: ReadonlyMap<NpmPackage, NpmWorkspace[]>;

  constructor(packages: readonly NpmPackage[], memberships: ReadonlyMap<NpmPackage, NpmWorkspace[]>) {
    this.#memberships = memberships;
    for (const entry of packages) {
      this.#byFolder.set(entry.folder, entry);
      if (entry.provides?.name) addTo(this.#byName, entry.provides.name, entry);
    }
  }

  at(folder: string): NpmPackage | undefined {
    return this.#byFolder.get(folder);
  }

  around(path: string): NpmPackage | undefined {
    return nearest(this.#byFolder, folderOf(path));
  }

  find(from: IndexedFile, name: string): { packages: NpmPackage[]; decidedBy: string[] } {
    const above = foldersUpFrom(folderOf(from.path));
    const enclosing = above.flatMap((folder) => this.at(folder) ?? []);
    const [own] = enclosing;
    if (own?.provides?.name === name) {
      // Without `exports`, a package that depends on its own name means the published one.
      const isPublished =
        own.fields.exports === undefined && /^[\^~<>=\d]|^(?:latest|npm:)/.test(own.ranges.get(name) ?? "");
      return isPublished
        ? { packages: [], decidedBy: [own.manifest.path] }
        : { packages: [own], decidedBy: [] };
    }

    const dependent = enclosing.find(({ ranges }) => ranges.has(name));
    const range = dependent?.ranges.get(name);
    const decidedBy = dependent ? [dependent.manifest.path] : [];
    const location = LOCAL_RANGE.exec(range ?? "")?.[1];
    const linked = dependent && location !== undefined && this.at(follow(dependent.folder, location) ?? "");
    if (linked) return { packages: [linked], decidedBy };

    const named = this.#byName.get(ALIAS_RANGE.exec(range ?? "")?.[1] ?? name) ?? [];
    for (const folder of named.length > 0 ? above : []) {
      const listing = (entry: NpmPackage) => this.#memberships.get(entry)?.find((by) => by.folder === folder);
      const members = named.filter(listing);
      const workspace = members[0] && listing(members[0]);
      if (workspace) return { packages: members, decidedBy: [...decidedBy, workspace.manifest.path] };
    }
    const offered = named.filter((entry) => this.#isOffered(entry, range));
    const near = offered.filter(({ manifest }) => manifest.repo === from.repo);
    return { packages: near.length > 0 ? near : offered, decidedBy };
  }

  /** Fixtures and templates borrow the names of well-known packages, so a name alone is not enough. */
  #isOffered(entry: NpmPackage, range: string | undefined): boolean {
    const { folder, manifest, provides, fields } = entry;
    if (folder === manifest.repo) return true;
    if (roleOf(relativeTo(manifest.repo, inFolder(folder, "index.js"))) !== "source") return false;
    if (this.#memberships.has(entry) || provides?.name.startsWith("@") || range === undefined) return true;
    if (range === "*" || range.startsWith("workspace:")) return true;
    const [major] = /\d+/.exec(textAt(fields, "version") ?? "") ?? [];
    return major !== undefined && /\d+/.exec(range)?.[0] === major;
  }
}

/** For each package that is a member of any workspace, those workspaces. */
export function findMemberships(
  packages: readonly NpmPackage[],
  workspaces: readonly NpmWorkspace[],
): Map<NpmPackage, NpmWorkspace[]> {
  const memberships = new Map<NpmPackage, NpmWorkspace[]>();
  for (const workspace of workspaces) {
    const includes = anyOf(workspace.workspaces.filter((pattern) => !pattern.startsWith("!")));
    const excludes = anyOf(
      workspace.workspaces.flatMap((pattern) => (pattern.startsWith("!") ? pattern.slice(1) : [])),
    );
    for (const entry of packages) {
      const folder = relativeTo(workspace.folder, entry.folder);
      if (!folder.startsWith("..") && includes(folder) && !excludes(folder))
        addTo(memberships, entry, workspace);
    }
  }
  return memberships;
}

function anyOf(patterns: readonly string[]): (folder: string) => boolean {
  const globs = patterns.flatMap((pattern) => follow(".", pattern) ?? []);
  const matchers = globs.flatMap((glob) => globMatcher(glob) ?? []);
  return (folder) => matchers.some((matches) => matches(folder));
}
