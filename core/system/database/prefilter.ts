import { cached } from "../../base/remember.ts";
import { wordsOf } from "../../base/terms.ts";
import type { MentionKind } from "../../extract/mentions/mention.ts";
import { declaresTerm } from "../../store/name-terms.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import { filesWithAny, mentionsNamed } from "../../store/term-lookups.ts";
import { classNamesBehind } from "../naming.ts";
import { candidatesIn } from "./candidates.ts";
import { appliesTo, mappersOf, namingFiles } from "./mappers.ts";
import type { ClassRule, TableKind } from "./types.ts";

export const SQL_KINDS: readonly MentionKind[] = ["defines", "alters", "reads", "writes"];

const noOptions = () => undefined;
const squeezed = (name: string) => name.replaceAll("_", "");

/** A quick test that opens no binder. It misses only a collection that is named by another file's constant. */
export function mayBeTable(snapshot: Snapshot, kind: TableKind, name: string): boolean {
  if (!/^[\w\u0080-\uffff.-]+$/.test(name)) return false;
  if (kind === "table" && mentionsNamed(snapshot, SQL_KINDS, [name]).length > 0) return true;
  return filesWithModel(snapshot, kind, name).length > 0;
}

/** The few files in which something looks like a model of this name, whatever its case. No binder is needed. */
export function filesWithModel(snapshot: Snapshot, kind: TableKind, storeName: string): IndexedFile[] {
  const mappers = mappersOf(snapshot).filter((mapper) => mapper.kind === kind);
  const name = storeName.toLowerCase();
  if (mappers.length === 0) return [];
  const classNames = classNamesBehind(name);
  const declaring = filesWithAny(snapshot, "structure", classNames.map(declaresTerm));
  const words = [
    wordsOf(name).at(-1)?.whole ?? "",
    ...classNames.filter((word) => !name.includes("_") && word),
  ];
  const spelling = new Set(filesWithAny(snapshot, "text", words));

  const likely = new Set<IndexedFile>();
  for (const mapper of mappers) {
    for (const file of namingFiles(snapshot, mapper)) if (spelling.has(file)) likely.add(file);
    const { classes } = mapper;
    if (!classes) continue;
    // A option such as Django's `app_label` may change the default name, so those files are read as well.
    const adjusted = new Set(filesWithAny(snapshot, "structure", (classes.adjusts ?? []).map(declaresTerm)));
    for (const file of declaring.filter((other) => appliesTo(snapshot, mapper, other))) {
      const isAdjusted = adjusted.has(file) && name.includes("_");
      // Case decides only where underscores go, so most files can be turned away unread.
      const mayGive = (className: string) =>
        squeezed(classes.defaultName(className, file.path, noOptions)) === squeezed(name);
      if (isAdjusted || (classNames.some(mayGive) && defaultNames(snapshot, classes, file).has(name)))
        likely.add(file);
    }
  }
  return [...likely].filter((file) => candidateNames(snapshot, file).has(name));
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
    const candidates = candidatesIn(snapshot, file, snapshot.code(file));
    return new Set(candidates.map(({ name }) => name.toLowerCase()));
  });
}
