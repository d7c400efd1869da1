import { familyOf } from "../../base/languages.ts";
import { cached } from "../../base/remember.ts";
import {
  type Callable,
  type CodeFacts,
  type Expression,
  MODIFIERS,
  type Modifier,
  TOP_LEVEL,
  UNKNOWN,
} from "../../extract/code.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import type { Origin, Site } from "../bind/index.ts";
import { type Call, FileFlow } from "./file-flow.ts";
import type { Entry } from "./file-values.ts";

const CALLED: ReadonlySet<Expression["kind"]> = new Set(["call", "new", "instance"]);

/** Says what one expression or declaration is, as it is written. It follows no variable: `LocalFlow` does. */
export class ValueReader {
  readonly #factsOf: (file: IndexedFile) => CodeFacts;
  readonly #files = new Map<IndexedFile, FileFlow>();

  constructor(factsOf: (file: IndexedFile) => CodeFacts) {
    this.#factsOf = factsOf;
  }

  code(file: IndexedFile): FileFlow {
    return cached(this.#files, file, () => new FileFlow(file, this.#factsOf(file)));
  }

  /** The last name of `a.b.c`. */
  nameAt({ file, expr }: Origin): string {
    return this.code(file).nameAt(expr);
  }

  /** The same, but a parameter goes by its own name and not by that of its type. */
  variableNameAt(value: Origin): string {
    const code = this.code(value.file);
    const { callable = TOP_LEVEL, position = 0 } = code.parameterAt(value.expr) ?? {};
    return code.facts.callables[callable]?.parameters[position]?.name || this.nameAt(value);
  }

  /** The last name, looking through calls: `fixture` for `pytest.fixture(autouse=True)`. */
  calledNameAt({ file, expr }: Origin): string {
    const code = this.code(file);
    let callee = expr;
    for (
      let at = code.expressionAt(callee);
      "of" in at && CALLED.has(at.kind);
      at = code.expressionAt(callee)
    )
      callee = at.of;
    return code.nameAt(callee);
  }

  callAt(value: Origin | undefined): Call | undefined {
    return value && this.code(value.file).callAt(value.expr);
  }

  /** The text of a string literal, with `{}` for each hole of a template. */
  literalAt(value: Origin | undefined): string | undefined {
    const string = this.#expression(value);
    return string?.kind === "string" ? string.name : undefined;
  }

  /** The two parts of `holder.name`. */
  memberAt(value: Origin | undefined): { holder: Origin; name: string } | undefined {
    const member = this.#expression(value);
    if (!value || member?.kind !== "member") return undefined;
    return { holder: { file: value.file, expr: member.of }, name: member.name };
  }

  /** The two parts of the callee in `holder[key](...)` or `getattr(holder, key)(...)`. */
  computedCalleeOf({ callee }: Call): { holder: Origin; key: Origin } | undefined {
    const { file } = callee;
    const element = this.#expression(callee);
    const [key] = this.code(file).facts.parts.get(callee.expr) ?? [];
    if (element?.kind === "element" && key !== undefined)
      return { holder: { file, expr: element.of }, key: { file, expr: key } };
    const lookUp = this.callAt(callee);
    const [holder, name] = lookUp?.name === "getattr" ? lookUp.positional : [];
    return holder && name && { holder, key: name };
  }

  /** A function that is written here, with its index in the file's `callables`. */
  functionAt(value: Origin | undefined): (Callable & { index: number }) | undefined {
    const written = this.#expression(value);
    if (!value || written?.kind !== "function") return undefined;
    return this.code(value.file).numberedCallable(written.index);
  }

  /** The items of a list or tuple that is written here. */
  listAt(value: Origin | undefined): Origin[] | undefined {
    const list = this.#expression(value);
    return value && list?.kind === "list"
      ? list.items.map((expr) => ({ file: value.file, expr }))
      : undefined;
  }

  /** The entries of an object literal. A spread is an entry named `SPREAD`. */
  objectAt(value: Origin | undefined): Entry[] | undefined {
    const object = this.#expression(value);
    return value && object?.kind === "object" ? this.code(value.file).entriesAmong(object.items) : undefined;
  }

  /** The entries of an object or of a whole file, with the key of each that is no literal, as in `A::class => b`. */
  keyedEntries(file: IndexedFile, object?: Origin): (Entry & { key: Origin | undefined })[] {
    const code = this.code(file);
    const written = this.#expression(object);
    const items = object ? (written?.kind === "object" ? written.items : []) : code.facts.expressions.keys();
    return [...items].flatMap((item) => {
      const [expr] = code.facts.parts.get(item) ?? [];
      return code
        .entriesAmong([item])
        .map((it) => ({ ...it, key: expr === undefined ? undefined : { file, expr } }));
    });
  }

  /** The decorators of a TypeScript parameter. */
  parameterDecoratorsAt({ file, expr }: Origin): Call[] {
    const code = this.code(file);
    const parts = code.parameterAt(expr) && code.facts.parts.get(expr);
    return parts?.flatMap((part) => code.callAt(part) ?? []) ?? [];
  }

  /** The same as `callAt`, but also for `new Queue<Job>()`, whose value is recorded as its type. */
  constructionAt(value: Origin): Call | undefined {
    const made = this.callAt({ file: value.file, expr: value.expr - 1 });
    return made?.constructs && made.callee.expr === this.declaredTypeAt(value)?.expr
      ? made
      : this.callAt(value);
  }

  /** For the module that an import gives, the index of that import. */
  importAt(value: Origin | undefined): number | undefined {
    const module = this.#expression(value);
    return module?.kind === "import" ? module.index : undefined;
  }

  /** The declaration that a value is, which for a class or a variable is what its name is bound to. */
  siteAt(value: Origin): Site | undefined {
    const declared = this.#expression(value);
    return declared?.kind === "declaration" ? { file: value.file, declaration: declared.index } : undefined;
  }

  /** The type's name in a base or an annotation. */
  declaredTypeAt(value: Origin): Origin | undefined {
    const typed = this.#expression(value);
    return typed?.kind === "instance" ? { file: value.file, expr: typed.of } : undefined;
  }

  /** `Bill` for a value of the type `Repository<Bill>`. */
  typeArgumentsAt(value: Origin): Origin[] {
    const typed = this.#expression(value);
    return typed?.kind === "instance" ? typed.items.map((expr) => ({ file: value.file, expr })) : [];
  }

  /** The number in `list[2]`. */
  positionAt(value: Origin | undefined): number | undefined {
    const item = this.#expression(value);
    return item?.kind === "item" ? item.position : undefined;
  }

  /** `Bill` for `get<Bill>()` in Kotlin or C#. */
  typeArgumentsOf({ callee: { file, expr } }: Call): Origin[] {
    if (familyOf(file.language) === "csharp")
      return (this.code(file).facts.parts.get(expr) ?? []).map((part) => ({ file, expr: part }));
    const next = { file, expr: expr + 1 };
    const applied = this.#expression(next);
    return applied?.kind === "instance" && applied.of === expr ? this.typeArgumentsAt(next) : [];
  }

  /** What a map or a comprehension holds. */
  elementAt(value: Origin): Origin | undefined {
    const collection = this.#expression(value);
    return collection?.kind === "collection" ? { file: value.file, expr: collection.of } : undefined;
  }

  /** Whether it is a name that nothing in its file declares or imports. */
  isFreeName(value: Origin): boolean {
    return this.#expression(value)?.kind === "free";
  }

  /** Whether it is a parameter that a test runner fills by its name. */
  isFixture(value: Origin): boolean {
    return this.#expression(value)?.kind === "fixture";
  }

  /** Whether it is `this` or `self`. */
  isSelf(value: Origin): boolean {
    return this.#expression(value)?.kind === "self";
  }

  isSuper(value: Origin): boolean {
    return this.#expression(value)?.kind === "super";
  }

  /** Whether the source gives only its type. */
  isTyped(value: Origin): boolean {
    return this.#expression(value)?.kind === "instance";
  }

  /** Whether it is a string or an object literal, which cannot be run. */
  isData(value: Origin): boolean {
    return this.literalAt(value) !== undefined || this.objectAt(value) !== undefined;
  }

  /** The decorators, annotations or attributes of a declaration. */
  decoratorsOf({ file, declaration }: Site): Origin[] {
    return (this.code(file).facts.definitions[declaration]?.decorators ?? []).map((expr) => ({ file, expr }));
  }

  /** The types that a declaration inherits from, as it writes them. */
  writtenBasesOf({ file, declaration }: Site): Origin[] {
    return (this.code(file).facts.definitions[declaration]?.bases ?? []).map((expr) => ({ file, expr }));
  }

  hasModifier({ file, declaration }: Site, modifier: Modifier): boolean {
    return ((this.code(file).facts.definitions[declaration]?.modifiers ?? 0) & MODIFIERS[modifier]) !== 0;
  }

  valueOf({ file, declaration }: Site): Origin {
    return { file, expr: this.code(file).facts.definitions[declaration]?.value ?? UNKNOWN };
  }

  /** What is written for a declared type, an assigned member or a parameter's default. */
  writtenTo({ file, expr }: Origin): Origin[] {
    return (this.code(file).facts.written.get(expr) ?? []).map((value) => ({ file, expr: value }));
  }

  #expression(value: Origin | undefined) {
    return value && this.code(value.file).expressionAt(value.expr);
  }
}
