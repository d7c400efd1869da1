import type { Origin } from "../../../link/bind/index.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { textsOf } from "../../../link/flow/strings.ts";
import { closestTo } from "../../../store/closest.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";

const ENDINGS = [".py", "/__init__.py"];

/** The file among `files` that a dotted module name means. */
export function moduleNamed(
  from: IndexedFile,
  module: string,
  files: readonly IndexedFile[],
): IndexedFile | undefined {
  const stem = `/${module.replaceAll(".", "/")}`;
  const fits = (file: IndexedFile) => ENDINGS.some((end) => `/${file.path}`.endsWith(stem + end));
  const fitting = files.filter(fits).map((file) => ({ file }));
  return closestTo(from, fitting).sort((a, b) => a.file.path.length - b.file.path.length)[0]?.file;
}

/** What a string such as `"bills.api.router"` names. */
export function dottedValues(flow: Flow, value: Origin): Origin[] {
  return textsOf(flow, value).flatMap((text) => {
    const dot = text.lastIndexOf(".");
    if (dot <= 0) return [];
    const module = text.slice(0, dot);
    const files = ENDINGS.flatMap((end) => flow.snapshot.filesMatching(module.replaceAll(".", "/") + end));
    const file = moduleNamed(value.file, module, files);
    const expr = file ? flow.code(file).facts.exports.get(text.slice(dot + 1)) : undefined;
    return file && expr !== undefined ? { file, expr } : [];
  });
}
