// Which embedding model a call uses, and who waits for its vectors.
import { messageOf, RepociteError } from "../../base/errors.ts";
import { counted, formatCount } from "../../base/printable.ts";
import { EmbeddedFiles, type Selection } from "../../context/meaning/embedded.ts";
import { embedQuery, meaningOf } from "../../context/meaning/scores.ts";
import { VectorStore } from "../../context/meaning/store.ts";
import type { Meaning } from "../../context/rank/evidence.ts";
import type { EmbeddingModel } from "../../ports.ts";
import type { Snapshot } from "../../store/snapshot.ts";
import type { ModelChoice } from "./model-choice.ts";
import type { QueryOptions, Session } from "./session.ts";

/** A served call waits this long for vectors, which is enough for those of a few edits. */
const PATIENCE_MS = 3000;
/** With fewer of the files embedded, those would be favoured over the rest. */
const LEAST_SHARE = 0.9;

type Call = QueryOptions & { session: Session };

/** Everyone who clones a repository gets its settings, so the lack of their model is a warning and not a failure. */
export async function openModel(
  { name, origin }: ModelChoice,
  { session, signal, warn }: Call,
): Promise<EmbeddingModel | undefined> {
  const { embeddings } = (await session.connect()).ports;
  if (!embeddings) throw new RepociteError("usage", "No embedding model can be used in this runtime.");
  try {
    return await embeddings.open(name, signal, origin);
  } catch (error) {
    if (origin !== "settings" || signal?.aborted) throw error;
    warn(
      `Files are ranked by words alone, since the semanticModel of repocite.json cannot be used. ${messageOf(error)}`,
    );
    return undefined;
  }
}

export async function meaningFor(
  model: EmbeddingModel,
  query: string,
  snapshot: Snapshot,
  selection: Selection,
  call: Call,
): Promise<Meaning | undefined> {
  if (snapshot.isPartial) {
    call.warn("Files are ranked by words alone until the whole workspace is parsed.");
    return undefined;
  }
  const target = await embedQuery(model, query, call.signal);
  const files = new EmbeddedFiles(snapshot, model);
  const wanted = files.wanted(selection);
  if (!call.served) return meaningOf(target, wanted, await files.embed(selection, call));

  const keys = wanted.map(({ key }) => key);
  let store = await VectorStore.open(snapshot.services.tables);
  if (!keys.every((key) => store.has(key))) {
    const paths = new Set(wanted.map(({ file }) => file.path));
    await atMost(PATIENCE_MS, embedInBackground(call.session, model, selection, paths));
    store = await VectorStore.open(snapshot.services.tables);
  }
  const done = keys.filter((key) => store.has(key)).length;
  const isEnough = done >= LEAST_SHARE * keys.length;
  if (done < keys.length) {
    const effect = isEnough ? "the others are" : "this answer is";
    call.warn(
      `Vectors are being built in the background (${formatCount(done)} of ${counted(keys.length, "file")}), so ${effect} ranked by words alone.`,
    );
  }
  return isEnough ? meaningOf(target, wanted, store) : undefined;
}

/** The job may run on a later snapshot, in which files have other ids. */
export function embedInBackground(
  session: Session,
  model: EmbeddingModel,
  { request }: Selection = {},
  paths?: ReadonlySet<string>,
): Promise<void> {
  return session.background.run(async (snapshot, signal) => {
    const scope = paths && { size: paths.size, has: (id: number) => paths.has(snapshot.file(id).path) };
    if (!snapshot.isPartial) await new EmbeddedFiles(snapshot, model).embed({ request, scope }, { signal });
  });
}

function atMost(ms: number, work: Promise<void>): Promise<void> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, ms);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
