// A variable whose name is a constant, or an argument of a project's own function, whatever that is called.

import { PARSED_LANGUAGES } from "../../base/languages.ts";
import { COMPUTED, isVariableName } from "../../extract/mentions/environment.ts";
import { mentionTerm } from "../../extract/mentions/mention.ts";
import type { Origin } from "../../link/bind/index.ts";
import { argumentFor } from "../../link/flow/arguments.ts";
import type { Parameter } from "../../link/flow/file-values.ts";
import type { Flow } from "../../link/flow/flow.ts";
import { HOLE, textsOf } from "../../link/flow/strings.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import type { VariableRead, VariableReader } from "./types.ts";

const MAX_WRAPPERS = 3;
const TERM = mentionTerm("environment", COMPUTED);
/** Stands for a parameter in a name, until a caller fills it in. */
const PARAMETER = "\0";
const READING_CALL = /^(?:getenv|lookupenv|getenvironmentvariable|var|var_os|env|get|fetch)$/i;
const KEY = /env(?:iron)?(?:\?\.)?\[ ?\$?([A-Za-z_]\w{0,99}) ?(?:\]| as )/i;

export const helpers: VariableReader = {
  name: "environment-helpers",
  filters: [{ languages: PARSED_LANGUAGES, terms: [TERM] }],
  async read(files, flow) {
    const reads: VariableRead[] = [];
    const postings = flow.snapshot.structure.postings(TERM);
    for (const file of files) {
      const lines = (await flow.snapshot.lines(file)) ?? [];
      for (const line of new Set(postings.linesIn(file.id))) {
        const key = KEY.exec(lines[line - 1] ?? "")?.[1];
        if (key) reads.push(...readsOfKey(flow, file, line, key));
        for (const { name, positional } of key ? [] : flow.code(file).callsOn(line))
          if (READING_CALL.test(name))
            reads.push(...readsOf(flow, positional[0], { file, line }, PARAMETER, 0));
      }
    }
    return reads;
  },
};

/** The facts keep no key of an index, so it is looked up by its name. */
function readsOfKey(flow: Flow, file: IndexedFile, line: number, key: string): VariableRead[] {
  const { callables } = flow.code(file).facts;
  const positionIn = (at: number) => callables[at]?.parameters.findIndex(({ name }) => name === key) ?? -1;
  const callable = callables.findLastIndex(
    ({ start, end }, at) => start <= line && line <= end && positionIn(at) >= 0,
  );
  if (callable >= 0)
    return readsByCallers(flow, { file, callable, position: positionIn(callable) }, PARAMETER, 0);
  const declaration = flow.snapshot.declarations(file).findIndex(({ name }) => name === key);
  return declaration < 0
    ? []
    : readsOf(flow, flow.valueOf({ file, declaration }), { file, line }, PARAMETER, 0);
}

/** `shape` is the variable's name, with a mark where the value goes. */
function readsOf(
  flow: Flow,
  value: Origin | undefined,
  { file, line }: { file: IndexedFile; line: number },
  shape: string,
  depth: number,
): VariableRead[] {
  let parameter: Parameter | undefined;
  const fill = ({ file, expr }: Origin) => {
    const found = flow.code(file).parameterAt(expr);
    parameter ??= found;
    return found && [found.position === parameter?.position ? PARAMETER : HOLE];
  };
  return textsOf(flow, value, fill).flatMap((text): VariableRead[] => {
    const name = shape.replaceAll(PARAMETER, () => text);
    if (parameter && name.includes(PARAMETER)) return readsByCallers(flow, parameter, name, depth);
    return isVariableName(name) ? [{ name, file: file.path, line, basis: "proven" }] : [];
  });
}

function readsByCallers(flow: Flow, parameter: Parameter, shape: string, depth: number): VariableRead[] {
  if (depth === MAX_WRAPPERS) return [];
  return flow
    .callSites(parameter)
    .flatMap((call) => readsOf(flow, argumentFor(flow, parameter, call), call, shape, depth + 1));
}
