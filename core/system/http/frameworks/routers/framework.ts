import type { Language } from "../../../../base/languages.ts";
import { ANY, METHODS } from "../../names.ts";
import type { RouteNaming } from "./python-names.ts";

/** A framework in which routes are added by calling methods of a router object. */
export interface RouterFramework {
  name: string;
  languages: readonly Language[];
  /** Names that a file which makes or receives a router mentions. */
  signs: string;
  /** The `namesOf` the functions that make a router, and of routers' types. */
  factories: RegExp;
  /** Those `factories` whose router serves nothing until it is mounted. */
  needsMount?: RegExp;
  /** An application can be mounted on another, since there is no separate kind of router for that. */
  nests?: boolean;
  /** For routers that are made like applications, the functions and methods that serve one. */
  servedBy?: string;
  /** Such a router is seldom mounted, so it is doubted only where a mount could not be traced. */
  isRarelyMounted?: boolean;
  /** Those `factories` whose first argument is the prefix, unless an option gives one. */
  takesPrefix?: RegExp;
  /** The `namesOf` a module that is a router itself. */
  global?: RegExp;
  /** Receivers that count as `possible` routers when nothing else is known of them. */
  likelyNames?: RegExp;
  /** What an untyped parameter that holds a router is usually called. */
  parameters?: string;
  /** By method name, the HTTP method of `router.get(path, ...handlers)`. */
  verbs: Record<string, string>;
  /** Methods that take the HTTP method from an option, an argument, the path or the rest of their chain. */
  routes?: Record<string, "option" | "first" | "second" | "pattern" | "chain">;
  /** Functions that wrap a route's options and return them unchanged. */
  optionHelpers?: string;
  /** The HTTP method of a route that names none. */
  defaultMethod?: string;
  /** `router.mount(prefix, child)`. */
  mounts?: string;
  /** Methods that give a router for a prefix. */
  groups?: string;
  /** Those `groups` whose first argument is no prefix. */
  groupsWithoutPrefix?: string;
  /** Those `groups` whose prefix is the whole path of a route. */
  wholePaths?: string;
  /** Methods that set a router's own prefix. */
  setsPrefix?: string;
  /** `child.attach(parent)`. */
  attaches?: string;
  /** A mount's second argument is the prefix. */
  prefixComesSecond?: boolean;
  /** It puts no slash between a group's prefix and a route's path. */
  appendsPaths?: boolean;
  /** A route takes any number of paths. */
  hasManyPaths?: boolean;
  /** A route may have a name before its path. */
  namesComeFirst?: boolean;
  /** Braces mark a part of a path that may be left out. */
  hasOptionalParts?: boolean;
  /** Turns a pattern that says more than a path into the path. */
  plainPath?: (pattern: string) => string;
  /** Names that a file mentions if it takes the method of its routes from a table. */
  tableKeys?: string;
  /** Those `mounts` and `groups` that pass a router to a callback, as its first parameter. */
  blocks?: string;
  /** Methods that add middleware, and others that return their router. */
  chainable?: string;
  /** Every method of a router returns it, as extension methods do by convention. */
  fluent?: boolean;
  /** The options that hold a prefix, in a call of a factory or a mount. */
  prefix?: string;
  /** A mount's prefix takes the place of the router's own. */
  replacesPrefix?: boolean;
  /** The handler comes before its middleware. */
  handlerFirst?: boolean;
  /** Its `verbs` add a route only when they are used as decorators. */
  verbsAreDecorators?: boolean;
  /** No other library has methods named like its `verbs`, so a call of one is a route whatever it is given. */
  verbsAreUnique?: boolean;
  /** Those `verbs` that other libraries have too, and that count only on a router that was traced. */
  ambiguous?: string;
  /** A handler may be a class with a method for each HTTP method. */
  hasClassViews?: boolean;
  /** A mount may name its router in a string, such as `"bills.api.router"`. */
  mountsByName?: boolean;
  /** How code asks for its routes by name. */
  naming?: RouteNaming;
}

export const verbs = (spell: (method: string) => string, ...any: string[]) =>
  Object.fromEntries([...METHODS.map((it) => [spell(it), it]), ...any.map((name) => [name, ANY])]);
export const lower = (method: string) => method.toLowerCase();
export const title = (method: string) => method.charAt(0) + lower(method.slice(1));
