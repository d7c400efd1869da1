import { isProduct } from "../../../base/file-role.ts";
import { folderOf, foldersUpFrom } from "../../../base/folders.ts";
import { groupBy } from "../../../base/groups.ts";
import { type Family, familyOf } from "../../../base/languages.ts";
import { relativeTo } from "../../../base/paths.ts";
import { cached } from "../../../base/remember.ts";
import { TERMS } from "../../../extract/terms.ts";
import type { WorkspaceManifest } from "../../../manifests/manifest.ts";
import type { IndexedFile, Snapshot } from "../../../store/snapshot.ts";
import { filesWithAny } from "../../../store/term-lookups.ts";
import { words } from "../names.ts";
import { UNLISTED_FRAMEWORKS, WEB_FRAMEWORKS, type WebFramework } from "./table.ts";

/** A project that depends on a web framework. */
export interface WebProject {
  framework: string;
  isRead: boolean;
  family: Family;
  repo: string;
  /** Where its code lies. */
  folder: string;
  /** The manifest, and the line that names the framework. */
  path: string;
  line: number;
  /** It shows no way to be started, so it may be only a part of an application. */
  mayBePart: boolean;
  /** The folders of the workspace's packages that it depends on, which may hold its routes. */
  uses: string[];
}

/** The files that a program starts from. A `package.json` names its own. */
const PROGRAM =
  /(^|\/)(main\.(rs|go)|(manage|wsgi|asgi|main|__main__|app|server)\.py|config\.ru|artisan|index\.php|(Program|Startup)\.cs|\w{0,60}(Application|Main|App|Server)\.(java|kt)|(app|server|main)\.[cm]?[jt]s|Dockerfile)$|(^|\/)(src\/bin|cmd|WEB-INF)\//;
/** An application may be named after its framework too. */
const NAMED_AS_APPLICATION = /(^|[^a-z])(app|api|server|service|backend|site|web)$/i;

/** From the manifests and the index alone. Libraries that extend a framework are left out. */
export function webProjects(snapshot: Snapshot, all: readonly WorkspaceManifest[]): WebProject[] {
  const layout = new Layout(snapshot);
  const manifests = all.filter(({ path, repo }) =>
    isProduct(relativeTo(repo, path).replace(/\.txt$/, ".in")),
  );
  const providers = groupBy(manifests, ({ provides }) => provides?.name);
  const needed = new Set(manifests.flatMap(({ dependencies }) => dependencies.map(({ name }) => name)));
  const listed = manifests.flatMap((manifest) => {
    const { path, repo, ecosystem, provides, entries = [] } = manifest;
    const { family, frameworks } = WEB_FRAMEWORKS[ecosystem];
    const dependencies = manifest.dependencies.filter(({ scope, isPeer }) => scope === "runtime" && !isPeer);
    return frameworks.flatMap((framework): WebProject[] => {
      const dependency = dependencies.find(({ name }) => framework.packages.test(name));
      const folder = dependency && layout.codeFolder(folderOf(path), family);
      if (!dependency || !folder || !layout.shows(folder, family, framework.signs)) return [];
      const isStarted =
        entries.some(({ name }) => /^npm run (start|serve)$/.test(name)) || layout.has(folder, PROGRAM);
      if (extendsFramework(manifest, framework, isStarted)) return [];
      const uses = dependencies
        .flatMap(({ name }) => providers.get(name) ?? [])
        .map((it) => folderOf(it.path));
      const mayBePart = !isStarted && (ecosystem !== "npm" || needed.has(provides?.name ?? ""));
      const { line } = dependency;
      return [
        {
          framework: framework.name,
          isRead: !framework.isUnread,
          family,
          repo,
          folder,
          path,
          line,
          mayBePart,
          uses,
        },
      ];
    });
  });
  const unlisted = UNLISTED_FRAMEWORKS.flatMap(({ name, family, project, marker, signs, isUnread }) =>
    snapshot.filesMatching(project).flatMap(({ path, repo }): WebProject[] => {
      const folder = folderOf(path);
      const isMarked = !marker || layout.has(folder, marker);
      if (!isProduct(relativeTo(repo, path)) || !isMarked || !layout.shows(folder, family, signs)) return [];
      const uses = (manifests.find((it) => it.path === path)?.dependencies ?? [])
        .flatMap((it) => providers.get(it.name) ?? [])
        .map((it) => folderOf(it.path));
      return [
        { framework: name, isRead: !isUnread, family, repo, folder, path, line: 1, mayBePart: false, uses },
      ];
    }),
  );
  // The frameworks that are read stand or fall together, and one project may have several manifests.
  const alike = groupBy(
    [...listed, ...unlisted],
    (it) => `${it.folder} ${it.isRead ? it.family : it.framework}`,
  );
  return [...alike.values()].flatMap((same) => same.slice(0, 1));
}

/** A gem, the framework itself, or a package that is named after it and has no program. */
function extendsFramework(
  { path, provides }: WorkspaceManifest,
  framework: WebFramework,
  isStarted: boolean,
): boolean {
  const name = provides?.name.toLowerCase() ?? "";
  if (path.endsWith(".gemspec") || framework.packages.test(provides?.name ?? "")) return true;
  const [word = ""] = framework.name
    .toLowerCase()
    .replace(/js$/, "")
    .split(/[^a-z]/);
  const isNamedAfter = name.split(/[^a-z]+/).some((part) => part === word || part === `${word}js`);
  return isNamedAfter && !isStarted && !NAMED_AS_APPLICATION.test(name);
}

/** What lies below each folder. Each list is made when it is first needed. */
class Layout {
  readonly #snapshot: Snapshot;
  readonly #folders = new Map<string, Set<string>>();

  constructor(snapshot: Snapshot) {
    this.#snapshot = snapshot;
  }

  /** A list of requirements may lie in a folder of its own, beside the code. */
  codeFolder(start: string, family: Family): string | undefined {
    const own = this.#above(family, () =>
      this.#snapshot.files.filter((it) => familyOf(it.language) === family),
    );
    const isAside = /(^|\/)(requirements|gradle|docker)$/.test(start);
    return foldersUpFrom(start)
      .slice(0, isAside ? 2 : 1)
      .find((folder) => own.has(folder));
  }

  has(folder: string, paths: RegExp): boolean {
    return this.#above(paths.source, () => this.#snapshot.filesMatching(paths)).has(folder);
  }

  shows(folder: string, family: Family, signs: string | undefined): boolean {
    if (!signs) return true;
    const terms = words(signs).flatMap((name) => [
      TERMS.mention(name),
      TERMS.export(name),
      TERMS.import(name),
    ]);
    const files = () =>
      filesWithAny(this.#snapshot, "structure", terms).filter((it) => familyOf(it.language) === family);
    return this.#above(signs, files).has(folder);
  }

  #above(key: string, files: () => readonly IndexedFile[]): Set<string> {
    return cached(this.#folders, key, () => {
      const own = files().filter(({ repo, path }) => isProduct(relativeTo(repo, path)));
      return new Set([...new Set(own.map(({ path }) => folderOf(path)))].flatMap(foldersUpFrom));
    });
  }
}
