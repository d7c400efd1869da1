import { roleOf } from "../../../base/file-role.ts";
import type { Call } from "../file-flow.ts";
import type { FunctionId } from "../file-values.ts";
import { functionAround, isMethodOf } from "../functions.ts";
import type { BoundFlow } from "./bound-flow.ts";
import type { Variable } from "./watched-flow.ts";

/**
 * Splits a flow by the first of the variables that can be fixed: into one flow for each row of a table, or for each
 * call of a function. Empty if none can. `call` is the code that depends on them.
 */
export function casesOf(flow: BoundFlow, call: Call, variables: readonly Variable[]): BoundFlow[] {
  for (const kind of ["row", "parameters", "self"]) {
    for (const variable of variables.filter((it) => it.kind === kind)) {
      const cases = split(flow, call, variable);
      if (cases.length > 0) return cases;
    }
  }
  return [];
}

function split(flow: BoundFlow, call: Call, variable: Variable): BoundFlow[] {
  if (variable.kind === "row") return variable.rows.map((row) => flow.atRow(variable.table, row));
  if (variable.kind === "parameters") return byCaller(flow, call, variable);
  const method = functionAround(flow, flow.stack.at(-1)?.call ?? call);
  return method && isMethodOf(flow, method, variable.type) ? byCaller(flow, call, method) : [];
}

/** What a test passes says nothing of the application. */
function byCaller(flow: BoundFlow, call: Call, { file, callable }: FunctionId): BoundFlow[] {
  const isTest = (it: Call) => roleOf(it.file.path) === "test";
  return flow
    .callers(file, callable)
    .filter((caller) => isTest(call) || !isTest(caller))
    .flatMap((caller) => flow.entering({ file, callable, call: caller }) ?? []);
}
