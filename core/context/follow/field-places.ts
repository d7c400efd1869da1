// Finds the places that list a model's fields together, since a new field must be added to each.
import type { LineRange } from "../../api/index.ts";
import { roleOf, templateKind } from "../../base/file-role.ts";
import { nameOf } from "../../base/folders.ts";
import { lastCovering } from "../../base/ranges.ts";
import { termsOf, wordsOf } from "../../base/terms.ts";
import { inverseFrequency, rounded } from "../../search/bm25.ts";
import type { Postings } from "../../store/postings.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import { snakeCase } from "../../system/naming.ts";
import type { Model } from "./model.ts";

export interface FieldPlace extends LineRange {
  file: IndexedFile;
  /** A line that shows which declaration it lies in. */
  line: number;
  score: number;
}

interface Field {
  /** In lower case, without underscores. */
  spelling: string;
  postings: Postings[];
  rarity: number;
}

/** Whether a file draws part of a screen. */
export const isMarkup = (path: string) =>
  /\.(?:[jt]sx|vue|svelte)$/.test(path) || templateKind(path) !== undefined;

export const WINDOW_LINES = 14;
const MARGIN_LINES = 2;
const MAX_FILES_READ = 80;
/** Nearly every model has these, so they say nothing of which one a file is about. */
const COMMON_FIELDS = /^(?:id|pk|(?:created|updated|deleted)(?:_at|_on|_by)?|type|key|value|data)$/;
const WRITES = /create|update|store|save|insert|params|^(?:add|edit|post|put|patch)/i;
const WRITE_BONUS = 1.5;
const ASKED_BONUS = 1.25;

/** For each file of the product that names the model, its best stretch. `asked` are the task's other words. */
export async function placesOfFields(
  snapshot: Snapshot,
  model: Model,
  names: readonly string[],
  asked: ReadonlySet<string>,
): Promise<FieldPlace[]> {
  const { text, files } = snapshot;
  const squeezed = (name: string) => name.replaceAll("_", "");
  const postingsOf = (name: string) =>
    [...new Set([name, squeezed(name)])].map((term) => text.postings(term));
  const fields = [...new Set(names.map(snakeCase))]
    .filter((name) => !COMMON_FIELDS.test(name) && !model.names.includes(name))
    .map((name): Field => {
      const postings = postingsOf(name);
      const holders = new Set(postings.flatMap((list) => list.files)).size;
      return { spelling: squeezed(name), postings, rarity: inverseFrequency(holders, files.length) };
    });
  const naming = model.names.flatMap(postingsOf);
  const isNamed = (path: string) => {
    const terms = new Set(termsOf(path));
    return model.names.some((name) => name.split("_").every((part) => terms.has(part)));
  };

  const likely = files.flatMap((file) => {
    const role = roleOf(file.path);
    if (role !== "source" && !(role === "data" && isMarkup(file.path))) return [];
    const closeness = file === model.file || isNamed(nameOf(file.path)) ? 1 : isNamed(file.path) ? 0.85 : 0.3;
    if (closeness < 0.5 && !naming.some((list) => list.has(file.id))) return [];
    const held = fields.filter(({ postings }) => postings.some((list) => list.has(file.id)));
    const weight = closeness * (termsOf(file.path).some((term) => asked.has(term)) ? ASKED_BONUS : 1);
    return {
      file,
      held,
      weight,
      bound: weight * Math.sqrt(1 + held.reduce((sum, { rarity }) => sum + rarity, 0)),
    };
  });

  const places: FieldPlace[] = [];
  for (const { file, held, weight } of likely.sort((a, b) => b.bound - a.bound).slice(0, MAX_FILES_READ)) {
    const lines = (await snapshot.lines(file)) ?? [];
    const writers = snapshot
      .declarations(file)
      .filter(({ name, kind }) => /function|method/.test(kind) && WRITES.test(name));
    const writerAt = lastCovering(writers);
    const best = densest(fieldsOn(lines, file, held), (line) => (writerAt(line) >= 0 ? WRITE_BONUS : 1));
    // A handler may pass the whole model on, and spell none of its fields.
    const passing = writers.find(({ name, start, end }) => isNamed(name) && end - start < 3 * WINDOW_LINES);
    if (passing && (!best || writerAt(best.line) < 0) && !isMarkup(file.path)) {
      places.push({
        file,
        line: passing.line,
        start: passing.start,
        end: passing.end,
        score: Math.max(1, weight * Math.sqrt(1 + (best?.score ?? 0))),
      });
    } else if (best) places.push({ file, ...best, score: weight * Math.sqrt(1 + best.score) });
  }
  return places.sort((a, b) => b.score - a.score || a.file.id - b.file.id);
}

/** The index also finds `title` in `DialogTitle`, so each line is checked. In order of line. */
function fieldsOn(lines: readonly string[], file: IndexedFile, fields: readonly Field[]) {
  const spells = (line: number, { spelling }: Field) =>
    wordsOf(lines[line - 1] ?? "").some(
      ({ whole }) => whole.replaceAll("_", "").replace(/^[gs]et(?=...)/, "") === spelling,
    );
  return fields
    .flatMap((field) =>
      [...new Set(field.postings.flatMap((list) => list.linesIn(file.id)))]
        .filter((line) => spells(line, field))
        .map((line) => ({ line, field })),
    )
    .sort((a, b) => a.line - b.line);
}

/** The few lines whose distinct fields are rarest in sum. */
function densest(hits: readonly { line: number; field: Field }[], weightAt: (line: number) => number) {
  let best: Omit<FieldPlace, "file"> | undefined;
  const counts = new Map<Field, number>();
  let [first, sum] = [0, 0];
  const count = (field: Field, change: 1 | -1) => {
    const before = counts.get(field) ?? 0;
    counts.set(field, before + change);
    if (before === 0 || before + change === 0) sum += change * field.rarity;
  };
  for (const { line, field } of hits) {
    count(field, 1);
    for (let old = hits[first]; old && old.line <= line - WINDOW_LINES; old = hits[++first])
      count(old.field, -1);
    const score = rounded(sum * weightAt(line));
    if (best && score <= best.score) continue;
    best = {
      start: Math.max(1, (hits[first]?.line ?? line) - MARGIN_LINES),
      end: line + MARGIN_LINES,
      line,
      score,
    };
  }
  return best;
}
