import type { Memo } from "./memo.ts";
import type { Entity, Lazy, Substitution, Value, Values } from "./model.ts";
import { each } from "./values.ts";

/** Further substitutions are dropped, which only leaves a placeholder unfilled. */
const MAX_PENDING = 12;

/** Fills in placeholders. Those inside functions, objects and declarations wait until these are used. */
export function substitute(memo: Memo, values: Values, substitution: Substitution): Values {
  const later = (lazy: Lazy) => memo.lazy(() => substitute(memo, lazy(), substitution));
  return each(values, (value): Values => {
    switch (value.kind) {
      case "typeParameter":
      case "parameter":
        return substitution(value) ?? [value];
      case "instance":
        if (value.isSelf) return substitution(value) ?? [value];
        return [
          value.typeArguments.length > 0
            ? { ...value, typeArguments: value.typeArguments.map(later) }
            : value,
        ];
      case "named":
      case "function":
      case "object":
        return [
          value.pending.length < MAX_PENDING
            ? { ...value, pending: [...value.pending, substitution] }
            : value,
        ];
      case "external":
        return [value.typeArguments ? { ...value, typeArguments: value.typeArguments.map(later) } : value];
      case "list":
        return [{ ...value, items: value.items.map(later) }];
      case "collection":
        return [{ ...value, element: later(value.element), key: value.key && later(value.key) }];
      default:
        return [value];
    }
  });
}

export function substituteAll(memo: Memo, values: Values, pending: readonly Substitution[]): Values {
  let result = values;
  for (const substitution of pending) result = substitute(memo, result, substitution);
  return result;
}

/** Gives a generic type its arguments, and `self` inside it a meaning. */
export function typeSubstitution(type: Entity, typeArguments: readonly Lazy[], self?: Value): Substitution {
  return (placeholder) => {
    if (placeholder.kind === "instance") return self && placeholder.entity === type ? [self] : undefined;
    if (placeholder.kind !== "typeParameter") return undefined;
    const given = typeArguments[type.definition.typeParameters.indexOf(placeholder.name)]?.();
    return given?.length ? given : undefined;
  };
}

/** Takes a type parameter that nothing filled in as its constraint. */
export function withConstraints(values: Values, depth = 0): Values {
  if (!values.some((value) => value.kind === "typeParameter")) return values;
  return each(values, (value) => {
    if (value.kind !== "typeParameter") return [value];
    return depth < 4 ? withConstraints(value.constraint(), depth + 1) : [];
  });
}
