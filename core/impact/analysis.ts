import { wordsOf } from "../base/terms.ts";
import { TOP_LEVEL } from "../extract/code.ts";
import { TERMS } from "../extract/terms.ts";
import { type Binder, binderOf, type Site } from "../link/bind/index.ts";
import { LocalFlow } from "../link/flow/local-flow.ts";
import { type ImportTable, importTableOf } from "../link/import-table.ts";
import { type Modules, openModules } from "../link/modules.ts";
import { nodesIn } from "../nodes/nodes.ts";
import type { IndexedFile, Snapshot } from "../store/snapshot.ts";
import { endpointIndexOf } from "../system/http/endpoint-index.ts";
import type { EndpointMap } from "../system/http/index.ts";
import { openRunners, type Runners } from "./runners/table.ts";

/** The linked workspace. */
export interface Analysis {
  snapshot: Snapshot;
  binder: Binder;
  flow: LocalFlow;
  modules: Modules;
  imports: ImportTable;
  runners: Runners;
  /** Read when it is first called. */
  routes(): EndpointMap;
}

export interface Place {
  file: IndexedFile;
  line: number;
}

export function analysisOf(snapshot: Snapshot): Promise<Analysis> {
  return snapshot.memo(openAnalysis);
}

async function openAnalysis(snapshot: Snapshot): Promise<Analysis> {
  const binder = await binderOf(snapshot);
  const linked = {
    snapshot,
    binder,
    flow: new LocalFlow((file) => binder.code(file)),
    modules: await openModules(snapshot),
    imports: await importTableOf(snapshot),
  };
  const endpointIndex = await endpointIndexOf(snapshot);
  return { ...linked, routes: () => endpointIndex.map, runners: await openRunners(linked) };
}

/** Makes a function of the analysis and one more argument work each answer out once. */
export function remembered<Key, Value>(compute: (analysis: Analysis, key: Key) => Value) {
  const table = () => new Map<Key, Value>();
  return (analysis: Analysis, key: Key): Value => {
    const known = analysis.snapshot.memo(table);
    if (!known.has(key)) known.set(key, compute(analysis, key));
    return known.get(key) as Value;
  };
}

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
export const filesMentioning = remembered(({ snapshot }, name: string) => {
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
