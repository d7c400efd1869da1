import { dirname, join } from "../../../../base/paths.ts";
import type { Origin } from "../../../../link/bind/index.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { HOLE } from "../../../../link/flow/strings.ts";
import { closestFile } from "../../../../store/closest.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";

/** Those of `files` that a value names: a `require` of a literal path, or a string or format that ends in `.php`. */
export function filesNamedAt(flow: Flow, value: Origin, files: readonly IndexedFile[]): IndexedFile[] {
  const from = value.file;
  if (flow.importAt(value) !== undefined) {
    // A `use` is an import too, but runs no file.
    if (!flow.code(from).facts.opened.includes(value.expr)) return [];
    const modules = flow.binder
      .evaluate(from, value.expr)
      .flatMap((it) => (it.kind === "module" ? it.files : []));
    return files.filter((file) => modules.includes(file));
  }
  const text = flow.literalAt(value)?.replace(/%(\d\$)?[sd]/g, HOLE);
  if (!text?.endsWith(".php")) return [];
  const others = files.filter((file) => file.repo === from.repo && file !== from);
  const relative = join(dirname(from.path), text.replace(/^(\{\})?\/?/, ""));
  const beside =
    text.startsWith("{}") || text.startsWith("/") ? others.filter(({ path }) => path === relative) : [];
  if (beside.length > 0) return beside;

  const [start = "", end] = text.replace(/^(\{\}|[./])+/, "").split(/\*|\{\}/);
  if (end !== undefined) {
    const folder = `/${start.slice(0, start.lastIndexOf("/") + 1)}`;
    const fits = ({ path }: IndexedFile) => `/${dirname(path)}/`.endsWith(folder) && path.endsWith(end);
    return folder === "/" ? [] : others.filter(fits);
  }
  const fitting = others.filter(({ path }) => `/${path}`.endsWith(`/${start}`));
  // The path starts at the application's or the package's root, which is a folder above this file.
  const rooted = fitting
    .filter(({ path }) => from.path.startsWith(path.slice(0, -start.length)))
    .sort((a, b) => b.path.length - a.path.length);
  const file = rooted[0] ?? closestFile(from, fitting);
  return file ? [file] : [];
}
