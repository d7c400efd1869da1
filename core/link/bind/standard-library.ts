/** What the binder knows of the languages' own generic types and functions. All else there is opaque. */

import { words } from "../../base/word-lists.ts";
import { callables, resultOfAnyCall } from "./callables.ts";
import { elementOf, keyOf } from "./collections.ts";
import { type Memo, precomputed } from "./memo.ts";
import type { Lazy, Value, ValueOf, Values } from "./model.ts";
import type { Origin } from "./types.ts";
import { BUILTINS, each, NONE, unknown } from "./values.ts";

const STANDARD_MODULES = words(
  " builtins typing typing_extensions collections collections.abc contextlib copy contextvars queue",
);
const MAX_PATH = 16;

/** Awaiting is not modelled, so a promise of a value counts as the value. */
const WRAPPERS = words(
  "Promise PromiseLike Awaited Partial Required Readonly NonNullable Pick Omit Exclude Extract NoInfer " +
    "Optional Final ClassVar Awaitable",
);
const SEQUENCES = words(
  "Array ReadonlyArray ArrayLike Set ReadonlySet WeakSet Iterable Iterator IterableIterator Generator " +
    "AsyncIterable AsyncIterator AsyncIterableIterator AsyncGenerator list List set frozenset FrozenSet deque Deque " +
    "Sequence MutableSequence Collection AbstractSet MutableSet ContextManager AbstractContextManager ContextVar Queue",
);
const MAPS = words(
  "Map ReadonlyMap WeakMap Record dict Dict Mapping MutableMapping OrderedDict defaultdict DefaultDict",
);

/** The collections of Java, Kotlin, C# and Swift. */
const PLATFORM_SEQUENCE =
  /^(?:I|IReadOnly|Mutable|Array|Linked|Hash|LinkedHash|Tree|Sorted)?(?:List|Set|Collection|Enumerable|Queue|Deque|Stack)$|^(?:ReadOnly)?Span$/;
const PLATFORM_MAP =
  /^(?:I|IReadOnly|Mutable|Hash|LinkedHash|Tree|Sorted|Concurrent|ConcurrentHash)?(?:Map|Dictionary)$/;

const RETURN_ARGUMENT = words("copy deepcopy structuredClone freeze assign resolve Proxy closing");
const RETURN_SAME_ELEMENTS = words("sorted reversed list tuple set frozenset iter from Set values all");
const RETURN_ELEMENT = words("next max min");
/** Their results may be anything, so a method called on one is matched by name. */
const RETURN_ANYTHING = words(
  "getattr eval vars globals locals type create get construct apply zip map filter fromEntries",
);

/** Hooks and injectors hand back what the workspace gave them elsewhere. */
const HOOK = /^(use[A-Z]|inject$)/;

const ELEMENT_METHODS = words("get pop shift at find findLast popleft setdefault __enter__ __aenter__");
/** Those of Dart and Scala. */
const FINDS_ELEMENT =
  /^(?:(?:first|last|single)(?:Where)?(?:OrNull)?|remove(?:At|Last)|elementAt|head|getOrElse)$/;
const KEEPS_ELEMENTS = words(
  "where toList toSet toSeq toVector take skip drop sublist reversed filterNot sortBy",
);
const SAME_METHODS = words("filter slice concat sort reverse toSorted toReversed copy splice flat");

type External = ValueOf<"external">;

const isStandard = ({ module }: External) => STANDARD_MODULES.has(module);
const collection = (element: Lazy, key?: Lazy): Values => [{ kind: "collection", element, key }];
const pairs = (first: Lazy, second: Lazy) =>
  collection(precomputed<Value>([{ kind: "list", items: [first, second] }]));

