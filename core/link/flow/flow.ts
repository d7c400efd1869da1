import { groupBy } from "../../base/groups.ts";
import { cached } from "../../base/remember.ts";
import { TOP_LEVEL, UNKNOWN, WHOLE_MODULE } from "../../extract/code.ts";
import { TERMS } from "../../extract/terms.ts";
import { declaresTerm } from "../../store/name-terms.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import { filesWithAny } from "../../store/term-lookups.ts";
import { type AbstractValue, type Binder, binderOf, type Origin, type Site } from "../bind/index.ts";
import { type ImportTable, importTableOf } from "../import-table.ts";
import { ConfiguredPaths } from "./configured-paths.ts";
import type { Call } from "./file-flow.ts";
import { type Parameter, RECEIVER } from "./file-values.ts";
import { LocalFlow } from "./local-flow.ts";

/** The flow that layers share. */
export function flowOf(snapshot: Snapshot): Promise<Flow> {
  return snapshot.service(openFlow);
}

async function openFlow(snapshot: Snapshot): Promise<Flow> {
  return new Flow(snapshot, await binderOf(snapshot), await importTableOf(snapshot));
}

/**
 * Follows a value back to what made it, across files. The binder says of what type a value is; this says
 * which one it is, so that two routers stay apart.
 */
export class Flow extends LocalFlow {
  readonly snapshot: Snapshot;
  readonly binder: Binder;
  readonly configured: ConfiguredPaths;
  readonly importTable: ImportTable;
  readonly #members = new Map<IndexedFile, Map<number | undefined, Site[]>>();
  readonly #redeclared = new Map<string, boolean>();
  readonly #callers = new Map<string, Call[]>();

  constructor(
    snapshot: Snapshot,
    binder: Binder,
    imports: ImportTable,
    configured = new ConfiguredPaths(new Map()),
  ) {
    super((file) => binder.code(file));
    this.configured = configured;
    this.importTable = imports;
    this.snapshot = snapshot;
    this.binder = binder;
  }

  /** The declarations directly inside a type. */
  membersOf({ file, declaration }: Site): Site[] {
    const byParent = cached(this.#members, file, () => {
      const sites = this.snapshot.declarations(file).map((_, index) => ({ file, declaration: index }));
      return groupBy(sites, (site) => this.snapshot.declarationAt(site)?.parent);
    });
    return byParent.get(declaration) ?? [];
  }

  /** Whether a file imports another, or the package that holds it. */
  imports(user: IndexedFile, file: IndexedFile): boolean {
    return [...this.importTable.importsOf(user.id)].includes(file.id);
  }

  /** The calls of a declared function. */
  callers(file: IndexedFile, callable: number): Call[] {
    return cached(this.#callers, `${file.id}:${callable}`, () => {
      const declaration = this.code(file).declarationOf(callable);
      const uses = declaration === undefined ? [] : this.binder.incoming(file, declaration);
      const isIt = (to: AbstractValue) =>
        to.kind === "function" && to.file === file && to.callable === callable;
      const owner = this.snapshot.declarations(file)[declaration ?? TOP_LEVEL]?.parent;
      const constructs = (type: Site) => type.file === file && type.declaration === owner;
      const found = uses
        .filter(({ relation, doubt }) => relation === "calls" && doubt !== "name-only")
        .flatMap(({ from, line }) => this.code(from.file).callsOn(line))
        .concat(this.#callsOfModule(file), this.code(file).callsOfLocal(callable))
        .filter((call) => {
          const callees = this.binder.evaluate(call.file, call.callee.expr);
          if (callees.some((to) => isIt(to) || (to.kind === "type" && constructs(to.site)))) return true;
          return this.origins(call.callee).some(
            (to) => to.file === file && this.functionAt(to)?.index === callable,
          );
        });
      return [...new Set(found)];
    });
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

  /** The call in whose arguments a parameter's function is written. */
  callGiven({ file, callable }: Parameter): Call | undefined {
    const code = this.code(file);
    const expected = code.expressionAt(code.facts.callables[callable]?.expected ?? UNKNOWN);
    return expected.kind === "argument" ? code.callAt(expected.of) : undefined;
  }

  override inferredTexts({ file, expr }: Origin): string[] {
    return this.binder.evaluate(file, expr).flatMap((value) => (value.kind === "string" ? value.text : []));
  }

  override variesBySubclass(value: Origin): boolean {
    const member = this.memberAt(value);
    if (!member || !this.isSelf(member.holder)) return false;
    return this.binder
      .named(value.file, value.expr)
      .some((field) =>
        cached(this.#redeclared, `${field.file.id}:${field.declaration}`, () => this.#isRedeclared(field)),
      );
  }

  #isRedeclared(field: Site): boolean {
    const { name = "", parent: type } = this.snapshot.declarationAt(field) ?? {};
    const isType = (base: AbstractValue) =>
      base.kind === "instance" && base.site.file === field.file && base.site.declaration === type;
    return filesWithAny(this.snapshot, "structure", [declaresTerm(name)]).some((file) =>
      this.snapshot
        .declarations(file)
        .some(
          ({ name: other, parent }) =>
            other === name &&
            parent !== undefined &&
            this.binder.ancestors({ file, declaration: parent }).some(isType),
        ),
    );
  }

  /** `require("./routes")(app)` names nothing, so the binder lists no use for it. */
  #callsOfModule(file: IndexedFile): Call[] {
    if (!this.code(file).facts.exports.has(WHOLE_MODULE)) return [];
    return [...this.importTable.importersOf(file.id)]
      .flatMap((id) => this.code(this.snapshot.file(id)).calls)
      .filter((call) => this.code(call.file).expressionAt(call.callee.expr).kind === "import");
  }

  protected override meant({ file, expr }: Origin): Origin[] | undefined {
    const declared = this.binder.named(file, expr).flatMap((site) => this.declared(site) ?? []);
    if (declared.length > 0) return declared;
    const made = this.binder.evaluate(file, expr).flatMap((value) => {
      if (value.kind === "function") return this.code(value.file).functionAt(value.callable) ?? [];
      if (value.kind === "external" && value.path.at(-1) !== "()") return [];
      return ("origin" in value && value.origin) || [];
    });
    return made.length > 0 ? made : undefined;
  }
}
