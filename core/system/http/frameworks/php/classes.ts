import { isType } from "../../../../extract/facts.ts";
import { TERMS } from "../../../../extract/terms.ts";
import type { Origin, Site } from "../../../../link/bind/index.ts";
import { hierarchyOf } from "../../../../link/flow/classes.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { textOf } from "../../../../link/flow/strings.ts";
import { closestTo } from "../../../../store/closest.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";
import { filesWithAny } from "../../../../store/term-lookups.ts";
import { declaredHandler, methodOf, typesOf } from "../../../reading/handlers.ts";
import type { Handler } from "../../../reading/places.ts";
import { namesOf } from "../../names.ts";

/** Bases and traits of frameworks that bring no actions. */
const WITHOUT_ACTIONS =
  /^(Illuminate\\(Routing|Foundation\\(Auth\\Access|Validation|Bus))|Symfony\\|Psr\\|:)/;

/** The class that a string names. It may lack the start of its namespace, so the one that fits furthest is taken. */
export function classNamed(flow: Flow, from: IndexedFile, name: string): Site | undefined {
  const parts = name.split("\\").filter(Boolean);
  const own = parts.at(-1) ?? "";
  const types = filesWithAny(flow.snapshot, "structure", [TERMS.type(own)]).flatMap((file) => {
    const declaration = flow.snapshot
      .declarations(file)
      .findIndex((it) => isType(it.kind) && it.name === own);
    return declaration < 0 || file.language !== "php" || file.repo !== from.repo ? [] : { file, declaration };
  });
  const tails = parts.flatMap((_, at) => [
    `/Controllers/${parts.slice(at).join("/")}`,
    `/${parts.slice(at).join("/")}`,
  ]);
  for (const tail of tails) {
    const fitting = types.filter(({ file }) => `/${file.path}`.endsWith(`${tail}.php`));
    if (fitting.length > 0) return closestTo(from, fitting)[0];
  }
  return closestTo(from, types)[0];
}

/** The classes that `Name::class`, an instance or a string stands for. A string may go on with `@action` or `:action`. */
export function classesOf(flow: Flow, value: Origin | undefined, namespace = ""): Site[] {
  if (!value) return [];
  const written = flow.literalAt(value);
  // In `Name::class . ":action"` the class fills the hole.
  const [hole] = written?.startsWith("{}") ? (flow.code(value.file).facts.holes.get(value.expr) ?? []) : [];
  const types = typesOf(flow, hole === undefined ? value : { file: value.file, expr: hole });
  const name = types.length > 0 ? undefined : textOf(flow, value)?.split(/[@:]/)[0];
  const named = name && classNamed(flow, value.file, name.startsWith("\\") ? name : `${namespace}\\${name}`);
  return named ? [named] : types;
}

/** A class's action. Without that method it is the class, if that may get it from a package. */
export function actionOf(flow: Flow, type: Site, action: string): Handler[] {
  const method = methodOf(flow, type, action) ?? methodOf(flow, type, "__call");
  if (method) return [declaredHandler(flow, method)];
  const mayInherit = hierarchyOf(flow, type)
    .flatMap((it) => flow.writtenBasesOf(it))
    .some((base) => namesOf(flow, base).some((name) => !WITHOUT_ACTIONS.test(name)));
  return mayInherit ? [declaredHandler(flow, type)] : [];
}

/** Whether any file imports from a namespace, such as `Slim`. */
export function importsFrom({ snapshot }: Flow, from: IndexedFile, namespace: string): boolean {
  const terms = [
    TERMS.import(namespace),
    ...snapshot.structure.termsStartingWith(TERMS.import(`${namespace}\\`)),
  ];
  return filesWithAny(snapshot, "structure", terms).some(({ repo }) => repo === from.repo);
}
