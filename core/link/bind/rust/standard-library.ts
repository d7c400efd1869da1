/** What the methods of Rust's own containers, iterators, locks and cells give. `Option` and `Result` count as collections. */

import { words } from "../../../base/word-lists.ts";
import { callables, resultOfAnyCall } from "../callables.ts";
import { elementOf, iterationOf, keyOf } from "../collections.ts";
import { precomputed } from "../memo.ts";
import type { Lazy, Unit, Value, ValueOf, Values } from "../model.ts";
import { BUILTINS, each, NONE, unknown } from "../values.ts";

/** Types that count as their argument. Awaiting and polling are not modelled. */
const TRANSPARENT = words(
  "Future IntoFuture BoxFuture LocalBoxFuture Poll Ref RefMut Lazy LazyLock LazyCell Deref DerefMut AssertUnwindSafe " +
    "OwnedMutexGuard MappedMutexGuard",
);
const SEQUENCES = words(
  "Iterator IntoIterator DoubleEndedIterator ExactSizeIterator Iter IterMut IntoIter Peekable Stream BoxStream " +
    "BinaryHeap LinkedList IndexSet FxHashSet SmallVec Slab OnceCell OnceLock JoinHandle Receiver UnboundedReceiver Weak",
);
const MAPS = words("IndexMap FxHashMap AHashMap DashMap");

const GIVES_OPTION = words(
  "get get_mut first first_mut last last_mut pop pop_front pop_back front front_mut back back_mut upgrade",
);
const GIVES_ELEMENT = words(
  "or_insert or_insert_with or_default get_or_insert get_or_insert_with get_or_init swap_remove",
);
/** They give some of the items that a loop would, as an iterator or an `Option`. */
const GIVES_ITEMS = words(
  "next next_back peek nth find max min max_by min_by max_by_key min_by_key recv try_recv filter rev skip skip_while " +
    "take take_while step_by chain drain copied peekable by_ref inspect or or_else ok replace to_vec as_slice " +
    "as_mut_slice as_deref_mut context with_context fuse",
);
const MAPS_TO_ITEMS = words("and_then flat_map filter_map find_map map_while");
const TAKES_NO_ITEM = words("map_or_else or_else or_insert_with get_or_insert_with get_or_init with_context");
const GIVES_BUILTIN = /^(?:len|count|is_\w+|contains\w*|any|all|position|join|to_string|capacity)$/;

const collection = (element: Lazy, key?: Lazy): Values => [{ kind: "collection", element, key }];
const tuple = (...items: Lazy[]) => precomputed<Value>([{ kind: "list", items }]);
export const giving = (result: () => Values): Values => [{ kind: "native", result }];

export function rustType(type: ValueOf<"external">, typeArguments: readonly Lazy[]): Values | undefined {
  const name = type.path.at(-1) ?? "";
  const [first, second = unknown] = typeArguments;
  if (!first) return undefined;
  if (TRANSPARENT.has(name)) return first();
  if (MAPS.has(name)) return collection(second, first);
  return SEQUENCES.has(name) ? collection(first) : undefined;
}

/** A method that gives what a lock, a cell or an HTTP message holds. */
export function holderMethod(
  { module, path, typeArguments }: ValueOf<"external">,
  name: string,
): Values | undefined {
  const held = typeArguments?.[0];
  if (!held || path.at(-1) !== "()") return undefined;
  const type = path.at(-2) ?? "";
  const [plain, wrapped] = [giving(held), giving(() => collection(held))];
  if (type === "Mutex" || type === "RwLock") {
    if (/^try_(?:lock|read|write)$/.test(name)) return wrapped;
    // Only the standard library's locks can be poisoned.
    const isStandard = /^(?:std|Mutex|RwLock)$/.test(module || (path[0] ?? ""));
    if (/^(?:(?:blocking_)?(?:lock|read|write)|get_mut|into_inner)$/.test(name))
      return isStandard ? wrapped : plain;
  } else if (type === "RefCell" || type === "Cell") {
    if (/^try_borrow/.test(name)) return wrapped;
    if (/^(?:borrow|borrow_mut|get|get_mut|take|replace|into_inner)$/.test(name)) return plain;
  } else if (type === "Request" || type === "Response") {
    if (/^(?:body|body_mut|into_body|into_inner|get_ref|get_mut)$/.test(name)) return plain;
    if (name === "into_parts" && module !== "tonic") return giving(tuple(unknown, held));
  }
  return undefined;
}

export function collectionMethod(
  unit: Unit,
  value: ValueOf<"list" | "collection"> & Value,
  name: string,
): Values {
  const { memo } = unit.world;
  const element = memo.lazy(() => elementOf([value]));
  const item = memo.lazy(() => iterationOf(unit, [value]));
  const isMap = value.kind === "collection" && value.key !== undefined;
  const result = (argument: (position: number) => Values): Values => {
    const mapped = memo.lazy(() => each(callables(argument(0)), resultOfAnyCall));
    if (GIVES_OPTION.has(name) || /^(?:entry|values|values_mut|into_values)$/.test(name))
      return collection(element);
    if (GIVES_ELEMENT.has(name)) return element();
    if (GIVES_ITEMS.has(name)) return collection(item);
    if (MAPS_TO_ITEMS.has(name)) return collection(memo.lazy(() => elementOf(mapped())));
    if (name === "remove" && isMap) return collection(element);
    if (name === "map") return collection(mapped);
    if (name === "keys" || name === "into_keys") return collection(memo.lazy(() => keyOf([value])));
    if (name === "enumerate") return collection(tuple(precomputed(BUILTINS), item));
    if (name === "zip")
      return collection(
        tuple(
          item,
          memo.lazy(() => iterationOf(unit, argument(0))),
        ),
      );
    if (name === "flatten") return collection(memo.lazy(() => iterationOf(unit, item())));
    if (name === "transpose") return [value];
    return GIVES_BUILTIN.test(name) ? BUILTINS : NONE;
  };
  const given = TAKES_NO_ITEM.has(name)
    ? []
    : (isMap && name === "retain") || /fold$/.test(name)
      ? [unknown, element]
      : [item, item];
  return [{ kind: "native", result, callback: given }];
}
