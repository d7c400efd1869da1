// The names that frameworks give a class's table, where that takes more than the class's own name.

import { folderOf, nameOf } from "../../base/folders.ts";
import { cached } from "../../base/remember.ts";
import { TERMS } from "../../extract/terms.ts";
import { LocalFlow } from "../../link/flow/local-flow.ts";
import { textOf } from "../../link/flow/strings.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import { filesWithAny } from "../../store/term-lookups.ts";
import { pluralSnakeCase, sequelizeTable, singular, snakeCase } from "../naming.ts";
import type { ClassPlace, OptionReader } from "./types.ts";

export const localFlow = (snapshot: Snapshot) => new LocalFlow((file) => snapshot.code(file));

/** A Django app is the folder that holds `models.py` or `models/`. Its `AppConfig` may give it another label. */
export function appLabel(snapshot: Snapshot, { path }: IndexedFile): string {
  const models = path.lastIndexOf("/models/");
  const folder = models < 0 ? folderOf(path) : path.slice(0, models);
  const file = snapshot.fileAt(folder === "." || folder === "" ? "apps.py" : `${folder}/apps.py`);
  const flow = snapshot.memo(localFlow);
  const declaration = file ? snapshot.declarations(file).findIndex(({ name }) => name === "label") : -1;
  return (file && declaration >= 0 && textOf(flow, flow.valueOf({ file, declaration }))) || nameOf(folder);
}

export function djangoTable(name: string, { snapshot, file }: ClassPlace, options: OptionReader): string {
  return `${options("Meta.app_label") ?? appLabel(snapshot, file)}_${name}`.toLowerCase();
}

/** By the last name of each module, the prefix that it or an isolated engine gives the tables of its models. */
function prefixesOf(snapshot: Snapshot): Map<string, string> {
  const flow = snapshot.memo(localFlow);
  const found = new Map<string, string>();
  for (const file of filesWithAny(snapshot, "structure", [TERMS.mention("isolate_namespace")]))
    for (const { positional } of flow.code(file).callsNamed("isolate_namespace"))
      for (const name of positional.map((it) => flow.nameAt(it))) found.set(name, `${snakeCase(name)}_`);
  for (const file of filesWithAny(snapshot, "text", ["table_name_prefix"])) {
    for (const [declaration, { name, container = "" }] of snapshot.declarations(file).entries()) {
      const method = name === "table_name_prefix" && flow.functionAt(flow.valueOf({ file, declaration }));
      const prefix = method ? textOf(flow, { file, expr: method.returns }) : undefined;
      if (prefix !== undefined) found.set(container.split(".").at(-1) ?? "", prefix);
    }
  }
  return found;
}

const recordsByName = () => new Map<string, boolean>();

function isRecord(snapshot: Snapshot, name: string): boolean {
  const flow = snapshot.memo(localFlow);
  const isBase = (base: string) => /^(?:Application\w*Record|Base)$/.test(base);
  return cached(snapshot.memo(recordsByName), name, () =>
    filesWithAny(snapshot, "structure", [TERMS.type(name)]).some((file) =>
      snapshot
        .declarations(file)
        .some(
          (it, declaration) =>
            it.name === name &&
            flow.writtenBasesOf({ file, declaration }).some((base) => isBase(flow.nameAt(base))),
        ),
    ),
  );
}

/** A model inside another starts with that one's name, and the nearest module that has a prefix puts it first. */
export function railsTable(name: string, { snapshot, container }: ClassPlace): string {
  const around = container?.split(".").reverse() ?? [];
  const prefix = around.map((it) => snapshot.memo(prefixesOf).get(it)).find((it) => it !== undefined) ?? "";
  const [parent] = around;
  const outer = parent && isRecord(snapshot, parent) ? `${singular(pluralSnakeCase(parent))}_` : "";
  return prefix + outer + pluralSnakeCase(name);
}

/** `option` reads the options of `define`, `init` or `@Table`. */
export function sequelizeName(modelName: string | undefined, option: OptionReader): string | undefined {
  const name = option("modelName") ?? modelName;
  if (option("tableName") || !name || option("freezeTableName")) return option("tableName") ?? name;
  return option("underscored") ? snakeCase(sequelizeTable(name)) : sequelizeTable(name);
}