/** A value of a generic type of the language, or undefined if `type` is none. */
export function standardType(type: External, typeArguments: readonly Lazy[]): Values | undefined {
  const name = type.path.at(-1) ?? "";
  const [first = unknown, second = unknown] = typeArguments;
  if (typeArguments.length > 0 && (type.module === "" || type.module.startsWith("java.util"))) {
    if (name === "Task" || name === "ValueTask") return first();
    if (PLATFORM_SEQUENCE.test(name)) return collection(first);
    if (PLATFORM_MAP.test(name)) return collection(second, first);
  }
  if (!isStandard(type)) return undefined;
  if (WRAPPERS.has(name)) return first();
  if (SEQUENCES.has(name)) return collection(first);
  if (MAPS.has(name)) return collection(second, first);
  return type.module === "" && name === "any" ? NONE : undefined;
}

export function externalMember(value: External, name: string): Values {
  const isDefault = name === "default" && value.path.length === 0;
  return [isDefault || value.path.length >= MAX_PATH ? value : { ...value, path: [...value.path, name] }];
}

export function externalResult(
  memo: Memo,
  callee: External,
  origin: Origin,
  argument: (position: number) => Values,
  {
    constructs,
    givenType,
    iterated,
  }: { constructs: boolean; givenType: boolean; iterated?: (() => Values) | undefined },
): Values {
  const name = isStandard(callee) && !callee.path.includes("()") ? (callee.path.at(-1) ?? "") : "";
  const isPlain = callee.path.length === 1 || /^(Object|Array|Promise|Reflect)$/.test(callee.path[0] ?? "");
  if (isPlain) {
    const elements = memo.lazy(iterated ?? (() => elementOf(argument(0))));
    if (RETURN_ARGUMENT.has(name)) return argument(0);
    if (RETURN_SAME_ELEMENTS.has(name)) return collection(elements);
    if (RETURN_ELEMENT.has(name)) return elements();
    if (name === "entries" || name === "enumerate") return pairs(precomputed(BUILTINS), elements);
    if (RETURN_ANYTHING.has(name) || (constructs && name === "Promise")) return NONE;
    if (MAPS.has(name)) return collection(unknown, unknown);
  }
  const path = callee.path.length < MAX_PATH ? [...callee.path, "()"] : callee.path;
  const mayBeFromWorkspace = givenType || HOOK.test(callee.path.at(-1) ?? "");
  return [
    {
      ...callee,
      path,
      origin,
      knownSteps: callee.knownSteps ?? (mayBeFromWorkspace ? path.length : undefined),
    },
  ];
}

export function collectionMember(
  memo: Memo,
  value: ValueOf<"list" | "collection"> & Value,
  name: string,
): Values {
  if (value.kind === "collection" && value.eloquent) return NONE;
  const element = memo.lazy(() => elementOf([value]));
  const key = memo.lazy(() => keyOf([value]));
  const result = (argument: (position: number) => Values): Values => {
    if (ELEMENT_METHODS.has(name) || FINDS_ELEMENT.test(name)) return element();
    if (SAME_METHODS.has(name) || KEEPS_ELEMENTS.has(name))
      return value.kind === "list" ? collection(element) : [value];
    if (name === "values") return collection(element);
    if (name === "keys") return collection(key);
    if (name === "items" || name === "entries") return pairs(key, element);
    if (name === "map") return collection(memo.lazy(() => resultsOf(argument(0))));
    return name === "reduce" || name === "flatMap" ? NONE : BUILTINS;
  };
  const callback = name === "reduce" ? [unknown, element] : [element, /sort/i.test(name) ? element : key];
  return [{ kind: "native", result, callback }];
}

/** Promises are not told from their values, so any value may have `then`, `catch` and `finally`. */
export function promiseMember(values: Values, name: string): Values {
  if (values.length === 0) return NONE;
  if (name === "then")
    return [
      { kind: "native", result: (argument) => resultsOf(argument(0)), callback: [precomputed(values)] },
    ];
  return name === "catch" || name === "finally" ? [{ kind: "native", result: () => values }] : NONE;
}

function resultsOf(functions: Values): Values {
  return each(callables(functions), resultOfAnyCall);
}
