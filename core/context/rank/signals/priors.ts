import { type FileRole, isTestHelper } from "../../../base/file-role.ts";
import { sum } from "../../../base/groups.ts";
import type { Declaration } from "../../../extract/facts.ts";
import type { Hint } from "../../request/intent.ts";
import type { Candidate } from "../candidates.ts";
import type { Evidence } from "../evidence.ts";
import { isCallable } from "../passages.ts";
import { type FileCategory, fileCategories } from "../roles.ts";

/** A function with no body, as in an interface or a header, has none. */
function linesOfLogic(declarations: Candidate["declarations"]): number {
  return sum(declarations.filter(isCallable), ({ signatureEnd, end }) => end - signatureEnd);
}

/** Rust keeps a file's tests in it. */
function isTestModule({ kind, name }: Declaration): boolean {
  return kind === "module" && /^tests?$/.test(name);
}

/** The priors of a file, such as being a test. They do not apply to a file that is asked for or quoted. */
export function priorSignals(
  { snapshot, request, candidates }: Evidence,
  quoted: ReadonlySet<number>,
  home?: string,
) {
  const isWanted = ({ role, declarations }: Candidate) =>
    request.wantedRoles.has(role) || (request.wantedRoles.has("test") && declarations.some(isTestModule));
  const hasRole = (...roles: FileRole[]) =>
    candidates.map((candidate) =>
      Number(roles.includes(candidate.role) && !isWanted(candidate) && !quoted.has(candidate.file.id)),
    );
  const category = snapshot.memo(fileCategories);
  const hasCategory = (...categories: FileCategory[]) =>
    candidates.map(({ file }) => Number(categories.includes(category(file.id))));
  const hinted = (hint: Hint, about: FileCategory) =>
    candidates.map((candidate) =>
      Number(request.hints.has(hint) && category(candidate.file.id) === about && !isWanted(candidate)),
    );
  return {
    messages: hasCategory("strings", "translation"),
    config: hasCategory("config"),
    template: hasCategory("template"),
    bundled: hasCategory("vendored"),
    testHelper: candidates.map(({ file }) => Number(isTestHelper(file.path))),
    testHint: hinted("test", "test"),
    testCodeHint: hinted("testCode", "test"),
    docsHint: hinted("docs", "docs"),
    configHint: hinted("config", "config"),
    test: hasRole("test"),
    docs: hasRole("docs"),
    data: hasRole("data"),
    example: hasRole("example", "vendored"),
    askedFor: candidates.map((candidate) => Number(isWanted(candidate))),
    onlyHere: candidates.map(({ file }) => Number(quoted.has(file.id))),
    home: candidates.map(({ file }) => Number(file.repo === home)),
    size: candidates.map(({ file }) => Math.log1p(snapshot.text.lengths[file.id] ?? 0) / 10),
    logic: candidates.map(({ declarations }) => Math.min(1, Math.log1p(linesOfLogic(declarations)) / 4)),
    hasCode: candidates.map(({ declarations }) => Number(declarations.some(isCallable))),
  };
}
