// Which files a template's name means.

import { isProduct } from "../../../base/file-role.ts";
import { folderOf, follow, nameOf } from "../../../base/folders.ts";
import { addTo, groupBy } from "../../../base/groups.ts";
import { cached } from "../../../base/remember.ts";
import { HOLE } from "../../../link/flow/strings.ts";
import { closestTo } from "../../../store/closest.ts";
import type { IndexedFile, Snapshot } from "../../../store/snapshot.ts";
import type { Engine } from "./engines.ts";
import type { Template } from "./files.ts";

export interface Meant {
  file: IndexedFile;
  /** Why it is only possible. */
  reason?: string | undefined;
}

const MAX_TARGETS = 8;
/** Each name with unknown parts is compared with every template, and each other name with all of its last part. */
const MAX_PATTERNS = 300;
const MAX_NAMESAKES = 500;
/** The folder that names start from. */
const ROOT = /(?:^|[/_-])(?:templates?|jinja2|views)\/$/i;
const BELOW_ROOT = /(?:^|\/)(?:templates|jinja2)\//;

const squashed = (text: string) => text.toLowerCase().replace(/[^a-z0-9]/g, "");

export class TemplateNames {
  readonly #engine: Engine;
  readonly #templates: readonly Template[];
  readonly #byLastPart: Map<string, IndexedFile[]>;
  /** Go's templates, by the names that they define. */
  readonly #defined = new Map<string, Meant[]>();
  readonly #patterns = new Map<string, Meant[]>();
  /** The folders that Symfony's settings give to Twig's namespaces. */
  readonly #namespaces = new Map<string, string[]>();

