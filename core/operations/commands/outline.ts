import * as z from "zod/mini";
import type { FileOutline, OutlineEntry } from "../../api/outline.ts";
import { RepociteError } from "../../base/errors.ts";
import { citation, printable, printableName } from "../../base/printable.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import * as fields from "../fields.ts";
import { defineOperation } from "../operation.ts";
import { resolvePath } from "../session/path-arguments.ts";

export const outline = defineOperation({
  name: "outline",
  summary: "List a file's declarations with their lines",
  example: "src/db.ts",
  positional: { name: "path", usage: "PATH" },
  input: z.strictObject({
    path: fields.described("A file", fields.text()),
    source: fields.flag("Also print the whole file"),
    refresh: fields.refresh,
  }),

  run({ path: typed, source, refresh }, invocation) {
    const answer = async (snapshot: Snapshot): Promise<FileOutline> => {
      const path = resolvePath(invocation, typed);
      const file = snapshot.fileAt(path);
      if (!file) throw (await import("../../context/expand.ts")).notIndexed(snapshot, path, invocation.from);
      const lines = source ? await snapshot.lines(file) : undefined;
      if (source && !lines)
        throw new RepociteError("source-changed", `${path} has changed since it was indexed.`);
      const problem = snapshot.problem(file);
      const declarations = await entriesOf(snapshot, file);
      return {
        path,
        language: file.language,
        declarations,
        ...(problem && { problem }),
        ...(lines && { lines }),
      };
    };
    return invocation.session.query(invocation, refresh, answer, async (snapshot) => {
      const file = snapshot.fileAt(resolvePath(invocation, typed));
      return file ? [file] : [];
    });
  },

  render({ path, declarations, problem, lines }, view) {
    const rows = declarations.map(({ name, container, kind, start, end, depth }) => {
      // A method of Go or Rust stands outside its type, so no indentation says whose it is.
      const shown = container && depth === 0 ? `${container}.${name}` : name;
      const place = view.paint("citation", citation(view.from, path, start, end));
      return `${"  ".repeat(depth)}${kind} ${printableName(shown)} ${place}`;
    });
    if (problem) rows.push(view.paint("faint", `The outline may be incomplete (${problem}).`));
    if (rows.length === 0) rows.push(`${citation(view.from, path)} declares nothing.`);
    if (lines) rows.push("", printable(lines.join("\n")));
    return `${rows.join("\n")}\n`;
  },
});

async function entriesOf(snapshot: Snapshot, file: IndexedFile): Promise<OutlineEntry[]> {
  const { nodesIn } = await import("../../nodes/nodes.ts");
  const { nodes } = nodesIn(snapshot, file);
  const entries: OutlineEntry[] = [];
  for (const { name, container, kind, line, start, end, parent } of snapshot.declarations(file)) {
    const outer = parent === undefined ? undefined : entries[parent];
    const depth = outer ? outer.depth + 1 : 0;
    const key = nodes[entries.length]?.key;
    entries.push({
      name,
      ...(container && { container }),
      kind,
      line,
      start,
      end,
      depth,
      ...(key && { key }),
    });
  }
  return entries;
}
