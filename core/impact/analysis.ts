import { held } from "../base/dependencies.ts";
import { cached } from "../base/remember.ts";
import { wordsOf } from "../base/terms.ts";
import { TOP_LEVEL } from "../extract/code.ts";
import { TERMS } from "../extract/terms.ts";
import { type Binder, binderOf, type Site } from "../link/bind/index.ts";
import { LocalFlow } from "../link/flow/local-flow.ts";
import { type ImportTable, importTableOf } from "../link/import-table.ts";
import { type Modules, openModules } from "../link/modules.ts";
import { nodesIn } from "../nodes/nodes.ts";
import { InputSource } from "../store/inputs.ts";
import { defineKept } from "../store/kept.ts";
import type { IndexedFile, Snapshot } from "../store/snapshot.ts";
import { endpointIndexOf } from "../system/http/endpoint-index.ts";
import type { EndpointMap } from "../system/http/index.ts";
import { openRunners, type Runners } from "./runners/table.ts";
import { type SearchLimits, searchLimits } from "./weights.ts";

/** The linked workspace. */
export interface Analysis {
  snapshot: Snapshot;
  binder: Binder;
  flow: LocalFlow;
  modules: Modules;
  imports: ImportTable;
  runners: Runners;
  limits: SearchLimits;
  /** Read when it is first called. */
  routes(): EndpointMap;
}

export interface Place {
  file: IndexedFile;
  line: number;
}

export function analysisOf(snapshot: Snapshot): Promise<Analysis> {
  return snapshot.service(openAnalysis);
}

async function openAnalysis(snapshot: Snapshot): Promise<Analysis> {
  const binder = await binderOf(snapshot);
  const linked = {
    snapshot,
    binder,
    modules: await openModules(snapshot),
    imports: await importTableOf(snapshot),
  };
  const endpointIndex = await endpointIndexOf(snapshot);
  const runners = await held(() => openRunners(linked));
  const analysis: Analysis = {
    ...linked,
    limits: searchLimits(snapshot),
    flow: new LocalFlow(binder.code),
    routes: () => endpointIndex.map,
    get runners() {
      return runners();
    },
  };
  ANALYSIS_INPUTS.provide(snapshot, analysis);
  return analysis;
}

/** Makes a function of the analysis and one more argument work each answer out once. */
export function remembered<Key, Value>(compute: (analysis: Analysis, key: Key) => Value) {
  const table = () => new Map<Key, Value>();
  return (analysis: Analysis, key: Key): Value => {
    const known = cached(analysis.snapshot.service(workingState).tables, table, table) as Map<Key, Value>;
    return cached(known, key, () => computed(analysis, key, compute));
  };
}

const workingState = () => ({ lightened: 0, tables: new Map<unknown, Map<unknown, unknown>>() });

/** Lets go of what was worked out on the way to the results, if that has grown too large. */
export function lighten(analysis: Analysis): void {
  const { snapshot, binder } = analysis;
  const state = snapshot.service(workingState);
  if (state.lightened === snapshot.lighten()) return;
  state.lightened = snapshot.lighten();
  state.tables.clear();
  binder.forget();
  analysis.flow = new LocalFlow(binder.code);
}

function computed<Key, Value>(
  analysis: Analysis,
  key: Key,
  compute: (analysis: Analysis, key: Key) => Value,
) {
  lighten(analysis);
  return compute(analysis, key);
}

const ANALYSIS_INPUTS = new InputSource<Analysis>();

/**
 * The same for an answer of plain data that goes into many kept results. Those depend on the answer alone, so they
 * outlast an edit after which it comes out the same.
 */
export function compared<Key, Value>(compute: (analysis: Analysis, key: Key) => Value) {
  const read = ANALYSIS_INPUTS.define(compute);
  return ({ snapshot }: Analysis, key: Key) => read(snapshot, key) as Value;
}

/** The same as `compared`, and the answer is itself kept across edits. */
export function kept<Key extends IndexedFile | string | undefined, Value>(
  compute: (analysis: Analysis, key: Key) => Value,
  itemsIn?: (value: Awaited<Value>) => number,
) {
  const keep = defineKept(itemsIn);
  return compared((analysis, key: Key) =>
    keep(analysis.snapshot, typeof key === "object" ? key.id : (key ?? ""), () =>
      computed(analysis, key, compute),
    ),
  );
}

/** The same as `remembered`, and the answer is kept across edits. It must be plain data, or a promise of that. */
export function keptBy<Key, Value>(
  nameOf: (key: Key) => number | string,
  compute: (analysis: Analysis, key: Key) => Value,
  itemsIn?: (value: Awaited<Value>) => number,
) {
  const keep = defineKept(itemsIn);
  const table = () => new Map<number | string, Value>();
  return (analysis: Analysis, key: Key): Value => {
    const [{ snapshot }, name] = [analysis, nameOf(key)];
    return cached(snapshot.service(table), name, () =>
      keep(snapshot, name, () => computed(analysis, key, compute)),
    );
  };
}

export function keptBySite<Value>(compute: (analysis: Analysis, site: Site) => Value) {
  return keptBy(siteKey, compute);
}

export function keptByFile<Value>(compute: (analysis: Analysis, file: IndexedFile) => Value) {
  return keptBy(({ id }: IndexedFile) => id, compute);
}

/** The endpoint map for a result that is kept. */
export const comparedRoutes = compared((analysis, _: undefined) => analysis.routes());

export function topOf(file: IndexedFile): Site {
  return { file, declaration: TOP_LEVEL };
}

export function siteKey({ file, declaration }: Site): number {
  return file.id * 2 ** 22 + declaration + 1;
}

export function parentOf(analysis: Analysis, site: Site): Site {
  return { file: site.file, declaration: analysis.snapshot.declarationAt(site)?.parent ?? TOP_LEVEL };
}

export function importersOf({ imports, snapshot }: Analysis, file: IndexedFile): IndexedFile[] {
  return Array.from(imports.importersOf(file.id), (id) => snapshot.file(id));
}

/** The files whose code spells a name, in path order. */
export const filesMentioning = keptBy(String, ({ snapshot }, name: string) => {
  const ids = snapshot.structure.postings(TERMS.mention(name)).files.toSorted((a, b) => a - b);
  return ids.map((id) => snapshot.file(id));
});

export function decoratorNames({ flow }: Analysis, site: Site): string[] {
  return flow.decoratorsOf(site).map((decorator) => flow.calledNameAt(decorator));
}

/** The innermost declaration around a line. */
export function siteAtLine({ snapshot }: Analysis, file: IndexedFile, line: number): Site {
  return { file, declaration: nodesIn(snapshot, file).declarationAt(line) };
}

/** The files whose text has a word, whatever their language. */
export function filesWithWord({ snapshot }: Analysis, word: string): IndexedFile[] {
  const lists = wordsOf(word).map(({ whole }) => new Set(snapshot.text.postings(whole).files));
  const ids = [...(lists[0] ?? [])].filter((id) => lists.every((list) => list.has(id)));
  return ids.sort((a, b) => a - b).map((id) => snapshot.file(id));
}
