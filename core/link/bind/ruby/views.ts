// What a name means in a Rails view: a local of a partial, a helper, or an instance variable of its controller.

import { addTo } from "../../../base/groups.ts";
import { cached } from "../../../base/remember.ts";
import { type Expr, UNKNOWN } from "../../../extract/code.ts";
import { TERMS } from "../../../extract/terms.ts";
import { closestTo } from "../../../store/closest.ts";
import { dereference } from "../evaluate.ts";
import { inheritsFrom, ownersOf } from "../hierarchy.ts";
import type { Entity, Unit, Values, World } from "../model.ts";
import { lookUp, memberOfType } from "../type-members.ts";
import { doubted, instance, merge, NONE, named } from "../values.ts";
import { includersOf, isStatic, ofInstance } from "./members.ts";
import { onlyOneType, partialLocal } from "./partials.ts";

const VIEW = /^(.*\/|)app\/views\/(.+)\/[^/]+$/;
const HELPER = /(?:^|\/)app\/helpers\//;
/** What Rails gives every view. No method that is called on one is the workspace's. */
const BUILT_IN = new Set(
  "json xml params request response session cookies flash tag turbo_stream".split(" "),
);

const exposedByWorld = new WeakMap<World, Map<string, Entity[]>>();

const isView = ({ file }: Unit) => file.language !== "ruby" || VIEW.test(file.path);

/** The class that a file is named after. */
function classAt({ world }: Unit, path: string): Entity | undefined {
  const file = world.snapshot.fileAt(path);
  const wanted = path.slice(path.lastIndexOf("/") + 1, -".rb".length).replaceAll("_", "");
  const unit = file && world.unit(file);
  return unit?.entity(
    unit.declarations.findIndex((it) => it.kind === "class" && it.name.toLowerCase() === wanted),
  );
}

/** The ViewComponent whose template a file is. It lies beside the class, or in a folder of the class's name. */
function componentOf(unit: Unit): Entity | undefined {
  const { path } = unit.file;
  if (VIEW.test(path)) return undefined;
  const stem = path.slice(0, path.indexOf(".", unit.folder.length));
  return classAt(unit, `${stem}.rb`) ?? classAt(unit, `${unit.folder}.rb`);
}

function controllerOf(unit: Unit): Entity | undefined {
  const [, root, folder] = VIEW.exec(unit.file.path) ?? [];
  if (folder === undefined) return undefined;
  return (
    classAt(unit, `${root}app/controllers/${folder}_controller.rb`) ??
    classAt(unit, `${root}app/mailers/${folder}.rb`) ??
    classAt(unit, `${root}app/controllers/application_controller.rb`)
  );
}

/** A bare name in a view or a helper, which Rails mixes into one object. */
export function viewName(unit: Unit, name: string): Values {
  if (/^[\p{Lu}%]/u.test(name)) {
    const component = isView(unit) ? componentOf(unit) : undefined;
    return component ? lookUp(component, name, false) : NONE;
  }
  if (!isView(unit)) return HELPER.test(unit.file.path) ? helperNamed(unit, name) : NONE;
  const component = componentOf(unit);
  const own = component ? ofInstance(memberOfType(instance(component), name)) : partialLocal(unit, name);
  if (own.length > 0) return own;
  // Other templates, such as those of generators, have no helpers for sure.
  const helpers = doubted(helperNamed(unit, name), VIEW.test(unit.file.path) ? undefined : "name-only");
  if (helpers.length > 0 || BUILT_IN.has(name)) return helpers;
  // It may be a local that was passed in a way that is not seen, and so hold anything.
  return [{ kind: "external", module: "", path: [name], knownSteps: 2 }];
}

/** `@bill` in a view, and `helpers.total` anywhere. */
export function viewMember(unit: Unit, of: Expr, name: string): Values {
  if (of === UNKNOWN) {
    const owner = name.startsWith("@") && isView(unit) && (componentOf(unit) ?? controllerOf(unit));
    return owner ? onlyOneType(dereference(lookUp(owner, name, false))) : NONE;
  }
  const call = unit.at(of);
  const callee = call.kind === "call" ? unit.at(call.of) : undefined;
  const isProxy = callee && "name" in callee && (callee.name === "helpers" || callee.name === "view_context");
  return isProxy ? helperNamed(unit, name) : NONE;
}

function helperNamed(unit: Unit, name: string): Values {
  const { world, family, file } = unit;
  const exposed = exposedMethods(unit, name);
  if (exposed.some(({ doubt }) => doubt !== "name-only")) return exposed;
  const isHelper = (module: Entity) => module.kind === "module" && HELPER.test(module.unit.file.path);
  const isMixedIn = (owner: Entity) =>
    isHelper(owner) || (owner.kind === "module" && includersOf(owner).some(isHelper));
  const methods = world
    .methodsNamed(name, family)
    .filter((method) => method.unit.file.repo === file.repo && !isStatic(method))
    .filter((method) => (!method.unit.isTest || unit.isTest) && ownersOf(method).some(isMixedIn));
  const nearest = closestTo(
    file,
    methods.map((method) => ({ file: method.unit.file, method })),
  );
  return nearest.length === 0 ? exposed : doubtedIfSeveral(nearest.map(({ method }) => named(method)));
}

const doubtedIfSeveral = (values: Values) =>
  doubted(values, values.length > 1 ? "several-targets" : undefined);

/** The methods that controllers give their views with `helper_method`. */
function exposedMethods(unit: Unit, name: string): Values {
  const exposers = cached(exposedByWorld, unit.world, () => findExposers(unit.world)).get(name) ?? NONE;
  const owners = exposers.filter(({ unit: other }) => other.file.repo === unit.file.repo && !other.isTest);
  if (owners.length === 0) return NONE;
  const controller = controllerOf(unit);
  if (controller && owners.some((owner) => inheritsFrom(controller, owner)))
    return ofInstance(memberOfType(instance(controller), name));
  // A view that belongs to another controller may be shared, or may mean a local.
  const isEverywhere = (owner: Entity) =>
    [owner, ...(owner.kind === "module" ? includersOf(owner) : [])].some(
      (type) => type.name === "ApplicationController",
    );
  const found = merge(owners, (owner) => ofInstance(memberOfType(instance(owner), name)));
  return owners.some(isEverywhere) ? doubtedIfSeveral(found) : doubted(found, "name-only");
}

function findExposers(world: World): Map<string, Entity[]> {
  const exposers = new Map<string, Entity[]>();
  for (const unit of world.filesWith(TERMS.mention("helper_method")).map((file) => world.unit(file))) {
    for (const { target, owner } of unit.code.references) {
      const [call, type] = [unit.at(target), unit.entity(owner)];
      const callee = call.kind === "call" ? unit.at(call.of) : undefined;
      if (call.kind !== "call" || callee?.kind !== "free" || callee.name !== "helper_method") continue;
      const container = type?.isContainer ? type : type?.parent;
      for (const symbol of call.items.map((item) => unit.at(item)))
        if (container && symbol.kind === "string") addTo(exposers, symbol.name, container);
    }
  }
  return exposers;
}
