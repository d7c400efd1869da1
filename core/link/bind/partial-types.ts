import { groupBy } from "../../base/groups.ts";
import { cached } from "../../base/remember.ts";
import { qualifiedName } from "../../extract/facts.ts";
import { TERMS } from "../../extract/terms.ts";
import type { Entity, Values, World } from "./model.ts";
import { doubted } from "./values.ts";

const partsByType = new WeakMap<Entity, readonly Entity[]>();
const partsByName = new WeakMap<World, Map<string, Map<Entity, Entity[]>>>();

/** Every declaration of a type, in path order: C#'s partial classes and Ruby's reopened ones have several. */
export function partsOf(type: Entity): readonly Entity[] {
  const { world, dialect, file } = type.unit;
  if (!dialect.reopensTypes || !type.isContainer) return [type];
  return cached(partsByType, type, () => {
    const byName = cached(partsByName, world, () => new Map<string, Map<Entity, Entity[]>>());
    const partsOfEach = cached(byName, `${file.language} ${type.name}`, () => {
      const namesakes = world
        .filesWith(TERMS.type(type.name))
        .filter(({ language }) => language === file.language)
        .flatMap((other) => world.unit(other).entitiesNamed(type.name));
      const types = [...groupBy(namesakes, identityOf).values()];
      return new Map(types.flatMap((parts) => parts.map((part) => [part, parts])));
    });
    return partsOfEach.get(type) ?? [type];
  });
}

/** The part that stands for a whole type, and keeps what is worked out for it. */
export function firstPartOf(type: Entity): Entity {
  return type.unit.dialect.reopensTypes ? (partsOf(type)[0] ?? type) : type;
}

function identityOf({ unit, kind, declaration, definition }: Entity): string {
  const scope = unit.world.modules.typeScopeOf(unit.file);
  return [scope, kind, qualifiedName(declaration), definition.typeParameters.length].join("\n");
}

export function arePartsOfOneType(values: Values): boolean {
  const types = new Set(values.map((value) => value.kind === "named" && firstPartOf(value.entity)));
  return types.size === 1 && !types.has(false);
}

/** Two files of a package may declare different types of one name, of which only one is built. */
export function doubtedIfConflicting(values: Values): Values {
  const types = values.flatMap((value) =>
    value.kind === "named" && value.entity.isContainer ? value.entity : [],
  );
  const [first] = types;
  if (first?.unit.dialect.extensions !== "workspace") return values;
  const conflicts = (type: Entity) => type.unit !== first.unit && firstPartOf(type) !== firstPartOf(first);
  return types.some(conflicts) ? doubted(values, "several-targets") : values;
}
