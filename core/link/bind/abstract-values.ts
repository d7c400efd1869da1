import type { Value, Values } from "./model.ts";
import { withConstraints } from "./substitute.ts";
import type { AbstractValue } from "./types.ts";

/** The binder's values in the form that other layers see. */
export function abstractValues(values: Values): AbstractValue[] {
  return withConstraints(values).flatMap((value) => describe(value) ?? []);
}

function describe(value: Value): AbstractValue | undefined {
  switch (value.kind) {
    case "type":
      return { kind: "type", site: value.entity.site };
    case "instance":
      return { kind: "instance", site: value.entity.site, origin: value.origin };
    case "function":
      return { kind: "function", file: value.unit.file, callable: value.callable, site: value.entity?.site };
    case "module":
      return { kind: "module", files: value.module.files };
    case "external":
      return { kind: "external", module: value.module, path: value.path, origin: value.origin };
    case "string":
      return { kind: "string", text: value.text };
    case "object":
      return { kind: "object", origin: { file: value.unit.file, expr: value.expr } };
    case "list":
      return value.origin ? { kind: "list", origin: value.origin } : { kind: "collection" };
    case "parameter":
      return { kind: "parameter", file: value.unit.file, callable: value.callable, position: value.position };
    case "collection":
      return { kind: "collection" };
    case "native":
    case "builtin":
      return { kind: "builtin" };
    default:
      return undefined;
  }
}
