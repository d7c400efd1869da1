// Finds the test cases of a file: functions that are named or annotated as tests, and calls such as `it(...)`.

import { TOP_LEVEL } from "../../extract/code.ts";
import { type Declaration, isType, qualifiedName } from "../../extract/facts.ts";
import type { Call } from "../../link/flow/file-flow.ts";
import { chainOf } from "../../link/flow/references.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { type Analysis, decoratorNames } from "../analysis.ts";
import { rulesOf } from "../languages.ts";

export interface TestCase {
  name: string;
  line: number;
  start: number;
  end: number;
  /** `TOP_LEVEL` for a case that a call makes, such as `it("adds", ...)`. */
  declaration: number;
}

const TEST_ANNOTATION =
  /^(?:test|rstest|test_case|bench|(?:Parameterized|Repeated|DataTest)?Test(?:Factory|Template|Method|Case|CaseSource)?|Fact|Theory)$/;
const CASE_CALL =
  /^(?:it|@?test|testWidgets|specify|scenario|example|fit|should|TEST_CASE|SCENARIO|\(test\))$/;
const CASE_HOLDER = /^(?:Deno|t|QUnit)$/;
const CASE_MACRO =
  /^(?:TEST|TEST_F|TEST_P|TYPED_TEST|TYPED_TEST_P|TEST_CASE|BOOST_AUTO_TEST_CASE|START_TEST)$/;

export function declaredCases(analysis: Analysis, file: IndexedFile, isTestCode: boolean): TestCase[] {
  const isAnnotating = rulesOf(file.language).annotatesTests;
  if (!isTestCode && !isAnnotating) return [];
  const declarations = analysis.snapshot.declarations(file);
  return declarations.flatMap((declaration, index) => {
    if (declaration.kind !== "function" && declaration.kind !== "method") return [];
    const parent = declarations[declaration.parent ?? TOP_LEVEL];
    const decorators = decoratorNames(analysis, { file, declaration: index });
    const isCase =
      (isAnnotating && decorators.some((name) => TEST_ANNOTATION.test(name))) ||
      (isTestCode && decorators.some((name) => CASE_MACRO.test(name))) ||
      (isTestCode && !decorators.includes("fixture") && isNamedLikeCase(analysis, file, declaration, parent));
    const { line, start, end } = declaration;
    return isCase ? { name: qualifiedName(declaration), line, start, end, declaration: index } : [];
  });
}

function isNamedLikeCase(
  analysis: Analysis,
  file: IndexedFile,
  { name }: Declaration,
  parent?: Declaration,
): boolean {
  const { fixedTestNames, ignoresTestNames } = rulesOf(file.language);
  if (fixedTestNames) return fixedTestNames.case.test(name);
  if (ignoresTestNames) return false;
  if (parent && !isType(parent.kind) && parent.kind !== "module") return false;
  if (name.startsWith("test") || CASE_MACRO.test(name) || (parent && name === "runTest")) return true;
  return analysis.runners.taking(file).some(({ isCaseName }) => isCaseName?.(name));
}

/** Cases such as `it("adds", () => {})`, `test.each(rows)("adds", ...)` and `it "adds" do`. */
export function calledCases({ flow }: Analysis, file: IndexedFile): TestCase[] {
  const code = flow.code(file);
  // Listing a file's calls takes much room, and most languages have no such cases.
  if (!code.values().some((it) => CASE_CALL.test(flow.nameAt(it)))) return [];
  const namesCase = ({ callee }: Call): boolean => {
    const chain = chainOf(code, callee.expr);
    // A subtest such as `t.test(...)` runs only as a part of the case that passes `t`.
    if (chain.some(({ expr }) => code.parameterAt(expr))) return false;
    const named = chain.find((link) => CASE_CALL.test(flow.nameAt(link)));
    const holder = flow.memberAt(named)?.holder;
    if (!holder) return named !== undefined;
    return CASE_HOLDER.test(flow.calledNameAt(holder)) || flow.isSelf(holder);
  };
  return code.calls.flatMap((call) => {
    const body = call.positional.map((item) => flow.functionAt(item)).findLast(Boolean);
    if (!body || call.constructs || !namesCase(call)) return [];
    // A call of what another call returns, as in `test.each(rows)(...)`, has no line of its own.
    const line = call.name === "" ? body.start : Math.min(call.line, body.start);
    const name = flow.literalAt(call.positional[0]) ?? `line ${line}`;
    return { name, line, start: line, end: body.end, declaration: TOP_LEVEL };
  });
}
