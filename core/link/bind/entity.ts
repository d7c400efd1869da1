import { type Definition, emptyDefinition, TOP_LEVEL } from "../../extract/code.ts";
import { type Declaration, type DeclarationKind, isType } from "../../extract/facts.ts";
import type { Cell } from "./memo.ts";
import type { Site } from "./types.ts";
import type { Unit } from "./unit.ts";
import type { Value } from "./values.ts";

const NO_DEFINITION = emptyDefinition();

/** One declaration. There is one object for each, so they compare by identity. */
export class Entity {
  readonly unit: Unit;
  readonly index: number;
  readonly declaration: Declaration;
  readonly name: string;
  readonly kind: DeclarationKind;
  readonly site: Site;
  #cells: Map<string, Cell<Value>> | undefined;

  constructor(unit: Unit, index: number, declaration: Declaration) {
    this.unit = unit;
    this.index = index;
    this.declaration = declaration;
    this.name = declaration.name;
    this.kind = declaration.kind;
    this.site = { file: unit.file, declaration: index };
  }

  get definition(): Definition {
    return this.unit.code.definitions[this.index] ?? NO_DEFINITION;
  }

  get parent(): Entity | undefined {
    return this.unit.entity(this.declaration.parent ?? TOP_LEVEL);
  }

  /** What is declared directly inside it. */
  get children(): Entity[] {
    const { unit, index: own } = this;
    const { declarations } = unit;
    const children: Entity[] = [];
    // All that lies inside a declaration follows it directly.
    for (let index = own + 1; (declarations[index]?.parent ?? TOP_LEVEL) >= own; index++) {
      const child = declarations[index]?.parent === own && unit.entity(index);
      if (child) children.push(child);
    }
    return children;
  }

  /** Whether it has members: a type or a declared namespace. */
  get isContainer(): boolean {
    return isType(this.kind) || this.kind === "module";
  }

  get isFunction(): boolean {
    return this.kind === "function" || this.kind === "method";
  }

  /** Whether it is a method that runs when it is read: a getter or a property. */
  get isAccessor(): boolean {
    return this.kind === "method" && this.unit.at(this.definition.value).kind === "call";
  }

  /** Works out one of its properties, once. */
  remember(key: string, compute: () => readonly Value[]): readonly Value[] {
    this.#cells ??= new Map();
    return this.unit.world.memo.keyed(this.#cells, key, compute);
  }
}
