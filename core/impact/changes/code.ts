import type { ImpactChange } from "../../api/index.ts";
import { emptyFacts } from "../../extract/facts.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { type Edit, splitLines } from "../edits/edit.ts";
import { settle } from "../reach/top-level.ts";
import { type Scene, topOf } from "../scene.ts";
import { testsIn } from "../tests/recognise.ts";
import { addDeclarations } from "./declarations.ts";
import { importersOfMissing } from "./former-users.ts";
import { changedAt, type Found } from "./found.ts";
import { addLinkChanges, takersOfChangedExports } from "./links.ts";
import { Side } from "./side.ts";

/** Maps the changed lines of a source file to its declarations, imports and module-level code. */
export async function addCodeChanges(scene: Scene, edit: Edit, language: string, found: Found) {
  const file = scene.snapshot.fileAt(edit.path);
  const today = await todaysSide(scene, file, edit, language);
  const other = await otherSide(scene, edit, language);
  const first = found.changes.length;

  await addDeclarations(scene, edit, file, { today, other }, language, found);
  if (file) {
    addLinkChanges(scene, file, edit, today, other, found);
    addModuleCode(scene, file, edit, today, other, found);
  }
  addFileChange(scene, file, edit, language, found);
  const change = found.changes[first];
  if (file && change && other) found.seed(change, takersOfChangedExports(scene, file, today, other));
  const tests = file && testsIn(scene, file);
  if (file && change && tests?.isRunnable && tests.isTestCode) {
    found.seed(change, [{ ...changedAt(topOf(file), change.lineIn ? 1 : change.line), isDeferred: true }]);
  }
}

async function todaysSide(scene: Scene, file: IndexedFile | undefined, edit: Edit, language: string) {
  if (!file) return new Side(emptyFacts(), [], [], language);
  const { snapshot, binder } = scene;
  const text = (await snapshot.lines(file)) ?? [];
  const facts = {
    declarations: snapshot.declarations(file),
    module: binder.module(file),
    code: binder.code(file),
  };
  return new Side(facts, text, edit.lines ?? [{ start: 1, end: text.length }], language);
}

async function otherSide({ snapshot }: Scene, { other }: Edit, language: string): Promise<Side | undefined> {
  if (!other) return undefined;
  const { createExtractor } = await import("../../extract/extractor.ts");
  const facts = await createExtractor(snapshot.services.ports.wasm).extract(other.text, language);
  return new Side(facts, splitLines(other.text), other.lines, language);
}

function addModuleCode(
  scene: Scene,
  file: IndexedFile,
  edit: Edit,
  today: Side,
  other: Side | undefined,
  found: Found,
) {
  const tests = testsIn(scene, file);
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
    found.seed(change, settle(scene, changedAt(topOf(file), line)));
    previous = line;
  }
}

/** A file that is gone from its path breaks whatever still imports it. */
function addFileChange(
  scene: Scene,
  file: IndexedFile | undefined,
  edit: Edit,
  language: string,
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
    isPending ? [changedAt(topOf(file), 1)] : importersOfMissing(scene, otherPath ?? path, language),
  );
  if (file && status === "renamed") {
    const declarations = scene.snapshot.declarations(file);
    found.seed(
      change,
      declarations.map(({ line }, declaration) => changedAt({ file, declaration }, line)),
    );
  }
}
