// Finds the files that may hold a model of some name, from the index and each file's own facts. It opens no binder.

import { overlapsAny } from "../../base/ranges.ts";
import { cached } from "../../base/remember.ts";
import { wordsOf } from "../../base/terms.ts";
import { isType } from "../../extract/facts.ts";
import type { MentionKind } from "../../extract/mentions/mention.ts";
import { TERMS } from "../../extract/terms.ts";
import { declaresTerm } from "../../store/name-terms.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import { filesWithAny, mentionsNamed } from "../../store/term-lookups.ts";
import { classNamesBehind } from "../naming.ts";
import { candidatesIn } from "./candidates.ts";
import { localFlow } from "./default-names.ts";
import { appliesTo, mappersFor, mappersOf, namingFiles } from "./mappers.ts";
import type { TableKind } from "./types.ts";

export const SQL_KINDS: readonly MentionKind[] = ["defines", "alters", "reads", "writes"];

/** Stands in a model's name for a part that its own file does not spell, such as an imported constant. */
const UNREAD = "__unread__";
const CONSTANT_KINDS = new Set(["constant", "variable", "field"]);

const noOptions = () => undefined;
const squeezed = (name: string) => name.replaceAll("_", "").toLowerCase();

const verdictsByName = () => new Map<string, boolean>();

/** A quick test. It misses only a name that is put together from parts, or passed from one constant to another. */
export function mayBeTable(snapshot: Snapshot, kind: TableKind, name: string): boolean {
  if (!/^[\w\u0080-\uffff.-]+$/.test(name)) return false;
  return cached(
    snapshot.memo(verdictsByName),
    `${kind}:${name}`,
    () =>
      (kind === "table" && mentionsNamed(snapshot, SQL_KINDS, [name]).length > 0) ||
      filesWithModel(snapshot, kind, name).length > 0 ||
      mayComeFromConstant(snapshot, kind, name),
  );
}

/** Whether a constant spells the name, and a file that uses that constant has a model whose name it does not spell. */
function mayComeFromConstant(snapshot: Snapshot, kind: TableKind, name: string): boolean {
  // A schema spells all its names itself.
  const inCode = mappersOf(snapshot).filter((mapper) => mapper.kind === kind && !mapper.schema);
  const naming = new Set(inCode.flatMap((mapper) => namingFiles(snapshot, mapper)));
  if (naming.size === 0) return false;
  const isUnread = (user: IndexedFile) => naming.has(user) && hasUnreadName(snapshot, user);
  return filesSpelling(snapshot, name).some((file) => {
    if (mappersFor(snapshot, file).length === 0) return false;
    const users = filesWithAny(
      snapshot,
      "structure",
      constantsAround(snapshot, file, name).map(TERMS.mention),
    );
    return users.some(isUnread) && hasLiteral(snapshot, file, name);
  });
}

const lastWord = (name: string) => wordsOf(name).at(-1)?.whole ?? "";

export function filesSpelling(snapshot: Snapshot, name: string): IndexedFile[] {
  return filesWithAny(snapshot, "text", [lastWord(name)]);
}

/** The names of a file's constants that may hold a name. */
export function constantsSpelling(snapshot: Snapshot, file: IndexedFile, name: string): string[] {
  const constants = constantsAround(snapshot, file, name);
  return constants.length > 0 && hasLiteral(snapshot, file, name) ? constants : [];
}

function constantsAround(snapshot: Snapshot, file: IndexedFile, name: string): string[] {
  const lines = snapshot.text.postings(lastWord(name)).linesIn(file.id);
  const spellsName = overlapsAny(Array.from(lines, (line) => ({ start: line, end: line })));
  return snapshot
    .declarations(file)
    .flatMap((it) => (CONSTANT_KINDS.has(it.kind) && spellsName(it) ? it.name : []));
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
  // A model's name may also be a string, which has all the words of its table's name.
  const start = name.slice(0, Math.max(0, name.indexOf("_")));
  const words = [lastWord(name), ...classNames.filter((word) => word.startsWith(start))];
  const spelling = new Set(filesWithAny(snapshot, "text", words));

  const hasName = (file: IndexedFile) => candidateNames(snapshot, file).has(name);
  const found = new Set(namingFilesOf(snapshot, kind).filter((file) => spelling.has(file) && hasName(file)));
  for (const mapper of mappers) {
    const { classes, library } = mapper;
    for (const [className, table] of library?.tables ?? [])
      if (table === name)
        for (const file of filesWithAny(snapshot, "structure", [TERMS.mention(className)])) found.add(file);
    if (!classes) continue;
    // An option such as Django's `app_label` may change the default name, so those files are read as well.
    const adjusted = new Set(filesWithAny(snapshot, "structure", (classes.adjusts ?? []).map(declaresTerm)));
    for (const file of declaring.filter((other) => appliesTo(snapshot, mapper, other))) {
      const isAdjusted = (classes.prefixed || adjusted.has(file)) && name.includes("_");
      // Case decides only where underscores go, so most files can be turned away unread.
      const mayGive = (className: string) =>
        squeezed(classes.defaultName(className, { snapshot, file }, noOptions) ?? "") === squeezed(name);
      const isLikely =
        (isAdjusted || classNames.some(mayGive)) &&
        snapshot
          .declarations(file)
          .some((it) => isType(it.kind) && classNames.includes(it.name.toLowerCase()));
      if (isLikely && (hasName(file) || hasUnreadName(snapshot, file))) found.add(file);
    }
  }
  return [...found];
}

const candidateNamesByFile = () => new Map<IndexedFile, Set<string>>();

function candidateNames(snapshot: Snapshot, file: IndexedFile): Set<string> {
  return cached(snapshot.memo(candidateNamesByFile), file, () => {
    const candidates = candidatesIn(snapshot, localFlow(snapshot), file, UNREAD);
    return new Set(candidates.map(({ name }) => (name.includes(UNREAD) ? UNREAD : name.toLowerCase())));
  });
}

function hasUnreadName(snapshot: Snapshot, file: IndexedFile): boolean {
  return candidateNames(snapshot, file).has(UNREAD);
}
