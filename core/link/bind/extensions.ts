import { groupBy } from "../../base/groups.ts";
import { cached } from "../../base/remember.ts";
import { TERMS } from "../../extract/terms.ts";
import { typesNamed } from "./evaluate.ts";
import type { BoundExtension, Entity } from "./model.ts";
import { firstPartOf } from "./partial-types.ts";
import { withMarkup } from "./razor.ts";
import { NONE } from "./values.ts";

const extensionsByType = new WeakMap<readonly BoundExtension[], Map<Entity, BoundExtension[]>>();

/** What is added to a type from outside its declaration. */
export function extensionsOf(type: Entity): readonly BoundExtension[] {
  return withMarkup(type, namedExtensionsOf(type));
}

function namedExtensionsOf(type: Entity): readonly BoundExtension[] {
  const { world, dialect, family, folder, file, outward } = type.unit;
  if (dialect.extensions === "file" && outward.extensions.length === 0) return NONE;
  const scope = { file: file.path, folder, workspace: "" }[dialect.extensions];
  // A generated client has thousands of types called `Builder`, so their extensions are bound once for all.
  const extensions = world.memo.keyed(world.extensionCells, `${family} ${type.name} ${scope}`, () =>
    extensionsOfNamesakes(type),
  );
  if (extensions.length === 0) return NONE;
  const byType = cached(extensionsByType, extensions, () =>
    groupBy(extensions, (extension) => extension.type),
  );
  return byType.get(firstPartOf(type)) ?? NONE;
}

function extensionsOfNamesakes({ name, unit: own }: Entity): BoundExtension[] {
  const { world, dialect, folder } = own;
  const files = dialect.extensions === "file" ? [own.file] : world.filesWith(TERMS.type(name));
  return files
    .map((file) => world.unit(file))
    .filter((unit) => unit.family === own.family)
    .filter((unit) => dialect.extensions !== "folder" || unit.folder === folder)
    .flatMap((unit) =>
      unit.extensionsNamed(name).flatMap((extension) => {
        const types = new Set(typesNamed(unit, extension.type).map(firstPartOf));
        return Array.from(types, (type) => ({ type, unit, extension }));
      }),
    );
}
