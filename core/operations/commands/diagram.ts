import * as z from "zod/mini";
import type { Diagram } from "../../api/diagram.ts";
import { RepociteError } from "../../base/errors.ts";
import { groupBy } from "../../base/groups.ts";
import { isWithin } from "../../base/paths.ts";
import { citation, printableName } from "../../base/printable.ts";
import * as fields from "../fields.ts";
import { defineOperation, type View } from "../operation.ts";
import { describeArrow, describeBox } from "../render/diagram-words.ts";
import { resolvePath } from "../session/path-arguments.ts";

export const diagram = defineOperation({
  name: "diagram",
  summary: "List the services, packages or folders of a system, and what passes between them",
  example: "src/checkout",
  positional: { name: "path", usage: "[FOLDER]" },
  input: z.strictObject({
    path: fields.optionalText("The folder to look into. By default, the whole workspace"),
    refresh: fields.refresh,
  }),

  async run({ path, refresh }, invocation): Promise<Diagram> {
    const { diagramOf } = await import("../../diagram/diagram.ts");
    const folder = path === undefined ? "." : resolvePath(invocation, path);
    return invocation.session.query(invocation, refresh, async (snapshot) => {
      if (
        folder !== "." &&
        !snapshot.files.some((file) => file.path !== folder && isWithin(file.path, folder))
      )
        throw new RepociteError("usage", `${printableName(folder)} is no folder with indexed files.`);
      return diagramOf(snapshot, folder);
    });
  },

  render,
});

function render({ boxes, arrows }: Diagram, view: View): string {
  if (boxes.length === 0) return "There is no code there, apart from tests, examples and vendored code.\n";
  const names = new Map(boxes.map(({ id, name }) => [id, printableName(name)]));
  const leaving = groupBy(arrows, ({ from }) => from);
  const rows = boxes.flatMap((box) => {
    const own = leaving.get(box.id) ?? [];
    if (box.isOutside && own.length === 0) return [];
    const about = [describeBox(box), box.isOutside && "outside"].filter(Boolean).join(", ");
    return [
      `${view.paint("heading", printableName(box.name))} ${view.paint("faint", `(${about})`)}`,
      ...own.map((arrow) => {
        const cited = arrow.uses.slice(0, 1).map(({ path, line }) => citation(view.from, path, line));
        const doubt = arrow.basis === "possible" ? ", possible" : "";
        return `  -> ${names.get(arrow.to)}: ${describeArrow(arrow)}${doubt} ${view.paint("citation", cited.join(""))}`;
      }),
    ];
  });
  return `${rows.join("\n")}\n`;
}
