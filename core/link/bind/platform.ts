/** What the binder knows of the standard libraries of .NET and the JVM. */

import { UNKNOWN } from "../../extract/code.ts";
import { type Invocation, typeArgumentsOf } from "./arguments.ts";
import { callables, resultOfAnyCall } from "./callables.ts";
import { elementOf, keyOf } from "./collections.ts";
import { evaluate } from "./evaluate.ts";
import type { Memo } from "./memo.ts";
import type { Lazy, Unit, Value, ValueOf, Values } from "./model.ts";
import { each, MAX_ALTERNATIVES, merge, NONE, unknown } from "./values.ts";

/** C# and Kotlin spell most of these alike, but for the first letter. */
function names(text: string): (name: string) => boolean {
  const all = new Set(text.toLowerCase().split(" "));
  return (name) => all.has(name.toLowerCase().replace(/or(?:null|default|else|put)$|async$/, ""));
}

export const isPlatform = ({ family }: Unit) => family === "jvm" || family === "csharp";

const givesElement = names(
  "get getValue first last single find findLast elementAt pop peek poll dequeue removeAt removeFirst removeLast " +
    "getFirst getLast random minBy maxBy next",
);
const keepsElements = names(
  "filter filterNot filterNotNull filterIndexed where take takeLast takeWhile drop dropLast dropWhile skip slice " +
    "subList sorted sortedBy sortedByDescending sortedWith orderBy orderByDescending thenBy thenByDescending " +
    "reversed asReversed distinct distinctBy concat plus minus onEach orEmpty toList toMutableList toSet " +
    "toMutableSet toHashSet toArray toTypedArray asSequence asEnumerable asSpan stream limit iterator listIterator",
);
const mapsElements = names("map mapNotNull mapIndexed select");
const flattens = names("flatMap selectMany");

/** The usual members of strings, numbers, collections and builders. */
const isUsualMember = names(
  "add addAll addRange append appendLine asSpan clear close compareTo contains containsKey copyTo count dispose " +
    "endsWith equals forEach format get getHashCode hashCode indexOf insert invoke isEmpty lastIndexOf length " +
    "put read remove replace set sort split startsWith substring toArray toString trim trimEnd trimStart " +
    "tryAdd tryGetValue write writeLine",
);

export const isPlatformMember = (name: string) =>
  [isUsualMember, givesElement, keepsElements, mapsElements, flattens].some((has) => has(name));

const collection = (element: Lazy, key?: Lazy): Values => [{ kind: "collection", element, key }];

/** A member of a collection, or undefined if it is not known to give or to be given the collection's items. */
export function platformMember(memo: Memo, value: ValueOf<"list" | "collection"> & Value, name: string) {
  const element = memo.lazy(() => elementOf([value]));
  const isMap = value.kind === "collection" && value.key;
  if (isMap && name === "Values") return collection(element);
  if (isMap && name === "Keys") return collection(memo.lazy(() => keyOf([value])));
  const native = (result: (argument: (position: number) => Values) => Values): Values => [
    {
      kind: "native",
      result,
      callback: isMap ? NONE : name.endsWith("Indexed") ? [unknown, element] : [element],
    },
  ];
  const resultsOf = (functions: Values) => each(callables(functions), resultOfAnyCall);
  if (givesElement(name) && (!isMap || /^get/i.test(name))) return native(element);
  if (isMap) return undefined;
  if (keepsElements(name)) return native(() => collection(element));
  if (mapsElements(name)) return native((argument) => collection(memo.lazy(() => resultsOf(argument(0)))));
  if (flattens(name))
    return native((argument) => collection(memo.lazy(() => elementOf(resultsOf(argument(0))))));
  return name === "forEachIndexed" ? native(() => NONE) : undefined;
}

const SEQUENCE_FACTORY =
  /^(?:(?:mutable|array|hash|linked|sorted)?(?:list|set|array|sequence)Of(?:NotNull)?|empty(?:List|Set|Array)|Array(?:List|Deque)|(?:Linked)?HashSet|LinkedList)$/i;
const MAP_FACTORY = /^(?:(?:mutable|hash|linked|sorted)?mapOf|emptyMap|(?:Linked)?HashMap|TreeMap)$/i;

/** What one of Kotlin's own functions returns, if it hands on what it is given. */
export function kotlinResult({ module, path }: ValueOf<"external">, call: Invocation): Values | undefined {
  const { unit, expr, items } = call;
  const [name = ""] = path;
  if (unit.file.language !== "kotlin" || path.length !== 1 || !/^(?:java\.util)?$/.test(module))
    return undefined;
  if (name === "requireNotNull" || name === "checkNotNull") return evaluate(unit, items[0] ?? UNKNOWN);
  const { memo } = unit.world;
  const [first, second] = typeArgumentsOf(unit, expr).map((type) => memo.lazy(() => evaluate(unit, type)));
  if (MAP_FACTORY.test(name)) return second && collection(second, first);
  if (!SEQUENCE_FACTORY.test(name)) return undefined;
  const given = () => merge(items.slice(0, MAX_ALTERNATIVES), (item) => evaluate(unit, item));
  return collection(first ?? (name.includes("Of") ? memo.lazy(given) : unknown));
}
