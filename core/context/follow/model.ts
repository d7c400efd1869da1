// The model that a task changes, and the fields that it has today.

import { isProduct } from "../../base/file-role.ts";
import { groupBy } from "../../base/groups.ts";
import { type Declaration, isType } from "../../extract/facts.ts";
import { STOP_WORDS } from "../../search/english.ts";
import { declaresTerm } from "../../store/name-terms.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import { filesWithAny } from "../../store/term-lookups.ts";
import { classNamesBehind, plural, snakeCase } from "../../system/naming.ts";

export interface Model {
  /** In snake case, singular and plural. */
  names: [string, string];
  file: IndexedFile;
  declaration: number;
}

const MAX_TASK_WORDS = 60;
const CHANGES =
  /\b(?:add(?:ing)?|introduce|store|save|record|track|give|remove|drop|delete|rename|make|new)\b/i;
/** Such as "where do we add the flag", which asks for no change. */
const ASKS_OF_TODAY = /^(?:where|why|when|who|how) (?:do (?!I )|does|is|are|did)/i;
const ATTRIBUTE = /\b(?:columns?|fields?|attributes?|propert(?:y|ies)|flags?)\b/i;
/** The words after which a task names the model, as in "a column to each item". */
const INTRODUCES = /^(?:to|on|in|from|of|for|give)$/;
const MODEL_PLACE = /model|entit|domain|schema|aggregate|\.prisma$/i;

/** The model that a short task names, if it is to gain, lose or change a field. */
export function modelNamed(snapshot: Snapshot, task: string): Model | undefined {
  const written = task.match(/[\p{L}_]+/gu) ?? [];
  if (
    written.length > MAX_TASK_WORDS ||
    ASKS_OF_TODAY.test(task) ||
    !CHANGES.test(task) ||
    !ATTRIBUTE.test(task)
  )
    return undefined;
  const words = written.map(snakeCase);
  let best: { model: Model; score: number } | undefined;
  for (const [at, word] of words.entries()) {
    if (STOP_WORDS.has(word) || ATTRIBUTE.test(word)) continue;
    const before = words
      .slice(Math.max(0, at - 3), at)
      .findLast((one) => !/^(?:the|an?|each|every|all|our)$/.test(one));
    for (const name of [word, `${word}_${words[at + 1]}`]) {
      const next = words[at + (name === word ? 1 : 2)] ?? "";
      const cues = Number(INTRODUCES.test(before ?? "")) + Number(/^(?:tables?|models?|entity)$/.test(next));
      // In "a title field", the word is the field's name.
      for (const { score, ...model } of ATTRIBUTE.test(next) && cues === 0
        ? []
        : declaredAs(snapshot, name)) {
        const total = score + 3 * cues + (name === word ? 0 : 1);
        if (!best || total > best.score) best = { model, score: total };
      }
    }
  }
  return best?.model;
}

function declaredAs(snapshot: Snapshot, name: string): (Model & { score: number })[] {
  const spellings = classNamesBehind(name).filter((one) => one.length >= name.replaceAll("_", "").length - 3);
  const files = filesWithAny(snapshot, "structure", spellings.map(declaresTerm)).filter(({ path }) =>
    isProduct(path),
  );
  return files.flatMap((file) => {
    const declarations = snapshot.declarations(file);
    return declarations.flatMap((declared, declaration) => {
      if (!isModelLike(declared) || !spellings.includes(declared.name.toLowerCase())) return [];
      const singular = snakeCase(declared.name);
      const size = Math.log10(1 + declared.end - declared.start) / 2;
      const score =
        2 * Number(MODEL_PLACE.test(file.path)) +
        Number(/^(?:class|struct|model)$/.test(declared.kind)) +
        size;
      return { names: [singular, plural(singular)] as Model["names"], file, declaration, score };
    });
  });
}

function isModelLike({ kind }: Declaration): boolean {
  return isType(kind) ? kind !== "enum" : kind === "model";
}

/** The model, and the types in its file that hold its fields under its name, such as `ItemBase` and `ItemUpdate`. */
export function typesOf(snapshot: Snapshot, { file, declaration }: Model) {
  const declarations = snapshot.declarations(file);
  const own = declarations[declaration]?.name;
  const fields = groupBy(
    declarations.filter(({ kind }) => kind === "field"),
    ({ parent }) => parent,
  );
  return declarations.flatMap(({ name, start, end }, index) => {
    const isKin = fields.has(index) && name.replace(/(?:Base|Create|Update)$/, "") === own;
    return index === declaration || isKin
      ? { start, end, fields: (fields.get(index) ?? []).map((field) => field.name) }
      : [];
  });
}

/** The columns on the lines of a schema or migration: the first quoted word of each, or else its first word. */
export function columnsOn(lines: readonly string[]): string[] {
  return lines.flatMap(
    (line) => (/["'`:]([a-z]\w+)\b/i.exec(line) ?? /^\s*([a-z]\w+) /.exec(line))?.[1] ?? [],
  );
}
