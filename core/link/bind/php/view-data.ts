// The variables of a Blade view hold what those who render it pass.
import { addTo } from "../../../base/groups.ts";
import { familyOf } from "../../../base/languages.ts";
import { cached } from "../../../base/remember.ts";
import { wordsOf } from "../../../base/terms.ts";
import { type Expr, TOP_LEVEL, UNKNOWN } from "../../../extract/code.ts";
import { TERMS } from "../../../extract/terms.ts";
import type { Snapshot } from "../../../store/snapshot.ts";
import { filesWithAny, linesWithAll } from "../../../store/term-lookups.ts";
import { elementOf } from "../collections.ts";
import { dereference, evaluate } from "../evaluate.ts";
import { ancestorsOf } from "../hierarchy.ts";
import type { Entity, Unit, Value, Values } from "../model.ts";
import { entriesOf } from "../objects.ts";
import { memberOfType } from "../type-members.ts";
import { doubted, instance, merge, NONE } from "../values.ts";
import { studly, viewNameOf, viewNamesOf } from "./view-names.ts";

const MAX_RENDERERS = 32;
const MAX_CHAIN = 16;
/** Calls that take the name of a view, and its data after it. */
const RENDERS =
  /^(?:view|make|markdown|Content|loadView|render\w*|_(?:x|each|component|extends|include\w*))$/i;
const RENDER_STARTS = "view View make markdown Markdown content Content loadView render Render _".split(" ");
/** The view sees the variables of the template that names it. */
const SHARES_SCOPE = /^_(?:extends|include(?!Isolated))/;
/** Classes whose properties are their view's variables. */
const OWNS_VIEW = /^(?:Component|Mailable|Page|Widget)$/;

/** Stands beside the known types for a renderer whose value is not known, so that methods are still matched by name. */
export const UNSEEN: Value = { kind: "external", module: "(view)", path: [], knownSteps: 0 };

/** A call with a literal that may name a view. */
interface Rendering {
  unit: Unit;
  name: string;
  written: string;
  expr: Expr;
  /** The arguments, from the literal on. */
  items: readonly Expr[];
  owner: number;
}

interface Calls {
  /** By the last part of the name. */
  renderings: Map<string, Rendering[]>;
  /** By receiver. */
  chained: Map<Expr, { name: string; expr: Expr; items: readonly Expr[] }>;
}

const callIndexes = new WeakMap<Unit, Calls>();
const renderers = new WeakMap<Unit, Rendering[]>();
const lastPart = (name: string) => name.split(/[./:]/).at(-1) ?? "";

/** `name` is without its `$`. */
export function viewVariable(view: Unit, name: string): Values {
  if (view.file.language !== "blade") return NONE;
  return view.world.memo.keyed(view.nameCells, `$${name}`, () => {
    const renderings = cached(renderers, view, () => renderingsOf(view));
    const given = [
      ...conventionalOwners(view).flatMap((owner) => ofOwner(owner, name)),
      ...renderings.slice(0, MAX_RENDERERS).flatMap((rendering) => passedBy(rendering, view, name)),
    ];
    const isTyped = ({ kind }: Value) => kind === "instance" || kind === "collection" || kind === "list";
    const isKnown = (values: Values) =>
      values.some((it) => isTyped(it) || it.kind === "string" || it.kind === "builtin") &&
      !values.some(isUnseen);
    const all = merge(given, (values) => values.filter(isTyped));
    // A view that takes several classes usually asks which it has before it uses one.
    const classes = new Set(all.flatMap((it) => (it.kind === "instance" ? it.entity : [])));
    const typed = doubted(all, classes.size > 1 && name !== "this" ? "several-targets" : undefined);
    const isWhole = renderings.length <= MAX_RENDERERS && given.every(isKnown);
    return isWhole || typed.length === 0 ? typed : [UNSEEN, ...typed];
  });
}

export const isUnseen = (value: Value) => value.kind === "external" && value.module === "(view)";

/** The values of each place at which a call gives the variable. */
function passedBy({ unit, name: callee, expr, items, owner }: Rendering, view: Unit, name: string): Values[] {
  if (callee === "_each")
    return textAt(unit, items[2]) === name ? [elementOf(evaluate(unit, items[1] ?? UNKNOWN))] : [];
  const given = items.slice(1).flatMap((item) => entriesNamed(unit, item, name));
  const { chained } = callsOf(unit);
  let link = chained.get(expr);
  for (let count = 0; link && count < MAX_CHAIN; link = chained.get(link.expr), count++) {
    const [first = UNKNOWN, second = UNKNOWN] = link.items;
    if (link.name === `with${studly(name)}`) given.push(evaluate(unit, first));
    if (link.name !== "with") continue;
    if (textAt(unit, first) === name) given.push(evaluate(unit, second));
    else given.push(...entriesNamed(unit, first, name));
  }
  if (given.length > 0) return given;
  // In a component that a Livewire view holds, `$this` is still the Livewire class.
  if (name === "this" && unit.file.language === "blade")
    return unit === view ? [] : [viewVariable(unit, name)];
  if (!SHARES_SCOPE.test(callee)) return ofOwner(unit.entity(owner)?.parent, name);
  const locals = unit.outward.parts.get(expr)?.flatMap((it) => entriesNamed(unit, it, name)) ?? [];
  return locals.length > 0 || unit === view ? locals : [viewVariable(unit, name)];
}

