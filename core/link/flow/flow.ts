import { groupBy } from "../../base/groups.ts";
import { cached } from "../../base/remember.ts";
import { type Expr, type Expression, SPREAD, TOP_LEVEL, UNKNOWN, WHOLE_MODULE } from "../../extract/code.ts";
import type { Declaration } from "../../extract/facts.ts";
import { TERMS } from "../../extract/terms.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import { filesWithAny } from "../../store/term-lookups.ts";
import type { AbstractValue, Binder, Origin, Site } from "../bind/index.ts";
import type { ImportTable } from "../import-table.ts";
import type { ConfiguredPaths } from "./configured-paths.ts";
import { type Call, FileFlow, RECEIVER } from "./file-flow.ts";
import { Recursion } from "./recursion.ts";

const MAX_STEPS = 64;
const MAX_DESCENT = { depth: 32, steps: 2000 };

/** A parameter of a function: all that its callers pass. */
export interface Parameter {
  file: IndexedFile;
  callable: number;
  position: number;
}

export const idOf = ({ file, expr }: Origin) => `${file.id}:${expr}`;

/**
 * Follows a value back to the expressions that made it. The binder says of what type a value is; this says
 * which one it is, so that two routers stay apart.
 */
export class Flow {
  readonly snapshot: Snapshot;
  readonly binder: Binder;
  readonly configured: ConfiguredPaths;
  /** For whatever goes from a value to the values inside it: texts, handlers and base URLs. */
  readonly descent = new Recursion(MAX_DESCENT.depth, MAX_DESCENT.steps);
  readonly #imports: ImportTable;
  readonly #files = new Map<IndexedFile, FileFlow>();
  readonly #members = new Map<IndexedFile, Map<number | undefined, Site[]>>();
  readonly #origins = new Map<string, Origin[]>();
  readonly #callers = new Map<string, Call[]>();

  constructor(snapshot: Snapshot, binder: Binder, imports: ImportTable, configured: ConfiguredPaths) {
    this.configured = configured;
    this.#imports = imports;
    this.snapshot = snapshot;
    this.binder = binder;
  }

  code(file: IndexedFile): FileFlow {
    return cached(this.#files, file, () => new FileFlow(file, this.binder.code(file)));
  }

  at({ file, expr }: Origin): Expression {
    return this.code(file).at(expr);
  }

  nameAt({ file, expr }: Origin): string {
    return this.code(file).nameAt(expr);
  }

  callAt(value: Origin | undefined): Call | undefined {
    return value && this.code(value.file).callAt(value.expr);
  }

  /** The call that a value comes from, if its first origin is one. */
  madeBy(value: Origin | undefined): Call | undefined {
    return this.callAt(this.origins(value)[0]);
  }

  declarationAt({ file, declaration }: Site): Declaration | undefined {
    return this.snapshot.declarations(file)[declaration];
  }

  /** The declarations directly inside a type. */
  membersOf({ file, declaration }: Site): Site[] {
    const byParent = cached(this.#members, file, () => {
      const sites = this.snapshot.declarations(file).map((_, index) => ({ file, declaration: index }));
      return groupBy(sites, (site) => this.declarationAt(site)?.parent);
    });
    return byParent.get(declaration) ?? [];
  }

  /** The literals, calls, functions, classes and parameters that a value comes from, through every name. */
  origins(start: Origin | undefined): Origin[] {
    if (!start) return [];
    const known = this.#origins.get(idOf(start));
    if (known) return known;
    const found: Origin[] = [];
    const pending = new Map([[idOf(start), start]]);
    for (const value of pending.values()) {
      const earlier = this.#stepBack(value);
      if (!earlier) found.push(value);
      for (const next of earlier ?? []) if (pending.size < MAX_STEPS) pending.set(idOf(next), next);
    }
    this.#origins.set(idOf(start), found);
    return found;
  }

  /** What the workspace function that a call runs returns. */
  results(call: Call): Origin[] {
    return this.origins(call.callee).flatMap((callee) => {
      const expression = this.at(callee);
      if (expression.kind !== "function") return [];
      const returns = this.code(callee.file).facts.callables[expression.index]?.returns ?? UNKNOWN;
      return this.origins({ file: callee.file, expr: returns });
    });
  }

  /** The items of a list, or else the value itself. */
  items(value: Origin | undefined): Origin[] {
    if (!value) return [];
    const lists = this.origins(value).flatMap((origin) => {
      const list = this.at(origin);
      return list.kind === "list" ? [list.items.map((expr) => ({ file: origin.file, expr }))] : [];
    });
    return lists.length > 0 ? lists.flat() : [value];
  }

  /** An entry of an object literal. */
  entry(value: Origin | undefined, name: string): Origin | undefined {
    for (const origin of this.origins(value)) {
      const object = this.at(origin);
      const found = object.kind === "object" && this.code(origin.file).entry(object.items, name);
      if (found) return found;
    }
    return undefined;
  }

