import type { ImpactStep } from "../../api/index.ts";
import { qualifiedName } from "../../extract/facts.ts";
import type { Analysis } from "../analysis.ts";
import { testsIn } from "../tests/recognise.ts";
import type { Arrival } from "./walk.ts";

/** The steps from a change to the end of a path. */
export function evidenceOf(analysis: Analysis, arrival: Arrival): ImpactStep[] {
  const steps: ImpactStep[] = [];
  for (let at: Arrival | undefined = arrival; at; at = at.before) {
    const { user, line, relation, doubt, via = [] } = at.use;
    if (relation === "changed") continue;
    const declaration = analysis.snapshot.declarationAt(user);
    const symbol = declaration ? qualifiedName(declaration) : testsIn(analysis, user.file).caseAt(line)?.name;
    steps.push({ path: user.file.path, line, ...(symbol && { symbol }), relation, ...(doubt && { doubt }) });
    for (const hop of via) {
      if (hop.file !== user.file) steps.push({ path: hop.file.path, line: hop.line, relation: "reexports" });
    }
  }
  const { path, line, symbol, lineIn } = arrival.change;
  steps.push({ path, line, ...(symbol && { symbol }), relation: "changed", ...(lineIn && { lineIn }) });
  return steps.reverse();
}