  private constructor(snapshot: Snapshot, engine: Engine, templates: readonly Template[]) {
    this.#engine = engine;
    this.#templates = templates;
    this.#byLastPart = groupBy(snapshot.filesMatching(engine.files), ({ path }) => nameOf(path));
    for (const { file, tags } of engine.syntax === "go" ? templates : []) {
      const names = tags.flatMap(({ name, tokens }) => (name === "define" && tokens[0]?.text) || []);
      for (const name of new Set(names)) addTo(this.#defined, name, { file });
    }
  }

  static async of(
    snapshot: Snapshot,
    engine: Engine,
    templates: readonly Template[],
  ): Promise<TemplateNames> {
    const names = new TemplateNames(snapshot, engine, templates);
    for (const file of engine.syntax === "twig" ? snapshot.filesMatching(/(?:^|\/)twig\.ya?ml$/) : []) {
      for (const line of (await snapshot.lines(file)) ?? []) {
        const [, folder, namespace] = /%(\/[\w/.-]{1,200}?)\/?["']?: {1,9}["']?(\w+)/.exec(line) ?? [];
        if (folder && namespace) addTo(names.#namespaces, namespace, `${folder}/`);
      }
    }
    return names;
  }

  /** The nearest Go templates that define a name. */
  defining(name: string, from: IndexedFile): Meant[] {
    return nearest(from, this.#defined.get(name)?.slice(0, MAX_NAMESAKES) ?? []);
  }

  /** What a name means in a file. It may be a path, and may have a `HOLE` for each part that is not known. */
  meant(name: string, from: IndexedFile): Meant[] {
    const path = name.replace(/^(?:\{\}\/|\.{0,2}\/){1,9}/, "");
    if (path.includes(HOLE)) return few(nearest(from, this.#fitting(path), false));
    const defined = this.defining(name, from);
    if (defined.length > 0) return few(defined);
    const beside = name.startsWith(".") && follow(folderOf(from.path), name);
    for (const ending of ["", ...this.#engine.addedEndings]) {
      const all = this.#named(path + ending).filter(({ file }) => file !== from);
      const sure = all.filter(({ file, reason }) => file.path === beside || !reason);
      const relative = sure.flatMap(({ file }) => (file.path === beside ? { file } : []));
      const found = nearest(from, [relative, sure, all].find(({ length }) => length > 0) ?? []);
      if (found.length > 0) return few(found);
    }
    // A loader may know a folder by a prefix, as `admin/base.html` for `admin/templates/base.html`.
    const prefixed = /^\w+\/./.test(path) ? this.#named(`@${path}`).filter(({ reason }) => !reason) : [];
    return few(nearest(from, prefixed)).map(({ file }) => ({ file, reason: "other-folder" }));
  }

  #named(name: string): Meant[] {
    const bundled = /^(\w+)Bundle:([\w/]*):(.+)$/.exec(name);
    const spelt = bundled ? `@${bundled[1]}/${[bundled[2], bundled[3]].filter(Boolean).join("/")}` : name;
    const [, namespace, rest = spelt] = /^@(\w+)\/(.+)$/.exec(spelt) ?? [];
    return (this.#byLastPart.get(nameOf(rest)) ?? []).slice(0, MAX_NAMESAKES).flatMap((file) => {
      if (!`/${file.path}`.endsWith(`/${rest}`)) return [];
      const root = file.path.slice(0, -rest.length);
      // Go knows a file by the last part of its path.
      const isWhole = this.#engine.syntax === "go" || ROOT.test(root) || !BELOW_ROOT.test(root);
      const fits = namespace ? this.#isFolderOf(namespace, root) : isWhole;
      return fits ? { file } : { file, reason: "other-folder" };
    });
  }

  #isFolderOf(namespace: string, root: string): boolean {
    const folders = this.#namespaces.get(namespace);
    if (folders) return folders.some((folder) => `/${root}`.endsWith(folder));
    const owner = squashed(root.replace(/(?:Resources\/views|templates|views)\/$/, "")).replace(
      /bundle$/,
      "",
    );
    return owner.endsWith(squashed(namespace));
  }

  #fitting(pattern: string): Meant[] {
    const pieces = pattern.replace(/^@\w+\//, "").split(HOLE);
    const saysEnough = /\w{3}/.test(pieces.join(" ").replace(/\.\w+/g, ""));
    if (!saysEnough || (this.#patterns.size >= MAX_PATTERNS && !this.#patterns.has(pattern))) return [];
    const endings = ["", ...this.#engine.addedEndings];
    return cached(this.#patterns, pattern, () =>
      this.#templates.flatMap(({ file }) =>
        endings.some((ending) => fits(`/${file.path}`, pieces, ending))
          ? { file, reason: "computed-name" }
          : [],
      ),
    );
  }
}

function fits(path: string, [first = "", ...others]: string[], ending: string): boolean {
  const last = (others.at(-1) ?? "") + ending;
  let at = 0;
  for (const piece of [`/${first}`, ...others.slice(0, -1)]) {
    at = path.indexOf(piece, at);
    if (at < 0) return false;
    at += piece.length;
  }
  return path.endsWith(last) && at <= path.length - last.length;
}

const few = (found: Meant[]) => (found.length > MAX_TARGETS ? [] : found);

function nearest(from: IndexedFile, all: readonly Meant[], isOne = true): Meant[] {
  // The product never means a test's template, unless that only has a name like `test_email.html`.
  const usable = all.filter(({ file }) => !isProduct(from.path) || isProduct(`${folderOf(file.path)}/_`));
  if (!isOne) return usable.filter(({ file }) => file.repo === from.repo);
  const closest = closestTo(from, usable);
  // Go's `head.html` is likelier the one at the top than one in a folder below it.
  const [top] = closest.map(({ file }) => folderOf(file.path)).sort((a, b) => a.length - b.length);
  const isAbove = closest.every(({ file }) => file.path.startsWith(`${top}/`));
  const found = isAbove ? closest.filter(({ file }) => folderOf(file.path) === top) : closest;
  return found.length > 1 ? found.map(({ file, reason = "ambiguous" }) => ({ file, reason })) : found;
}
