// Which file Laravel finds for the name of a view or a component.
import { isProduct } from "../../../base/file-role.ts";
import { folderOf, follow } from "../../../base/folders.ts";
import { addTo } from "../../../base/groups.ts";
import { once } from "../../../base/remember.ts";
import { UNKNOWN } from "../../../extract/code.ts";
import { TERMS } from "../../../extract/terms.ts";
import { closestTo } from "../../../store/closest.ts";
import type { IndexedFile, Snapshot } from "../../../store/snapshot.ts";
import { filesWithAny } from "../../../store/term-lookups.ts";

const ENDING = ".blade.php";
const VIEWS_FOLDER = /(?:^|\/)(?:views|templates)\//i;
const COMPONENT_CLASS = /(?:^|\/)(Livewire|View\/Components)\/(.{1,255})\.php$/;
/** The calls that give a folder a namespace, with the position of the folder. */
const REGISTERS = new Map(
  Object.entries({ loadViewsFrom: 0, anonymousComponentPath: 0, addNamespace: 1, prependNamespace: 1 }),
);

export const studly = (name: string) =>
  name.replace(/(?:^|[-_ ])(\w)/g, (_, letter: string) => letter.toUpperCase());
const kebab = (name: string) => name.replace(/(?<=\w)[A-Z]/g, "-$&").toLowerCase();

/** `books.show` for `resources/views/books/show.blade.php`. */
export function viewNameOf({ path }: IndexedFile): string {
  const folder = VIEWS_FOLDER.exec(path);
  return path
    .slice(folder ? folder.index + folder[0].length : 0, -ENDING.length)
    .replaceAll("/", ".")
    .replace("⚡", "");
}

/** `livewire:team.member-list` for `app/Livewire/Team/MemberList.php`, and `x:alert` for `app/View/Components/Alert.php`. */
export function componentNameOf({ path }: IndexedFile): string | undefined {
  const [, folder, name] = COMPONENT_CLASS.exec(path) ?? [];
  return name && `${folder === "Livewire" ? "livewire" : "x"}:${kebab(name).replaceAll("/", ".")}`;
}

export const viewNamesOf = (snapshot: Snapshot) => snapshot.memo(open);
const open = (snapshot: Snapshot) => new ViewNames(snapshot);

export class ViewNames {
  readonly views = new Map<string, IndexedFile[]>();
  readonly #components = new Map<string, IndexedFile[]>();
  readonly #snapshot: Snapshot;
  readonly #namespaces = once(() => registeredNamespaces(this.#snapshot));

  constructor(snapshot: Snapshot) {
    this.#snapshot = snapshot;
    for (const file of snapshot.filesMatching(/\.blade\.php$/)) addTo(this.views, viewNameOf(file), file);
    for (const file of snapshot.filesMatching(COMPONENT_CLASS))
      if (file.language === "php") addTo(this.#components, componentNameOf(file) ?? "", file);
  }

  /** The nearest views of a name. There are several only if none is nearer than the others. */
  view(from: IndexedFile, written: string): IndexedFile[] {
    const [first = "", inNamespace] = written.replaceAll("/", ".").split("::");
    if (inNamespace === undefined) return outermost(nearest(from, this.views.get(first)));
    // The components of Markdown mails are in a folder for each format.
    const published = this.views.get(`vendor.${first === "mail" ? "mail.html" : first}.${inNamespace}`);
    if (published) return nearest(from, published);
    const registered = this.#registered(first, inNamespace);
    if (registered.length > 0) return nearest(from, registered);
    // A module's or a package's namespace is usually the name of its folder.
    const squeezed = (text: string) => text.toLowerCase().replace(/[-_]/g, "");
    const inFolder = this.views
      .get(inNamespace)
      ?.filter((it) => squeezed(`/${folderOf(it.path)}/`).includes(`/${squeezed(first)}/`));
    return nearest(from, inFolder ?? this.views.get(`${first}.${inNamespace}`));
  }

  /** The file of the class that `<x-name>` or `<livewire:name>` stands for. */
  componentClass(from: IndexedFile, kind: "x" | "livewire", name: string): IndexedFile[] {
    const classes = indexNames(kebab(name)).map((it) => this.#components.get(`${kind}:${it}`));
    return nearest(from, classes.find(Boolean));
  }

  /** The view of a component that has no class in a file of its own. */
  componentView(from: IndexedFile, kind: "x" | "livewire", written: string): IndexedFile[] {
    const at = written.lastIndexOf(":") + 1;
    const [namespace, name] = [written.slice(0, at), written.slice(at)];
    const folders = [
      ...(kind === "livewire" ? ["livewire."] : []),
      "components.",
      ...(namespace ? [""] : []),
    ];
    const names = folders.flatMap((folder) => indexNames(name).map((it) => namespace + folder + it));
    const found = names.map((it) => this.view(from, it)).find(({ length }) => length > 0);
    if (found || namespace || kind !== "x") return found ?? [];
    // `anonymousComponentPath` may add a folder without giving it a namespace.
    return nearest(
      from,
      indexNames(name).flatMap((it) => this.#registered("", it)),
    );
  }

  #registered(namespace: string, name: string): IndexedFile[] {
    const path = `${name.replaceAll(".", "/")}${ENDING}`;
    return (this.#namespaces().get(namespace) ?? []).flatMap(
      (it) => this.#snapshot.fileAt(follow(it, path) ?? "") ?? [],
    );
  }
}

/** A component with a folder of its own is that folder's `index`, or the file of the folder's name. */
const indexNames = (name: string) => [
  name,
  `${name}.index`,
  `${name}.${name.slice(name.lastIndexOf(".") + 1)}`,
];

/** An application's own views lie above those of its packages and themes. */
function outermost(files: IndexedFile[]): IndexedFile[] {
  const depthOf = ({ path }: IndexedFile) => path.split("/").length;
  const least = files.reduce((depth, file) => Math.min(depth, depthOf(file)), Infinity);
  return files.filter((file) => depthOf(file) === least);
}

export function nearest(from: IndexedFile, files: readonly IndexedFile[] = []): IndexedFile[] {
  const candidates = files.filter(
    ({ path }) => files.length === 1 || isProduct(path) || !isProduct(from.path),
  );
  return closestTo(
    from,
    candidates.map((file) => ({ file })),
  ).map(({ file }) => file);
}

function registeredNamespaces(snapshot: Snapshot): Map<string, string[]> {
  const folders = new Map<string, string[]>();
  for (const file of filesWithAny(snapshot, "structure", [...REGISTERS.keys()].map(TERMS.mention))) {
    const { expressions } = snapshot.code(file);
    const at = (expr = UNKNOWN) => expressions[expr] ?? { kind: "unknown" };
    const nameAt = (expr?: number) => {
      const named = at(expr);
      return "name" in named ? named.name : "";
    };
    const project = file.path.slice(0, Math.max(0, `/${file.path}`.lastIndexOf("/app/")));
    for (const call of expressions) {
      const position = call.kind === "call" ? REGISTERS.get(nameAt(call.of)) : undefined;
      if (call.kind !== "call" || position === undefined) continue;
      const given = at(call.items[position]);
      // `__DIR__ . "/../views"`, `resource_path("views/mail")` or `base_path("themes")`.
      const folder =
        given.kind === "call"
          ? follow(
              project,
              `${nameAt(given.of) === "resource_path" ? "resources/" : ""}${nameAt(given.items[0])}`,
            )
          : follow(folderOf(file.path), nameAt(call.items[position]).replace("{}", "."));
      if (folder) addTo(folders, nameAt(call.items[1 - position]), folder);
    }
  }
  return folders;
}
