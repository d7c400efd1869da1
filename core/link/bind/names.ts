import { hasTrait } from "../../base/languages.ts";
import { isRazor } from "../resolvers/razor.ts";
import { exportedBy, exportedByPackage, importedModule, modulesOf, throughStars } from "./exports.ts";
import { ancestorsOf, ownersOf } from "./hierarchy.ts";
import { autoImported } from "./javascript/auto-imports.ts";
import type { Entity, Unit, Values } from "./model.ts";
import { doubtedIfConflicting } from "./partial-types.ts";
import { importUnitsOf, razorMember } from "./razor.ts";
import {
  addedToForeign,
  isStatic,
  memberOfSubtypes,
  ofInstance,
  preferring,
  withBothSides,
} from "./ruby/members.ts";
import { viewName } from "./ruby/views.ts";
import { inSharedShell } from "./shell.ts";
import { starsOffering } from "./stars.ts";
import { memberOfType } from "./type-members.ts";
import { doubted, instance, merge, NONE } from "./values.ts";

/** A name that nothing in its file binds. Failing all else, it is one of the language's own. */
export function freeName(unit: Unit, name: string, owner: number, isType = false): Values {
  const members = unit.dialect.implicitSelf ? enclosingMember(unit, name, owner, isType) : NONE;
  if (members.length > 0) return members;
  const ofTemplate = isRazor(unit.file) ? razorMember(unit, name, isType) : NONE;
  if (ofTemplate.length > 0) return ofTemplate;
  const mixedIn = unit.family === "ruby" ? mixedInName(unit, name, owner) : NONE;
  if (mixedIn.length > 0) return mixedIn;
  const found = sharedName(unit, name);
  const [only] = found;
  const isUnbound = unit.dialect.inheritsFields && only?.kind === "external" && only.module === "";
  return isUnbound && /^[a-z]/.test(name) && hasGenericOutsideBase(unit, owner)
    ? [{ ...only, knownSteps: 1 }]
    : found;
}

/** What a name means anywhere in a file that does not declare it. */
export function sharedName(unit: Unit, name: string): Values {
  return unit.world.memo.keyed(unit.nameCells, name, () => {
    const nearest = unit.dialect.autoloads ? [inOpened, autoloaded] : [inPackage, inOpened];
    for (const lookUp of [...nearest, packageNamed, moduleNamed, autoImported, inIncluder]) {
      const found = lookUp(unit, name);
      if (found.length > 0) return found;
    }
    return [{ kind: "external", module: "", path: [name] }];
  });
}

/** Such a base may give the code around `owner` a value of one of the workspace's types. */
function hasGenericOutsideBase(unit: Unit, owner: number): boolean {
  let type = unit.entity(owner);
  while (type && !type.isContainer) type = type.parent;
  return (
    !!type && ancestorsOf(type).some((base) => base.kind === "external" && base.knownSteps !== undefined)
  );
}

/** A Ruby module's code runs in the object that it is mixed into: a view, or an instance of a class that includes it. */
function mixedInName(unit: Unit, name: string, owner: number): Values {
  const inView = unit.world.memo.keyed(unit.nameCells, `view ${name}`, () => viewName(unit, name));
  const method = unit.entity(owner);
  if (inView.length > 0) return inView;
  const module = method?.kind === "method" && !isStatic(method) ? method.parent : undefined;
  const ofIncluders = module?.kind === "module" ? ofInstance(memberOfSubtypes(module, name)) : NONE;
  return ofIncluders.length > 0 ? ofIncluders : addedToForeign(unit, name);
}

/** A member of the types around declaration `owner`, the innermost first. */
export function enclosingMember(unit: Unit, name: string, owner: number, isType = false): Values {
  const user = unit.entity(owner);
  const isOnInstance =
    unit.family === "ruby" && user?.kind === "method" && user.parent?.kind === "class" && !isStatic(user);
  for (let entity = user; entity; entity = entity.parent) {
    const isAdded = unit.extensionOf(entity.index) && !unit.dialect.extensionsAreStatic;
    const extended = isAdded ? ownersOf(entity) : NONE;
    const types = entity.isContainer ? [entity, ...extended] : extended;
    const find = (type: Entity) => memberOfType({ ...instance(type), isSelf: true }, name);
    const found = merge(types, (type) =>
      unit.family === "ruby"
        ? preferring(!user?.isFunction || isStatic(user), withBothSides(type, name, find))
        : find(type),
    );
    // A constructor may have the name of its type, which is what a bare name means.
    const meant = found.filter((value) => {
      if (value.kind !== "named") return true;
      const { declaration, isContainer, kind } = value.entity;
      const isConstructor = kind === "method" && declaration.container?.split(".").at(-1) === name;
      return isContainer || !(isConstructor || (isType && !unit.dialect.autoloads));
    });
    const fitting = isOnInstance ? ofInstance(meant) : meant;
    if (fitting.length > 0) return fitting;
  }
  return NONE;
}

function inPackage(unit: Unit, name: string): Values {
  if (hasTrait(unit.file.language, "needsImports")) return NONE;
  return doubtedIfConflicting(exportedByPackage(unit, name));
}

/** An autoloader finds constants. A function is there only if some other file happened to load it. */
function autoloaded(unit: Unit, name: string): Values {
  const found = inPackage(unit, name);
  if (!/^\p{Lu}/u.test(name)) return doubted(found, "name-only");
  const files = new Set(found.flatMap((value) => (value.kind === "named" ? value.entity.unit : [])));
  return files.size > 1 && !unit.dialect.reopensTypes ? doubted(found, "several-targets") : found;
}

/** A header that defines the methods of a class which it never includes relies on the files that include it. */
function inIncluder(unit: Unit, name: string): Values {
  const { world, file, dialect, outward } = unit;
  if (unit.family === "shell") return inSharedShell(unit, name);
  if (!dialect.includesText || !outward.extensions.some((extension) => extension.name === name)) return NONE;
  const includers = Array.from(world.imports.importersOf(file.id), (id) => world.snapshot.file(id));
  return doubtedIfConflicting(exportedBy(world, includers, name));
}

function moduleNamed(unit: Unit, name: string): Values {
  return modulesOf(unit.world.modules.moduleNamed(unit.file, name), unit, NONE);
}

function inOpened(unit: Unit, name: string): Values {
  const { world, dialect, file } = unit;
  const library = dialect.hasLibraries ? world.modules.packageOf(file).map((it) => world.unit(it)) : NONE;
  const stars = [...new Set([unit, ...library, ...importUnitsOf(unit)])].flatMap((it) =>
    starsOffering(it, it.outward.opened, name),
  );
  return throughStars(unit, stars, name);
}

function packageNamed(unit: Unit, name: string): Values {
  if (!unit.dialect.packagesNameThemselves) return NONE;
  const { modules } = unit.world;
  const index = unit.world.modules.factsOf(unit.file).imports.findIndex((_, at) => {
    const file = modules.resolutionOf(unit.file, at).modules[0]?.files[0];
    return file !== undefined && modules.factsOf(file).namespaces.includes(name);
  });
  return index < 0 ? NONE : importedModule(unit, index);
}