/** What an array, a merge of arrays or a named argument holds under a key. */
function entriesNamed(unit: Unit, expr: Expr, name: string): Values[] {
  const data = unit.at(expr);
  if (data.kind === "entry" && data.name === name) return [evaluate(unit, data.of)];
  if (data.kind === "entry" && data.name !== "with" && data.name !== "data") return [];
  const merged = data.kind === "call" && textAt(unit, data.of) === "array_merge" ? data.items : [expr];
  return merged
    .flatMap((it) => evaluate(unit, it))
    .flatMap((object) =>
      object.kind === "object"
        ? entriesOf(object).flatMap((entry) => (entry.name === name ? [evaluate(object.unit, entry.of)] : []))
        : [],
    );
}

function ofOwner(owner: Entity | undefined, name: string): Values[] {
  const ownsView = (base: Value) => base.kind === "external" && OWNS_VIEW.test(base.path.at(-2) ?? "");
  if (!owner?.isContainer || !ancestorsOf(owner).some(ownsView)) return [];
  if (name === "this") return [[instance(owner)]];
  const fields = memberOfType(instance(owner), name).filter(
    (it) => it.kind !== "named" || !it.entity.isFunction,
  );
  return fields.length > 0 ? [dereference(fields)] : [];
}

/** The Livewire class that the view declares, or that has the view's name. */
function conventionalOwners(view: Unit): Entity[] {
  const { file, world } = view;
  const [, name] = /^livewire\.(.*)/.exec(viewNameOf(file)) ?? [];
  const files = name ? viewNamesOf(world.snapshot).componentClass(file, "livewire", name) : [];
  return [view, ...files.map((it) => world.unit(it))].flatMap((unit) => {
    const type = unit.entity(unit.declarations.findIndex(({ kind }) => kind === "class"));
    return type && (unit === view || unit.entitiesNamed("render").length === 0) ? type : [];
  });
}

/** Only the files that have the words of the view's name on one line are read. */
function renderingsOf({ file, world }: Unit): Rendering[] {
  const { snapshot } = world;
  const names = viewNamesOf(snapshot);
  const name = viewNameOf(file);
  const spelt = name.replace(/^vendor\.|^components\./, "");
  const short = name.startsWith("components.") ? spelt.replace(/\.index$/, "") : spelt;
  const postings = wordsOf(short).map(({ whole, parts }) =>
    snapshot.text.postings(whole || (parts[0] ?? "")),
  );
  const rendering = snapshot.memo(filesThatMayRender);
  const users = linesWithAll(postings, (id) => rendering.has(id));
  return Array.from(users, ([id]) => world.unit(snapshot.file(id)))
    .filter(({ isTest }) => !isTest)
    .sort((a, b) => a.file.id - b.file.id)
    .flatMap((user) =>
      [...new Set([name, short].map(lastPart))].flatMap((it) => callsOf(user).renderings.get(it) ?? []),
    )
    .filter(({ unit: { file: from }, name: callee, written }) => {
      if (callee !== "_x") return names.view(from, written).includes(file);
      return (
        names.componentClass(from, "x", written).length === 0 &&
        names.componentView(from, "x", written).includes(file)
      );
    });
}

/** Those that mention one of `RENDERS`. Translations have the words of many views, and call nothing. */
function filesThatMayRender(snapshot: Snapshot): Set<number> {
  const terms = RENDER_STARTS.flatMap((start) => snapshot.structure.termsStartingWith(TERMS.mention(start)));
  const wanted = terms.filter((term) => RENDERS.test(term.slice(TERMS.mention("").length)));
  const files = filesWithAny(snapshot, "structure", wanted);
  return new Set(files.flatMap(({ id, language }) => (familyOf(language) === "php" ? id : [])));
}

function textAt(unit: Unit, expr: Expr = UNKNOWN): string | undefined {
  const expression = unit.at(expr);
  return "name" in expression && expression.kind !== "entry" ? expression.name : undefined;
}

function callsOf(unit: Unit): Calls {
  return cached(callIndexes, unit, () => {
    const calls: Calls = { renderings: new Map(), chained: new Map() };
    for (const { relation, target: expr, owner = TOP_LEVEL } of unit.code.references) {
      const call = unit.at(expr);
      if (relation !== "calls" || (call.kind !== "call" && call.kind !== "new")) continue;
      const [callee, name = ""] = [unit.at(call.of), textAt(unit, call.of)];
      if (callee.kind === "member") calls.chained.set(callee.of, { name, expr, items: call.items });
      for (const [at, item] of RENDERS.test(name) ? call.items.slice(0, 3).entries() : []) {
        const argument = unit.at(item);
        const literal = argument.kind === "entry" && name !== "_x" ? unit.at(argument.of) : argument;
        if (literal.kind !== "string") continue;
        const rendering = { unit, name, written: literal.name, expr, items: call.items.slice(at), owner };
        addTo(calls.renderings, lastPart(literal.name), rendering);
      }
    }
    return calls;
  });
}
