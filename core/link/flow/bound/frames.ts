import { SPREAD, TOP_LEVEL, UNKNOWN } from "../../../extract/code.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import type { Origin } from "../../bind/index.ts";
import { type Call, type Parameter, RECEIVER } from "../file-flow.ts";
import type { Flow } from "../flow.ts";

/** A function, by its index in its file's `callables`. */
export interface FunctionId {
  file: IndexedFile;
  callable: number;
}

/** A function as one call runs it. */
export interface Frame extends FunctionId {
  call: Call;
}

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

/** Whether a parameter gathers the arguments that are left: those with a keyword, or the others. */
export function restKind(flow: Flow, { file, callable, position }: Parameter) {
  const code = flow.code(file);
  const parameter = code.facts.callables[callable]?.parameters[position];
  if (parameter?.name !== SPREAD) return undefined;
  const type = code.expressionAt(parameter.type);
  return file.language === "python" && type.kind === "collection" && type.items.length > 0
    ? "keywords"
    : "positional";
}

/** What a call gives for a parameter. Empty if it leaves it out. */
export function argumentsFor(flow: Flow, parameter: Parameter, call: Call): Origin[] {
  const rest = parameter.position === RECEIVER ? undefined : restKind(flow, parameter);
  if (rest) return rest === "positional" ? call.positional.slice(parameter.position) : [];
  const given = flow.argumentFor(parameter, call);
  return given ? [given] : [];
}

/** The value that a parameter has when it is left out. */
export function defaultsAt(flow: Flow, { file, expr }: Origin): Origin[] {
  const code = flow.code(file);
  const values = code.parameterAt(expr) ? code.facts.written.get(expr) : undefined;
  return (values ?? []).map((it) => ({ file, expr: it }));
}
