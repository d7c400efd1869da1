// A Razor file is a class that no code spells out. Its members are those of the file, of the `_Imports` files above it
// and of its code-behind class. Without such a class, the file's module stands for it.

import { cached } from "../../base/remember.ts";
import { MODIFIERS, OWN_TEMPLATE } from "../../extract/code.ts";
import { TERMS } from "../../extract/terms.ts";
import { fileModule } from "../resolver.ts";
import { classNameOf, importFilesOf, isRazor, markupPathOf } from "../resolvers/razor.ts";
import { evaluate } from "./evaluate.ts";
import type { BoundExtension, Entity, Unit, Value, Values } from "./model.ts";
import { instance, merge, NONE, named } from "./values.ts";

/** The types of what every view has, which a project's extension methods may extend. */
const VIEW_PROPERTIES = new Map([
  ["Html", "IHtmlHelper"],
  ["Url", "IUrlHelper"],
  ["User", "ClaimsPrincipal"],
  ["Context", "HttpContext"],
  ["ViewContext", "ViewContext"],
  ["ViewData", "ViewDataDictionary"],
  ["TempData", "ITempDataDictionary"],
]);

const imported = new WeakMap<Unit, Unit[]>();
const added = new WeakMap<Entity, readonly BoundExtension[]>();

/** The `_Imports` files that apply to a Razor file, nearest first. */
export function importUnitsOf(unit: Unit): readonly Unit[] {
  if (!isRazor(unit.file)) return NONE;
  const { world, file } = unit;
  return cached(imported, unit, () => importFilesOf(world.snapshot, file).map((it) => world.unit(it)));
}

/** The Razor file that a value is an instance of, if it has no class. */
export function razorUnitOf(value: Value): Unit | undefined {
  const [file] = value.kind === "module" ? value.module.files : [];
  const isIt = value.kind === "module" && file && isRazor(file) && value.module.id === file.path;
  return isIt ? value.from.world.unit(file) : undefined;
}

function codeBehindOf({ world, file }: Unit): Entity | undefined {
  if (file.language !== "razor") return undefined;
  const name = classNameOf(file);
  return world
    .filesWith(TERMS.type(name))
    .filter((other) => markupPathOf(other, name) === file.path)
    .flatMap((behind) => world.unit(behind).entitiesNamed(name))
    .find(isPartial);
}

const isPartial = ({ kind, definition }: Entity) =>
  kind === "class" && (definition.modifiers & MODIFIERS.partial) !== 0;

const partsOf = (unit: Unit) =>
  [unit, ...importUnitsOf(unit)].flatMap((part) =>
    part.extensionsNamed("").map((extension) => ({ unit: part, extension })),
  );

/** The `extensions` of a type, with its markup's if it is a component's code-behind class. */
export function withMarkup(type: Entity, extensions: readonly BoundExtension[]): readonly BoundExtension[] {
  const { world, file } = type.unit;
  const markup = isPartial(type) ? world.snapshot.fileAt(markupPathOf(file, type.name)) : undefined;
  if (markup?.language !== "razor") return extensions;
  return cached(added, type, () => [
    ...extensions,
    ...partsOf(world.unit(markup)).map((it) => ({ ...it, type })),
  ]);
}

/** A member of the class that a Razor file is. */
export function razorMember(unit: Unit, name: string, isType = false): Values {
  const { world, file } = unit;
  const behind = codeBehindOf(unit);
  const self: Values = behind ? [{ ...instance(behind), isSelf: true }] : NONE;
  if (name === OWN_TEMPLATE)
    return behind ? self : [{ kind: "module", module: fileModule(file), from: unit, via: NONE }];
  const fits = (entity: Entity) => !isType || entity.isContainer;
  if (!behind)
    for (const part of [unit, ...importUnitsOf(unit)]) {
      const own = part
        .entitiesNamed(name)
        .filter((it) => part.extensionOf(it.index)?.name === "" && fits(it));
      if (own.length > 0) return own.map(named);
    }
  // A base is named by a type, so looking for one among the inherited members would go round in a circle.
  if (isType) {
    const nested = [...(behind?.children ?? []), ...unit.entitiesNamed(name)];
    return nested.filter((it) => it.name === name && it.isContainer).map(named);
  }
  const owners = behind
    ? self
    : merge(partsOf(unit), (part) => merge(part.extension.bases, (base) => evaluate(part.unit, base)));
  const found = world.evaluator.memberOf(unit, owners, name).filter(({ kind }) => kind === "named");
  const type = found.length === 0 && file.language === "cshtml" && VIEW_PROPERTIES.get(name);
  return type ? [{ kind: "external", module: "", path: [type, "()"] }] : found;
}
