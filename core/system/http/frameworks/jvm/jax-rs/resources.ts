import { TOP_LEVEL } from "../../../../../extract/code.ts";
import type { Origin, Site } from "../../../../../link/bind/index.ts";
import { hierarchyOf } from "../../../../../link/flow/classes.ts";
import type { Call } from "../../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../../link/flow/flow.ts";
import { textOf } from "../../../../../link/flow/strings.ts";
import { typesOf } from "../../../../reading/handlers.ts";
import { METHODS, orElse } from "../../../names.ts";
import { isConcrete, isInTest, methodsOf, nearest, siteId, withSubtypes } from "../../classes.ts";
import { type Annotation, annotationsNamed, pathsIn, withoutRegexes } from "../annotations.ts";

const MARKS = [...METHODS, "HttpMethod", "Path"];
/** Calls like `context.getResource(Lines.class)`. */
const LOOKUPS = ["getResource", "initResource", "select", "getInstance"];
/** If a locator's type allows more classes, most are wrong. They are then listed once, below an unknown path. */
const MAX_CHOICES = 3;

export interface SubResource {
  type: Site;
  /** It is one of several classes that the locator's type allows. */
  isOneOfSeveral: boolean;
}

/** A method that answers requests or, if it has no verb, returns the object that does. */
export interface ResourceMethod {
  handler: Site;
  at: Call;
  verb: string | undefined;
  /** That of its class. */
  prefix: string | undefined;
  path: string;
  subResources: SubResource[];
}

/** Retrofit has annotations of the same names, whose verbs take a path. */
export function marksOn(flow: Flow, site: Site): Annotation[] {
  return annotationsNamed(flow, site, MARKS).filter(
    ({ name, calls }) => !METHODS.includes(name) || calls[0].items.length === 0,
  );
}

function pathOn(flow: Flow, site: Site): string[] {
  return annotationsNamed(flow, site, ["Path"]).flatMap((it) => pathsIn(flow, it).map(withoutRegexes));
}

/** A method that has any of the annotations itself inherits none. */
export function resourceMethods(flow: Flow, type: Site): ResourceMethod[] {
  const hierarchy = hierarchyOf(flow, type);
  const classes = hierarchy.filter((it) => flow.snapshot.declarationAt(it)?.kind === "class");
  return methodsOf(flow, hierarchy).flatMap((method): ResourceMethod[] => {
    const marked = method.find((it) => marksOn(flow, it).length > 0);
    if (!marked) return [];
    // A class may implement several interfaces, each with a path of its own.
    const owner = {
      file: marked.file,
      declaration: flow.snapshot.declarationAt(marked)?.parent ?? TOP_LEVEL,
    };
    const [prefix] = nearest([...classes, owner, ...hierarchy], (it) => pathOn(flow, it));
    const shared = { handler: method[0], prefix, path: pathOn(flow, marked)[0] ?? "" };
    const marks = marksOn(flow, marked);
    const verbs = marks.filter(({ name }) => name !== "Path");
    return orElse(verbs, marks).map(({ name, calls }) => {
      const [at] = calls;
      if (name === "Path")
        return { ...shared, at, verb: undefined, subResources: returnedBy(flow, method[0]) };
      const verb = name === "HttpMethod" ? (textOf(flow, calls.at(-1)?.positional[0]) ?? at.name) : name;
      return { ...shared, at, verb, subResources: [] };
    });
  });
}

/** The classes that a sub-resource locator makes, or else those of its declared type. */
function returnedBy(flow: Flow, method: Site): SubResource[] {
  const returns = flow.functionAt(flow.valueOf(method))?.returns;
  if (returns === undefined) return [];
  const declared = { file: method.file, expr: returns };
  const made = flow.origins(declared).flatMap((value) => {
    const call = flow.callAt(value);
    return call && LOOKUPS.includes(call.name) ? call.positional : value;
  });
  const typesIn = (values: Origin[]) => values.flatMap((value) => typesOf(flow, value));
  return orElse(typesIn(made), typesIn([declared, ...flow.typeArgumentsAt(declared)])).flatMap((type) => {
    const classes = withSubtypes(flow, [type]).filter(
      (it) => isConcrete(flow, it) && (isInTest(method) || !isInTest(it)),
    );
    if (classes.length === 1) return classes.map((it) => ({ type: it, isOneOfSeveral: false }));
    return [type, ...(classes.length > MAX_CHOICES ? [] : classes)].map((it) => ({
      type: it,
      isOneOfSeveral: siteId(it) !== siteId(type),
    }));
  });
}
