// Blade's and Livewire's components, and the directives that a project adds.
import type { Site } from "../../../link/bind/index.ts";
import { componentNameOf } from "../../../link/bind/php/view-names.ts";
import { hierarchyOf } from "../../../link/flow/classes.ts";
import type { Call } from "../../../link/flow/file-flow.ts";
import { HOLE, textsOf } from "../../../link/flow/strings.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import { methodOf, typesOf } from "../../reading/handlers.ts";
import { calling, classIn, extendsForeign, runs } from "../../reading/php-classes.ts";
import type { Connection } from "../../wiring/types.ts";
import type { Registrations } from "./registrations.ts";
import { renders, type Views } from "./views.ts";

/** What runs when a component is put on a page. */
const ENTRIES = ["__construct", "mount", "shouldRender", "render"];
/** What Livewire calls by name. A hook may end in the name of a property or a trait. */
const HOOK =
  /^(?:(?:mount|boot|booted|hydrate|dehydrate|updating|updated|rendering|rendered)(?:[A-Z]\w*)?|render|placeholder|exception|rules|messages|validationAttributes|getListeners|queryString)$/;

/** What a tag or a directive of a view runs or renders. */
export function componentsOf(views: Views, registrations: Registrations, call: Call): Connection[] {
  const { flow, names } = views;
  const { file, name: directive, positional } = call;
  if (!directive.startsWith("_")) return [];
  const kind = directive === "_livewire" ? "livewire" : /^_(?:x|flux|component)$/.test(directive) && "x";
  if (!kind) return registrations.directive(call);
  const [first] = positional;
  const run = (type: Site) => {
    const methods = ENTRIES.flatMap((name) => methodOf(flow, type, name) ?? []);
    return [type, ...methods].map((site) => runs(flow, call, site));
  };
  const given = first ? typesOf(flow, first) : [];
  if (given.length > 0 || directive === "_component") return given.flatMap(run);
  const isDynamic = flow.literalAt(first) === "dynamic-component";
  return textsOf(flow, isDynamic ? flow.option(call, "component") : first).flatMap((name) => {
    if (directive === "_flux") return views.named(call, `flux.${name}`);
    if (name.includes(HOLE)) return views.named(call, `${kind === "x" ? "components" : kind}.${name}`);
    const registered = registrations.component(kind, name, file);
    if (registered.views.length > 0) return renders(call, registered.views);
    const types =
      registered.classes.length > 0
        ? registered.classes
        : names.componentClass(file, kind, name).flatMap((it) => classIn(flow, it) ?? []);
    return types.length > 0 ? types.flatMap(run) : renders(call, names.componentView(file, kind, name));
  });
}

/** A Livewire class calls its hooks. Without a `render` method it renders the view of its name. */
export function lifecycleOf(views: Views, file: IndexedFile): Connection[] {
  const { flow } = views;
  const type = classIn(flow, file);
  if (!type || !extendsForeign(flow, type, /^Livewire(?:\\Volt)?:Component$/)) return [];
  const source = { file, line: flow.snapshot.declarationAt(type)?.line ?? 1, owner: type.declaration };
  const members = hierarchyOf(flow, type).flatMap((it) => flow.membersOf(it));
  const hooks = members
    .map((it) => flow.snapshot.declarationAt(it)?.name ?? "")
    .filter((it) => HOOK.test(it));
  const name = hooks.includes("render") ? undefined : componentNameOf(file)?.replace(":", ".");
  return [...calling(flow, source, type, [...new Set(hooks)]), ...(name ? views.named(source, name) : [])];
}
