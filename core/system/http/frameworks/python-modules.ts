import type { Origin } from "../../../link/bind/index.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { textsOf } from "../../../link/flow/strings.ts";
import { closestTo } from "../../../store/closest.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";

const ENDINGS = [".py", "/__init__.py"];

/** The file that a dotted module name means. */
export function moduleFile(flow: Flow, from: IndexedFile, module: string): IndexedFile | undefined {
  const stem = module.replaceAll(".", "/");
  const files = ENDINGS.flatMap((end) => flow.snapshot.filesMatching(stem + end));
  const fits = (file: IndexedFile) => ENDINGS.some((end) => `/${file.path}`.endsWith(`/${stem}${end}`));
  const fitting = files.filter(fits).map((file) => ({ file }));
  return closestTo(from, fitting).sort((a, b) => a.file.path.length - b.file.path.length)[0]?.file;
}

/** What a string such as `"bills.api.router"` names. */
export function dottedValues(flow: Flow, value: Origin): Origin[] {
  return textsOf(flow, value).flatMap((text) => {
    const dot = text.lastIndexOf(".");
    if (dot <= 0) return [];
    const file = moduleFile(flow, value.file, text.slice(0, dot));
    const expr = file ? flow.code(file).facts.exports.get(text.slice(dot + 1)) : undefined;
    return file && expr !== undefined ? { file, expr } : [];
  });
}
