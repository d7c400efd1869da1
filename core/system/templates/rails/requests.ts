import { HOLE } from "../../../link/flow/strings.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import type { NameRequest } from "../../wiring/types.ts";
import { SPACE, type Views } from "./views.ts";

/** A computed name that fits more views than this says nothing. */
const MAX_FITTING = 40;
/** The same for a bare name, where the folders in which it is looked for are not known. */
const MAX_NAMESAKES = 8;

export interface Source {
  file: IndexedFile;
  line: number;
  owner: number;
}

/** A view, as code names it. */
export interface Wanted {
  name: string;
  isPartial?: boolean;
  /** Why it is only possible. */
  reason?: string | undefined;
}

/** Where a name without a folder is looked for, and in which formats. */
export interface Lookup {
  prefixes: readonly string[];
  /** In order of preference. Without any, the request's format decides, so all count. */
  formats?: readonly string[] | undefined;
  reason?: string | undefined;
}

/** Turns the names that code gives into requests for the views that Rails would find. */
export class Requests {
  readonly #views: Views;
  readonly #made = new Map<string, NameRequest>();
  readonly #pairs = new Set<string>();
  /** The names of the views that something renders. */
  readonly rendered = new Set<string>();

  constructor(views: Views) {
    this.#views = views;
  }

  get all(): NameRequest[] {
    return [...this.#made.values()];
  }

  isRenderedBy(file: IndexedFile, name: string): boolean {
    return this.#pairs.has(`${file.id} ${name}`);
  }

  /** Returns whether there is such a view. */
  add(source: Source, wanted: Wanted, { prefixes, formats, reason }: Lookup): boolean {
    const slash = wanted.name.lastIndexOf("/");
    const [stem, format] = wanted.name.slice(slash + 1).split(".");
    const last = `${wanted.isPartial ? "_" : ""}${stem}`;
    const folder = wanted.name.slice(0, slash + 1).replace(/^\//, "");
    const tried =
      slash >= 0 ? [folder + last] : prefixes.map((prefix) => (prefix ? `${prefix}/${last}` : last));
    const isComputed = wanted.name.includes(HOLE);
    const names = isComputed
      ? (tried.map((name) => this.#views.fitting(name)).find(({ length }) => length > 0) ?? [])
      : tried.filter((name) => this.#views.has(name)).slice(0, 1);
    if (names.length > MAX_FITTING) return false;
    const doubt = isComputed ? "computed-name" : (wanted.reason ?? (slash < 0 ? reason : undefined));
    for (const name of names) this.#request(source, name, format ? [format] : formats, doubt);
    return names.length > 0;
  }

  /** For a helper or a shared view, whose bare names are looked up in the folders of whichever controller is running. */
  addFromAnyFolder(source: Source, { name, isPartial }: Wanted, { formats }: Lookup): void {
    const names = this.#views.anywhere(`${isPartial ? "_" : ""}${name}`);
    if (names.length <= MAX_NAMESAKES)
      for (const it of names) this.#request(source, it, formats, "name-only");
  }

  #request({ file, line, owner }: Source, name: string, formats: Lookup["formats"], reason?: string): void {
    const names = formats ? [...formats, "*"].map((format) => `${name}.${format}`).concat(name) : [name];
    const key = [file.id, line, owner, names[0]].join();
    if (this.#made.get(key)?.basis === "proven") return;
    this.rendered.add(name);
    this.#pairs.add(`${file.id} ${name}`);
    const certainty = reason ? ({ basis: "possible", reason } as const) : ({ basis: "proven" } as const);
    this.#made.set(key, {
      kind: "template",
      space: SPACE,
      names,
      file: file.path,
      line,
      owner,
      ...certainty,
    });
  }
}
