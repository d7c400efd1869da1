import { addTo, groupBy } from "../../../base/groups.ts";
import type { IndexedFile, Snapshot } from "../../../store/snapshot.ts";
import { fileHandler } from "../../reading/handlers.ts";
import type { Offer } from "../../wiring/types.ts";

export const SPACE = "rails";

export interface View {
  file: IndexedFile;
  /** The application or engine that it belongs to. */
  root: string;
  folder: string;
  /** `bills/_row` for `app/views/bills/_row.html.erb`. */
  name: string;
  /** Absent from a template that serves every format. */
  format: string | undefined;
}

const VIEWS = "app/views/";
const HANDLER =
  /^(?:erb|haml|slim|builder|jbuilder|jb|rabl|rsb|ruby|raw|html|arb|axlsx|prawn|mjml|inky|md|liquid)$/;
const IMPLIED_FORMATS: Record<string, string> = { jbuilder: "json", jb: "json", html: "html" };

/** A view's file is named `NAME.LOCALE.FORMAT+VARIANT.HANDLER`, of which only the first and last are needed. */
export function viewAt(file: IndexedFile): View | undefined {
  const { path } = file;
  const start = `/${path}`.lastIndexOf(`/${VIEWS}`);
  const slash = path.lastIndexOf("/");
  const [stem, ...endings] = path.slice(slash + 1).split(".");
  const handler = endings.pop() ?? "";
  if (start < 0 || !stem || !HANDLER.test(handler)) return undefined;
  const folder = path.slice(start + VIEWS.length, slash);
  const format = endings.at(-1)?.split("+")[0] ?? IMPLIED_FORMATS[handler];
  return { file, root: path.slice(0, start), folder, name: folder ? `${folder}/${stem}` : stem, format };
}

const lastPart = (name: string) => name.slice(name.lastIndexOf("/") + 1);

export class Views {
  readonly all: View[];
  readonly #byName: Map<string, View[]>;
  readonly #byFolder: Map<string, View[]>;
  readonly #byLastPart = new Map<string, string[]>();

  constructor(snapshot: Snapshot) {
    this.all = snapshot.filesMatching(VIEWS).flatMap((file) => viewAt(file) ?? []);
    this.#byName = groupBy(this.all, ({ name }) => name);
    this.#byFolder = groupBy(this.all, ({ folder }) => folder);
    for (const name of this.#byName.keys()) addTo(this.#byLastPart, lastPart(name), name);
  }

  has(name: string): boolean {
    return this.#byName.has(name);
  }

  in(folder: string): View[] {
    return this.#byFolder.get(folder) ?? [];
  }

  /** The names that end in this one, in any folder. */
  anywhere(name: string): string[] {
    return this.#byLastPart.get(name) ?? [];
  }

  /** The names that a text with holes may be. A hole stands for a part of one folder's or file's name. */
  fitting(pattern: string): string[] {
    const wanted = pattern.split("/");
    const [folder, last] = [wanted.slice(0, -1).join("/"), lastPart(pattern)];
    if (folder.includes("{}") && last.includes("{}") && !/[a-z]/.test(pattern)) return [];
    const names = !folder.includes("{}")
      ? new Set(this.in(folder).map(({ name }) => name))
      : last.includes("{}")
        ? this.#byName.keys()
        : this.anywhere(last);
    return [...names].filter((name) => {
      const parts = name.split("/");
      if (lastPart(name).startsWith("_") !== last.startsWith("_")) return false;
      // A hole at the start may hold several folders.
      const skipped = wanted[0] === "{}" ? parts.length - wanted.length : 0;
      return (
        parts.length - skipped === wanted.length && wanted.every((it, at) => fits(it, parts[at + skipped]))
      );
    });
  }

  /** Each view is offered with all its formats as `bills/show`, and with one as `bills/show.html`. */
  offers(): Offer[] {
    const groups = new Map<string, { name: string; file: IndexedFile }[]>();
    for (const { root, name, format, file } of this.all)
      for (const offered of [name, `${name}.${format ?? "*"}`])
        addTo(groups, `${root}\0${offered}`, { name: offered, file });
    return [...groups.values()].flatMap((group): Offer[] => {
      const handlers = group.map(({ file }) => fileHandler(file));
      return group.slice(0, 1).map(({ name, file }) => {
        return { kind: "template", space: SPACE, name, file: file.path, line: 1, basis: "proven", handlers };
      });
    });
  }
}

function fits(pattern: string, text: string | undefined): boolean {
  const [start = "", ...rest] = pattern.split("{}");
  if (text === undefined || rest.length === 0) return text === pattern;
  return text.startsWith(start) && text.slice(start.length).endsWith(rest.at(-1) ?? "");
}
