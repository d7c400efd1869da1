import { folderOf } from "../../base/folders.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import { appLabel } from "./default-names.ts";
import type { Model } from "./types.ts";

const squeezed = (name: string) => name.toLowerCase().replaceAll("_", "");

/**
 * Of the models with one class name, the one that is meant. `qualifiers` are the modules or the Django app that were
 * written before the name, in lower case and without underscores.
 */
export function nearestModel(
  snapshot: Snapshot,
  models: readonly Model[],
  qualifiers: readonly string[],
  from: { file: IndexedFile; declaration?: number },
): Model | undefined {
  const qualifier = qualifiers.at(-1);
  const containerOf = (model: Model) => snapshot.declarationAt(model)?.container ?? "";
  const user = snapshot.declarations(from.file)[from.declaration ?? -1];
  const around = `${user?.container ? `${user.container}.` : ""}${user?.name}.`;
  const isQualified = (model: Model) =>
    qualifier !== undefined &&
    [containerOf(model).split(".").at(-1) ?? "", appLabel(snapshot, model.file)]
      .map(squeezed)
      .includes(qualifier);
  // Django's `auth.Group` is not the project's own `Group`.
  let left = models.filter(
    (it) =>
      it.file.repo === from.file.repo && (!qualifier || it.file.language !== "python" || isQualified(it)),
  );
  const preferences = [
    isQualified,
    (it: Model) => around.startsWith(`${containerOf(it)}.`),
    (it: Model) => containerOf(it) === "",
    (it: Model) => it.file === from.file,
    (it: Model) => folderOf(it.file.path) === folderOf(from.file.path),
    (it: Model) => !/migrat/i.test(it.file.path),
  ];
  for (const isPreferred of preferences) if (left.some(isPreferred)) left = left.filter(isPreferred);
  return left.every(({ name }) => name === left[0]?.name) ? left[0] : undefined;
}
