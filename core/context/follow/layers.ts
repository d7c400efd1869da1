// A task that changes a model's fields touches every layer, from the schema to the screen.

import { roleOf } from "../../base/file-role.ts";
import { addTo } from "../../base/groups.ts";
import { termsOf, wordsOf } from "../../base/terms.ts";
import { STOP_WORDS } from "../../search/english.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import { filesWithAny } from "../../store/term-lookups.ts";
import type { RequiredPassage } from "../pack/types.ts";
import type { Evidence } from "../rank/evidence.ts";
import { type FieldPlace, isMarkup, placesOfFields, WINDOW_LINES } from "./field-places.ts";
import { columnsOn, type Model, modelNamed, typesOf } from "./model.ts";

const LAYERS = ["schema", "model", "storage", "validation", "handler", "client", "form", "display"] as const;

type Layer = (typeof LAYERS)[number];

const SCHEMA = /migrat|alembic|(?:^|\/)schema\.rb$|\.sql$/i;
const CLIENT = /(?:^|\/)(?:hooks|components|frontend|client|sdk|assets|static|resources\/js|javascript)\//i;
const FORM = /^(?:form|edit|add|new|create)$/;
/** By the last word of a file's name, or else by its nearest folder that says. */
const BY_WORD: readonly [Layer, RegExp][] = [
  ["storage", /^(?:repos?|repository|repositories|query|queries|storage|dao|crud|services?|mappers?)$/],
  ["validation", /^(?:serializers?|dtos?|schemas?|validators?|forms?|requests?)$/],
  ["handler", /^(?:controllers?|routes?|routers?|apis?|handlers?|views?|resolvers?|endpoints?)$/],
];

const MIN_LAYERS = 3;
/** A layer's second file is shown if it scores this share of the first. */
const RUNNER_UP = 0.75;
const MAX_SCHEMA_FILES = 40;
const MAX_COLUMNS = 80;

export async function layersOfModel({ snapshot, request, scope }: Evidence): Promise<RequiredPassage[]> {
  const model = request.kind === "trace" ? undefined : modelNamed(snapshot, request.trace.text);
  if (!model) return [];
  const schema = await schemaOf(snapshot, model);
  const types = typesOf(snapshot, model);
  const fields = [...types.flatMap((type) => type.fields), ...(schema?.columns ?? [])];
  const asked = new Set(
    termsOf(request.trace.text).filter((term) => !STOP_WORDS.has(term) && !model.names.includes(term)),
  );

  const byLayer = new Map<Layer, Omit<FieldPlace, "score">[]>();
  if (schema) byLayer.set("schema", [schema]);
  for (const { start, end } of types) {
    addTo(byLayer, "model", {
      file: model.file,
      line: start,
      start,
      end: Math.min(end, start + 2 * WINDOW_LINES),
    });
  }
  const best = new Map<Layer, number>();
  for (const place of await placesOfFields(snapshot, model, fields, asked)) {
    const layer = place.file === model.file ? undefined : layerOf(place.file);
    if (!layer || layer === "schema" || !scope.has(place.file.id)) continue;
    // Most client code only passes the model along. The best places come first, so this is as good as a handler.
    if (layer === "client" && best.has("handler")) continue;
    if (!best.has(layer)) best.set(layer, place.score);
    const isClose = place.score >= RUNNER_UP * (best.get(layer) ?? 0);
    if (isClose && (byLayer.get(layer)?.length ?? 0) < 2) addTo(byLayer, layer, place);
  }
  const required = LAYERS.flatMap((label) =>
    (byLayer.get(label) ?? [])
      .filter(({ file }) => scope.has(file.id))
      .map(({ file, line, start, end }, place): RequiredPassage => {
        const around = snapshot
          .declarations(file)
          .findLastIndex((one) => one.start <= line && line <= one.end && one.kind !== "field");
        return {
          file,
          start,
          end,
          declaration: around < 0 ? undefined : around,
          label,
          isOptional: place > 0,
        };
      }),
  );
  return new Set(required.map(({ label }) => label)).size < MIN_LAYERS ? [] : required;
}

function layerOf({ path }: IndexedFile): Layer | undefined {
  const [name = "", ...folders] = path.split("/").reverse();
  const words = wordsOf(name.replace(/\..*/, "")).flatMap(({ parts }) => parts);
  if (isMarkup(path)) return words.some((word) => FORM.test(word)) ? "form" : "display";
  if (SCHEMA.test(path)) return "schema";
  if (CLIENT.test(path)) return "client";
  for (const word of [words.at(-1) ?? "", ...folders.map((folder) => folder.toLowerCase())]) {
    const [layer] = BY_WORD.find(([, pattern]) => pattern.test(word)) ?? [];
    if (layer) return layer;
  }
  return undefined;
}

/** Where the model's table is created, and its columns. A file with the whole schema is preferred to a migration. */
async function schemaOf(snapshot: Snapshot, { names, file: home }: Model) {
  const lists = names.map((name) => snapshot.text.postings(name));
  const isWhole = ({ path }: IndexedFile) => Number(/(?:schema|structure)\.\w+$/.test(path));
  const files = filesWithAny(snapshot, "text", names)
    .filter((file) => file.repo === home.repo && SCHEMA.test(file.path) && roleOf(file.path) !== "test")
    .sort((a, b) => isWhole(b) - isWhole(a));
  const creates = (text: string) =>
    names.includes(
      /(?:create[_ ]?(?:table|model)|Schema::create)\W{1,12}(?:if not exists\W{1,3}|name\W{1,4})?(?:\w+"?\."?)?(\w+)/i
        .exec(text)?.[1]
        ?.toLowerCase() ?? "",
    );
  for (const file of files.slice(0, MAX_SCHEMA_FILES)) {
    const lines = (await snapshot.lines(file)) ?? [];
    const named = lists.flatMap((list) => list.linesIn(file.id)).sort((a, b) => a - b);
    // The name may stand on the line after the call.
    const line = named.find(
      (at) => creates(lines[at - 1] ?? "") || creates(`${lines[at - 2]}${lines[at - 1]?.trim()}`),
    );
    if (line === undefined) continue;
    const body = lines.slice(line, line + MAX_COLUMNS);
    const length = body.findIndex((text) => /^(?:[)}\]]\W*|end)$/.test(text.trim()));
    const columns = body.slice(0, length < 0 ? undefined : length);
    return {
      file,
      line,
      start: line,
      end: line + Math.min(columns.length + 1, WINDOW_LINES),
      columns: columnsOn(columns),
    };
  }
  return undefined;
}
