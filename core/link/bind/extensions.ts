import { groupBy } from "../../base/groups.ts";
import { cached } from "../../base/remember.ts";
import type { Extension } from "../../extract/code.ts";
import { TERMS } from "../../extract/terms.ts";
import type { Entity } from "./entity.ts";
import { typesNamed } from "./instances.ts";
import { firstPartOf } from "./parts.ts";
import type { Unit } from "./unit.ts";
import { NONE } from "./values.ts";

export interface Addition {
  type: Entity;
  unit: Unit;
  extension: Extension;
}

const additionsByType = new WeakMap<readonly Addition[], Map<Entity, Addition[]>>();

/** What is added to a type from outside its declaration. */
export function extensionsOf(type: Entity): readonly Addition[] {
  const { world, dialect, folder, file, code } = type.unit;
  if (dialect.extensions === "file" && code.extensions.length === 0) return NONE;
  const scope = { file: file.path, folder, workspace: "" }[dialect.extensions];
  // A generated client has thousands of types called `Builder`, so their extensions are bound once for all.
  const additions = world.memo.keyed(world.additionCells, `${dialect.family} ${type.name} ${scope}`, () =>
    additionsToNamesakes(type),
  );
  if (additions.length === 0) return NONE;
  const byType = cached(additionsByType, additions, () => groupBy(additions, (addition) => addition.type));
  return byType.get(firstPartOf(type)) ?? NONE;
}

function additionsToNamesakes({ name, unit: home }: Entity): Addition[] {
  const { world, dialect, folder } = home;
  const files = dialect.extensions === "file" ? [home.file] : world.filesWith(TERMS.type(name));
  return files
    .map((file) => world.unit(file))
    .filter((unit) => unit.dialect.family === dialect.family)
    .filter((unit) => dialect.extensions !== "folder" || unit.folder === folder)
    .flatMap((unit) =>
      unit.extensionsNamed(name).flatMap((extension) => {
        const types = new Set(typesNamed(unit, extension.type).map(firstPartOf));
        return Array.from(types, (type) => ({ type, unit, extension }));
      }),
    );
}
