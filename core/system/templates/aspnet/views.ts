import { folderOf } from "../../../base/folders.ts";
import { groupBy } from "../../../base/groups.ts";
import { join } from "../../../base/paths.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { HOLE } from "../../../link/flow/strings.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import { projectOf } from "../../http/frameworks/aspnet/projects.ts";
import { fileHandler } from "../../reading/handlers.ts";
import type { Connection } from "../../wiring/types.ts";

/** A name that fits more views than this says nothing. */
const MAX_CANDIDATES = 8;
const CONTROLLER_FOLDER = /\/Views\/(?!Shared\/)[^/]+\/[^/]+$/i;

const lastName = (path: string) => path.slice(path.lastIndexOf("/") + 1).toLowerCase();

/** Where a name is written, and the route values that the view engine has there. */
export interface Asker {
  file: IndexedFile;
  line: number;
  owner: number;
  controller?: string | undefined;
  area?: string | undefined;
}

/**
 * Finds views as the Razor view engine does. All projects of an application share one tree of paths, in which the
 * application's own come first, so no order of names alone could say which is meant.
 */
export class Views {
  readonly files: readonly IndexedFile[];
  readonly #flow: Flow;
  readonly #byPath: Map<string, IndexedFile[]>;
  readonly #byFolder: Map<string, IndexedFile[]>;
  readonly #byName: Map<string, IndexedFile[]>;

  constructor(flow: Flow) {
    this.#flow = flow;
    this.files = flow.snapshot.filesMatching(/\.cshtml$/);
    this.#byPath = groupBy(this.files, (file) => this.pathOf(file).toLowerCase());
    this.#byFolder = groupBy(this.files, (file) => folderOf(this.pathOf(file)).toLowerCase());
    this.#byName = groupBy(this.files, ({ path }) => lastName(path));
  }

  /** From its project's folder, with a leading slash. */
  pathOf(file: IndexedFile): string {
    const { length } = projectOf(this.#flow, file) || (file.repo === "." ? "" : `${file.repo}/`);
    return `/${file.path.slice(length)}`;
  }

  renders(asker: Asker, name: string): Connection[] {
    const { file, line, owner } = asker;
    const { found, isSure } = name === "" || name === HOLE ? { found: [] } : this.#find(asker, name);
    if (found.length > MAX_CANDIDATES) return [];
    const reason = found.length > 1 ? "ambiguous" : isSure ? undefined : "name-only";
    return found.map((view) => ({
      ...{ file: file.path, line, owner, to: fileHandler(view), relation: "renders" },
      ...(reason ? { basis: "possible", reason } : { basis: "proven" }),
    }));
  }

  #find(asker: Asker, written: string): { found: IndexedFile[]; isSure?: boolean } {
    const { file } = asker;
    const name = written.replaceAll("\\", "/").replace(/^~/, "");
    const ending = /\.cshtml$/i.test(name) ? name : `${name}.cshtml`;
    const folders = name.startsWith("/") ? ["/"] : this.#foldersFor(asker, name);
    const atPaths = folders.map((folder) => this.#at(join(folder, ending).toLowerCase()));
    const isInRepository = ({ repo }: IndexedFile) => repo === file.repo;
    const isInProject = (view: IndexedFile) =>
      isInRepository(view) && projectOf(this.#flow, view) === projectOf(this.#flow, file);
    for (const isNear of [isInProject, isInRepository]) {
      const found = atPaths.map((views) => views.filter(isNear)).find(({ length }) => length > 0);
      if (found) return { found, isSure: !name.includes(HOLE) };
    }
    // The project may have locations of its own, and a shared view looks in the folder of whichever controller is running.
    const suffix = join("/", ending).toLowerCase();
    const isOthers = (view: IndexedFile) =>
      asker.controller !== undefined && !name.includes("/") && CONTROLLER_FOLDER.test(this.pathOf(view));
    const namesakes = (this.#byName.get(lastName(ending)) ?? []).filter(
      (view) => view !== file && view.path.toLowerCase().endsWith(suffix) && !isOthers(view),
    );
    const own = namesakes.filter(isInProject);
    return { found: own.length > 0 || asker.controller ? own : namesakes.filter(isInRepository) };
  }

  /** The file's name may have a hole. */
  #at(path: string): IndexedFile[] {
    if (!path.includes(HOLE)) return this.#byPath.get(path) ?? [];
    const parts = lastName(path).split(HOLE);
    return (this.#byFolder.get(folderOf(path)) ?? []).filter((view) => {
      const name = lastName(view.path);
      return name.startsWith(parts[0] ?? "") && name.endsWith(parts.at(-1) ?? "");
    });
  }

  #foldersFor({ file, controller, area: given }: Asker, name: string): string[] {
    const path = this.pathOf(file);
    const folder = folderOf(path);
    const area = given ?? /^\/Areas\/([^/]+)\//i.exec(path)?.[1];
    const above = folder.split("/").map((_, cut, all) => all.slice(0, all.length - cut).join("/"));
    const features = above.filter((it) => !/^(?:\/Views|\/Areas)?$/i.test(it));
    const own = controller
      ? [
          area ? `/Areas/${area}/Views/${controller}` : `/Views/${controller}`,
          // Feature folders keep views beside their controller.
          ...features.flatMap((it) => [`${it}/Views/${controller}`, `${it}/${controller}`, `${it}/Views`]),
          folder,
          ...[`/Features/${controller}`, `/Views/${controller}`],
        ]
      : // A page also looks in the folders above it.
        /\/Pages\//i.test(path)
        ? features
        : [folder];
    const ofArea = area ? [`/Areas/${area}/Pages/Shared`, `/Areas/${area}/Views/Shared`] : [];
    const shared = ["/Views/Shared", "/Pages/Shared"];
    if (/\/Pages\//i.test(path)) shared.reverse();
    else ofArea.reverse();
    return [
      ...own,
      ...ofArea,
      ...features.flatMap((it) => [`${it}/Views/Shared`, `${it}/Shared`]),
      ...shared,
      ...[
        "/Features/Shared",
        ...(name.startsWith("Components/") ? [...features.map((it) => `${it}/Views`), ...features, "/"] : []),
      ],
    ];
  }
}
