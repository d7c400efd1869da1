import type { Origin } from "../../../link/bind/index.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { textsOf } from "../../../link/flow/strings.ts";
import { closestTo } from "../../../store/closest.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";

/** The file among `files` that a dotted module name means. */
export function moduleNamed(
  from: IndexedFile,
  module: string,
  files: readonly IndexedFile[],
): IndexedFile | undefined {
  const stem = `/${module.replaceAll(".", "/")}`;
  const fits = (file: IndexedFile) =>
    [".py", "/__init__.py"].some((end) => `/${file.path}`.endsWith(stem + end));
  const fitting = files.filter(fits).map((file) => ({ file }));
  return closestTo(from, fitting).sort((a, b) => a.file.path.length - b.file.path.length)[0]?.file;
}

/** What a string such as `"bills.api.router"` names. */
export function dottedValues(flow: Flow, value: Origin): Origin[] {
  return textsOf(flow, value).flatMap((text) => {
    const dot = text.lastIndexOf(".");
    const file = dot > 0 && moduleNamed(value.file, text.slice(0, dot), flow.snapshot.files);
    const expr = file ? flow.code(file).facts.exports.get(text.slice(dot + 1)) : undefined;
    return file && expr !== undefined ? { file, expr } : [];
  });
}
