import type { ImpactChange } from "../../api/index.ts";
import type { Language } from "../../base/languages.ts";
import { emptyFacts } from "../../extract/facts.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { type Analysis, topOf } from "../analysis.ts";
import { type Edit, splitLines } from "../edits/edit.ts";
import { attributeUse } from "../reach/top-level.ts";
import { testsIn } from "../tests/recognise.ts";
import { addDeclarations } from "./declarations.ts";
import { importersOfMissing } from "./former-users.ts";
import { changedAt, type Found } from "./found.ts";
import { addLinkChanges, importersOfFormerExports } from "./links.ts";
import { Side } from "./side.ts";
import { addTableUsers } from "./tables.ts";

/** Maps the changed lines of a source file to its declarations, imports and module-level code. */
export async function addCodeChanges(analysis: Analysis, edit: Edit, language: Language, found: Found) {
  const file = analysis.snapshot.fileAt(edit.path);
  const today = await todaysSide(analysis, file, edit, language);
  const other = await otherSide(analysis, edit, language);
  const first = found.changes.length;

  addDeclarations(analysis, edit, file, { today, other }, language, found);
  if (file) {
    addLinkChanges(analysis, file, edit, today, other, found);
    addModuleCode(analysis, file, edit, today, other, found);
  }
  await addTableUsers(analysis, file, { today, other }, found.changes.slice(first), found);
  addFileChange(analysis, file, edit, language, found);
  const change = found.changes[first];
  if (file && change && other) found.seed(change, importersOfFormerExports(analysis, file, today, other));
  const tests = file && testsIn(analysis, file);
  if (file && change && tests?.isRunnable && tests.isTestCode) {
    found.seed(change, [{ ...changedAt(topOf(file), change.lineIn ? 1 : change.line), isDeferred: true }]);
  }
}

async function todaysSide(analysis: Analysis, file: IndexedFile | undefined, edit: Edit, language: Language) {
  if (!file) return new Side(emptyFacts(), [], [], language);
  const { snapshot, binder } = analysis;
  const text = (await snapshot.lines(file)) ?? [];
  const facts = {
    declarations: snapshot.declarations(file),
    module: binder.module(file),
    code: binder.code(file),
  };
  return new Side(facts, text, edit.lines ?? [{ start: 1, end: text.length }], language);
}

async function otherSide(
  { snapshot }: Analysis,
  { other }: Edit,
  language: Language,
): Promise<Side | undefined> {
  if (!other) return undefined;
  const { createExtractor } = await import("../../extract/extractor.ts");
  const facts = await createExtractor(snapshot.services.ports.wasm).extract(other.text, language);
  return new Side(facts, splitLines(other.text), other.lines, language);
}

function addModuleCode(
  analysis: Analysis,
  file: IndexedFile,
  edit: Edit,
  today: Side,
  other: Side | undefined,
  found: Found,
) {
  const tests = testsIn(analysis, file);
  const status = edit.status === "added" ? "added" : "modified";
  const removed = today.codeLines.length === 0 ? other?.codeLines[0] : undefined;
  const lines = removed === undefined ? today.codeLines : [Math.min(removed, today.text.length) || 1];
  let change: ImpactChange | undefined;
  let previous = Number.NEGATIVE_INFINITY;
  for (const line of lines) {
    const symbol = tests.caseAt(line)?.name;
    const isNear = line - previous <= 3 || edit.lines === undefined;
    if (!change || !isNear || (symbol !== undefined && symbol !== change.symbol)) {
      change = { path: file.path, ...(symbol && { symbol }), line, status, kind: "module-code" };
      found.add(change);
    }
    found.seed(change, attributeUse(analysis, changedAt(topOf(file), line)));
    previous = line;
  }
}

/** A file that is gone from its path breaks whatever still imports it. */
function addFileChange(
  analysis: Analysis,
  file: IndexedFile | undefined,
  edit: Edit,
  language: Language,
  found: Found,
) {
  const { path, status, otherPath } = edit;
  if (status !== "deleted" && status !== "renamed") return;
  const isPending = file !== undefined && (status === "deleted" || edit.other?.isOlder === false);
  const change: ImpactChange = { path, line: 1, status, kind: "file" };
  if (otherPath !== undefined && !isPending) change.from = otherPath;
  if (!file) change.lineIn = "old-text";
  found.add(
    change,
    isPending ? [changedAt(topOf(file), 1)] : importersOfMissing(analysis, otherPath ?? path, language),
  );
  if (file && status === "renamed") {
    const declarations = analysis.snapshot.declarations(file);
    found.seed(
      change,
      declarations.map(({ line }, declaration) => changedAt({ file, declaration }, line)),
    );
  }
}