  /** A keyword argument, or an entry of an options object, by the first of these names that is given. */
  option(call: Call, ...names: string[]): Origin | undefined {
    for (const name of names) {
      let found = this.code(call.file).entry(call.items, name);
      for (const argument of call.positional) found ??= this.entry(argument, name);
      if (found) return found;
    }
    return undefined;
  }

  /** The calls of a declared function. */
  callers(file: IndexedFile, callable: number): Call[] {
    const key = `${file.id}:${callable}`;
    let calls = this.#callers.get(key);
    if (!calls) {
      const declaration = this.code(file).declarationOf(callable);
      const uses = declaration === undefined ? [] : this.binder.incoming(file, declaration);
      const isIt = (to: AbstractValue) =>
        to.kind === "function" && to.file === file && to.callable === callable;
      const owner = this.snapshot.declarations(file)[declaration ?? TOP_LEVEL]?.parent;
      const constructs = (type: Site) => type.file === file && type.declaration === owner;
      const found = uses
        .filter(({ relation, doubt }) => relation === "calls" && doubt !== "name-only")
        .flatMap(({ from, line }) => this.code(from.file).callsOn(line))
        .concat(this.#callsOfModule(file))
        .filter((call) => {
          const callees = this.binder.evaluate(call.file, call.callee.expr);
          return callees.some((to) => isIt(to) || (to.kind === "type" && constructs(to.site)));
        });
      calls = [...new Set(found)];
      this.#callers.set(key, calls);
    }
    return calls;
  }

  /** The calls that give a parameter its value. An extension's receiver is often of no known type, so its name decides. */
  callSites(parameter: Parameter): Call[] {
    const { file, callable, position } = parameter;
    return position === RECEIVER ? this.namesakeCalls(parameter) : this.callers(file, callable);
  }

  /** The calls in its repository that have the name of a parameter's function, as those through an interface do. */
  namesakeCalls({ file, callable }: Parameter): Call[] {
    const name =
      this.snapshot.declarations(file)[this.code(file).declarationOf(callable) ?? TOP_LEVEL]?.name ?? "";
    return filesWithAny(this.snapshot, "structure", [TERMS.mention(name)])
      .filter(({ repo, language }) => repo === file.repo && language === file.language)
      .flatMap((user) => this.code(user).calls.filter((call) => call.name === name));
  }

  argumentFor({ file, callable, position }: Parameter, call: Call): Origin | undefined {
    if (position === RECEIVER) return call.receiver;
    const name = this.code(file).facts.callables[callable]?.parameters[position]?.name ?? SPREAD;
    return this.code(call.file).entry(call.items, name) ?? call.positional[position];
  }

  valueOf({ file, declaration }: Site): Origin {
    return { file, expr: this.code(file).facts.definitions[declaration]?.value ?? UNKNOWN };
  }

  /** `require("./routes")(app)` names nothing, so the binder lists no use for it. */
  #callsOfModule(file: IndexedFile): Call[] {
    if (!this.code(file).facts.exports.has(WHOLE_MODULE)) return [];
    return [...this.#imports.importersOf(file.id)]
      .flatMap((id) => this.code(this.snapshot.file(id)).calls)
      .filter((call) => this.at(call.callee).kind === "import");
  }

  /** Undefined where the trail ends. */
  #stepBack(value: Origin): Origin[] | undefined {
    const { file, expr } = value;
    const code = this.code(file);
    const expression = code.at(expr);
    const here = (exprs: readonly Expr[]) => exprs.map((other) => ({ file, expr: other }));
    const written = code.facts.written.get(expr);
    if (written && !code.parameterAt(expr)) return here(written);
    switch (expression.kind) {
      case "either":
        return here(expression.items);
      case "entry":
        return here([expression.of]);
      case "item":
        // Go returns an error beside the value.
        return expression.position === 0 && code.callAt(expression.of) ? here([expression.of]) : undefined;
      case "declaration":
        return this.#declared({ file, declaration: expression.index });
      case "bound":
        return expression.index === TOP_LEVEL
          ? here([expression.of])
          : (this.#meant(value) ?? here([expression.of]));
      case "free":
      case "member":
      case "import":
      case "element":
      case "iteration":
        return this.#meant(value);
      default:
        return undefined;
    }
  }

  #declared(site: Site): Origin[] | undefined {
    const value = this.valueOf(site);
    return value.expr === UNKNOWN ? undefined : [value];
  }

  #meant({ file, expr }: Origin): Origin[] | undefined {
    const declared = this.binder.named(file, expr).flatMap((site) => this.#declared(site) ?? []);
    if (declared.length > 0) return declared;
    const made = this.binder.evaluate(file, expr).flatMap((value) => {
      if (value.kind === "function") return this.code(value.file).functionAt(value.callable) ?? [];
      if (value.kind === "external" && value.path.at(-1) !== "()") return [];
      return ("origin" in value && value.origin) || [];
    });
    return made.length > 0 ? made : undefined;
  }
}
