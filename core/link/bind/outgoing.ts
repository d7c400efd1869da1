import type { Reference } from "../../extract/code.ts";
import type { Entity, Unit } from "./model.ts";
import { interfacesOf } from "./overrides.ts";
import { type TargetFilter, targetsOf } from "./targets.ts";
import type { Binding, GuessLimit } from "./types.ts";
import { NONE } from "./values.ts";

export function outgoing(unit: Unit, owner?: number, limit?: GuessLimit): Binding[] {
  const references = owner === undefined ? unit.code.references : unit.referencesOf(owner);
  const bindings = bindingsOf(unit, references, { limit });
  if (unit.dialect.structural === "signatures") {
    for (const index of owner === undefined ? unit.declarations.keys() : [owner]) {
      const type = unit.entity(index);
      if (type) bindings.push(...interfacesOf(type).map((contract) => structuralBinding(type, contract)));
    }
  }
  return bindings.sort((a, b) => a.line - b.line);
}

export function bindingsOf(
  unit: Unit,
  references: readonly Reference[],
  filter: TargetFilter = {},
): Binding[] {
  const { only } = filter;
  const bindings: Binding[] = [];
  for (const reference of references) {
    for (const { entity, relation, doubt, via } of targetsOf(unit, reference, filter)) {
      if (only && entity !== only) continue;
      // A template may be built on another instance of itself, and a base may share its subtype's name.
      if (relation === "extends" && entity === unit.entity(reference.owner)) continue;
      const from = unit.site(reference.owner);
      const basis = doubt ? "possible" : "proven";
      bindings.push({
        from,
        to: entity.site,
        relation,
        line: unit.lineOf(reference),
        reference,
        basis,
        doubt,
        via,
      });
    }
  }
  return bindings;
}

export function structuralBinding(type: Entity, contract: Entity): Binding {
  const { line = 1 } = type.unit.declarations[type.index] ?? {};
  return {
    from: type.site,
    to: contract.site,
    relation: "implements",
    line,
    basis: "possible",
    doubt: "structural",
    via: NONE,
  };
}
