// Which function is which, and where it is written.

import { TOP_LEVEL, UNKNOWN } from "../../extract/code.ts";
import { isType } from "../../extract/facts.ts";
import { TERMS } from "../../extract/terms.ts";
import { filesWithAny } from "../../store/term-lookups.ts";
import type { Origin, Site } from "../bind/index.ts";
import type { Call } from "./file-flow.ts";
import type { FunctionId } from "./file-values.ts";
import type { Flow } from "./flow.ts";

/** A method name that more types have says nothing about which one runs. */
const MAX_IMPLEMENTATIONS = 64;
const CONSTRUCTORS = new Set(["constructor", "__init__", "__construct", "initialize"]);

/** A function as one call runs it. */
export interface Invocation extends FunctionId {
  call: Call;
}

export const functionKey = ({ file, callable }: FunctionId) => `${file.id}:${callable}`;

export const isSameFunction = (a: FunctionId, b: FunctionId) =>
  a.file === b.file && a.callable === b.callable;

/** Whether a call is written in a function's body. */
export function isInside(flow: Flow, call: Call, { file, callable }: FunctionId): boolean {
  const code = flow.code(file);
  const { start = 0, end = 0 } = code.facts.callables[callable] ?? {};
  // A call on the function's last line may come after it.
  const isEarlier = call.expr < (code.functionAt(callable)?.expr ?? UNKNOWN);
  return call.file === file && call.line >= start && call.line <= end && isEarlier;
}

/** The declared function that holds a call. */
export function functionAround(flow: Flow, { file, owner }: Call): FunctionId | undefined {
  const body = flow.functionAt(flow.valueOf({ file, declaration: owner }));
  return body && { file, callable: body.index };
}

/** Whether a function is a method of the type that the expression `type` names. */
export function isMethodOf(flow: Flow, { file, callable }: FunctionId, type: Origin): boolean {
  if (file !== type.file) return false;
  const method = { file, declaration: flow.code(file).declarationOf(callable) ?? TOP_LEVEL };
  const declared = flow.siteAt(type);
  if (declared) return flow.snapshot.declarationAt(method)?.parent === declared.declaration;
  return method.declaration !== TOP_LEVEL && flow.binder.extensionOf(method)?.type === type.expr;
}

/** The class of which a function is a method. */
export function typeAround(flow: Flow, { file, callable }: FunctionId): Site | undefined {
  const declarations = flow.snapshot.declarations(file);
  const parent = declarations[flow.code(file).declarationOf(callable) ?? -1]?.parent ?? -1;
  const kind = declarations[parent]?.kind;
  return kind && isType(kind) ? { file, declaration: parent } : undefined;
}

export const isConstructorName = (name: string) => CONSTRUCTORS.has(name);

export function isConstructor(flow: Flow, { file, callable }: FunctionId): boolean {
  const declaration = flow.code(file).declarationOf(callable);
  return isConstructorName(flow.snapshot.declarations(file)[declaration ?? -1]?.name ?? "");
}

/** For a trait's method, the functions that implement it. */
export function implementationsOf(flow: Flow, method: Site): Origin[] {
  const holder = flow.snapshot.declarations(method.file)[
    flow.snapshot.declarationAt(method)?.parent ?? TOP_LEVEL
  ];
  const others = holder?.kind === "trait" ? flow.binder.overrides(method) : [];
  return others.slice(0, MAX_IMPLEMENTATIONS).map((it) => flow.valueOf(it));
}

/** The methods of the repository that have a call's name. An extension trait's are found in no other way. */
export function namesakeMethods(flow: Flow, call: Call): Origin[] {
  const { snapshot } = flow;
  const methods = filesWithAny(snapshot, "structure", [TERMS.method(call.name)])
    .filter(({ repo, language }) => repo === call.file.repo && language === call.file.language)
    .flatMap((file) =>
      snapshot
        .declarations(file)
        .flatMap(({ name, kind }, declaration) =>
          name === call.name && kind === "method" ? flow.valueOf({ file, declaration }) : [],
        ),
    );
  return methods.length > MAX_IMPLEMENTATIONS ? [] : methods;
}
