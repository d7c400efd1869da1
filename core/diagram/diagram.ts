import type { Diagram } from "../api/diagram.ts";
import { isProduct } from "../base/file-role.ts";
import { isFirst } from "../base/groups.ts";
import { compareText } from "../base/paths.ts";
import type { Snapshot } from "../store/snapshot.ts";
import { arrowsOf } from "./arrows.ts";
import { Boxes } from "./boxes.ts";
import { systemOf } from "./system.ts";

export async function diagramOf(snapshot: Snapshot, folder: string): Promise<Diagram> {
  const system = await snapshot.memo(systemOf);
  const boxes = new Boxes(folder, system);
  const arrows = await arrowsOf(snapshot, system, boxes);
  const counted = new Set<string>();
  for (const { key, inTest, file, handlers } of system.routes.endpoints) {
    const box = boxes.byId.get(boxes.ofFile(handlers[0]?.file ?? file) ?? "");
    if (box && !inTest && isProduct(file) && isFirst(counted, `${box.id}\0${key}`)) box.endpoints++;
  }
  const linked = new Set(arrows.flatMap(({ from, to }) => [from, to]));
  const shown = [...boxes.byId.values()].filter(({ id, isOutside }) => !isOutside || linked.has(id));
  for (const { tables } of shown) tables?.sort((a, b) => compareText(a.name, b.name));
  return { path: folder, boxes: shown.sort((a, b) => compareText(a.id, b.id)), arrows };
}
