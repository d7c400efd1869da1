// Finds the files that may hold a model of some name, from the index and each file's own facts. It opens no binder.

import { overlapsAny } from "../../base/ranges.ts";
import { cached } from "../../base/remember.ts";
import { wordsOf } from "../../base/terms.ts";
import type { MentionKind } from "../../extract/mentions/mention.ts";
import { TERMS } from "../../extract/terms.ts";
import { LocalFlow } from "../../link/flow/local-flow.ts";
import { declaresTerm } from "../../store/name-terms.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import { filesWithAny, mentionsNamed } from "../../store/term-lookups.ts";
import { classNamesBehind } from "../naming.ts";
import { candidatesIn } from "./candidates.ts";
import { appliesTo, mappersFor, mappersOf, namingFiles } from "./mappers.ts";
import type { ClassRule, TableKind } from "./types.ts";

export const SQL_KINDS: readonly MentionKind[] = ["defines", "alters", "reads", "writes"];

/** Stands in a model's name for a part that its own file does not spell, such as an imported constant. */
const UNREAD = "__unread__";
const CONSTANT_KINDS = new Set(["constant", "variable", "field"]);

const localFlow = (snapshot: Snapshot) => new LocalFlow((file) => snapshot.code(file));
const noOptions = () => undefined;
const squeezed = (name: string) => name.replaceAll("_", "");

/** A quick test. It misses only a name that is put together from parts, or passed from one constant to another. */
export function mayBeTable(snapshot: Snapshot, kind: TableKind, name: string): boolean {
  if (!/^[\w\u0080-\uffff.-]+$/.test(name)) return false;
  if (kind === "table" && mentionsNamed(snapshot, SQL_KINDS, [name]).length > 0) return true;
  return filesWithModel(snapshot, kind, name).length > 0 || mayComeFromConstant(snapshot, kind, name);
}

/** Whether a constant spells the name, and a file that uses that constant has a model whose name it does not spell. */
function mayComeFromConstant(snapshot: Snapshot, kind: TableKind, name: string): boolean {
  const naming = new Set(namingFilesOf(snapshot, kind));
  if (naming.size === 0) return false;
  const postings = snapshot.text.postings(wordsOf(name).at(-1)?.whole ?? "");
  return postings.files.some((id, entry) => {
    const file = snapshot.file(id);
    if (mappersFor(snapshot, file).length === 0) return false;
    const spellsName = overlapsAny(
      Array.from(postings.linesAt(entry), (line) => ({ start: line, end: line })),
    );
    const constants = snapshot
      .declarations(file)
      .filter((it) => CONSTANT_KINDS.has(it.kind) && spellsName(it));
    const users = filesWithAny(
      snapshot,
      "structure",
      constants.map((it) => TERMS.mention(it.name)),
    );
    return (
      users.some((user) => naming.has(user) && hasUnreadName(snapshot, user)) &&
      hasLiteral(snapshot, file, name)
    );
  });
}

function hasLiteral(snapshot: Snapshot, file: IndexedFile, name: string): boolean {
  const flow = localFlow(snapshot);
  return flow
    .code(file)
    .values()
    .some((value) => flow.literalAt(value)?.toLowerCase() === name.toLowerCase());
}

/** The files with a table's model whose name only other files can tell. */
export function filesWithUnreadNames(snapshot: Snapshot): IndexedFile[] {
  return namingFilesOf(snapshot, "table").filter((file) => hasUnreadName(snapshot, file));
}

function namingFilesOf(snapshot: Snapshot, kind: TableKind): IndexedFile[] {
  return mappersOf(snapshot).flatMap((mapper) => (mapper.kind === kind ? namingFiles(snapshot, mapper) : []));
}

/** The few files in which something looks like a model of this name, whatever its case. */
export function filesWithModel(snapshot: Snapshot, kind: TableKind, tableName: string): IndexedFile[] {
  const mappers = mappersOf(snapshot).filter((mapper) => mapper.kind === kind);
  const name = tableName.toLowerCase();
  if (mappers.length === 0) return [];
  const classNames = classNamesBehind(name);
  const declaring = filesWithAny(snapshot, "structure", classNames.map(declaresTerm));
  const words = [
    wordsOf(name).at(-1)?.whole ?? "",
    ...classNames.filter((word) => !name.includes("_") && word),
  ];
  const spelling = new Set(filesWithAny(snapshot, "text", words));

  const hasName = (file: IndexedFile) => candidateNames(snapshot, file).has(name);
  const found = new Set(namingFilesOf(snapshot, kind).filter((file) => spelling.has(file) && hasName(file)));
  for (const mapper of mappers) {
    const { classes } = mapper;
    if (!classes) continue;
    // An option such as Django's `app_label` may change the default name, so those files are read as well.
    const adjusted = new Set(filesWithAny(snapshot, "structure", (classes.adjusts ?? []).map(declaresTerm)));
    for (const file of declaring.filter((other) => appliesTo(snapshot, mapper, other))) {
      const isAdjusted = adjusted.has(file) && name.includes("_");
      // Case decides only where underscores go, so most files can be turned away unread.
      const mayGive = (className: string) =>
        squeezed(classes.defaultName(className, file.path, noOptions)) === squeezed(name);
      const isLikely =
        isAdjusted || (classNames.some(mayGive) && defaultNames(snapshot, classes, file).has(name));
      if (isLikely && (hasName(file) || hasUnreadName(snapshot, file))) found.add(file);
    }
  }
  return [...found];
}

const defaultNamesByRule = () => new Map<ClassRule, Map<IndexedFile, Set<string>>>();
const candidateNamesByFile = () => new Map<IndexedFile, Set<string>>();

/** The tables that a file's declarations would have if each were a model. */
function defaultNames(snapshot: Snapshot, rule: ClassRule, file: IndexedFile): Set<string> {
  const byFile = cached(snapshot.memo(defaultNamesByRule), rule, () => new Map<IndexedFile, Set<string>>());
  return cached(byFile, file, () => {
    const types = snapshot.declarations(file).filter(({ kind }) => kind !== "method");
    return new Set(types.map(({ name }) => rule.defaultName(name, file.path, noOptions)));
  });
}

function candidateNames(snapshot: Snapshot, file: IndexedFile): Set<string> {
  return cached(snapshot.memo(candidateNamesByFile), file, () => {
    const candidates = candidatesIn(snapshot, localFlow(snapshot), file, UNREAD);
    return new Set(candidates.map(({ name }) => (name.includes(UNREAD) ? UNREAD : name.toLowerCase())));
  });
}

function hasUnreadName(snapshot: Snapshot, file: IndexedFile): boolean {
  return candidateNames(snapshot, file).has(UNREAD);
}
