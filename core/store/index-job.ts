import type { Language } from "../base/languages.ts";
import { remembering } from "../base/remember.ts";
import { termsOf } from "../base/terms.ts";
import { readSource } from "../discover/source.ts";
import { encodeFacts, indexFacts } from "../extract/encoding.ts";
import type { Facts } from "../extract/facts.ts";
import type { WasmPort } from "../ports.ts";
import type { ContentSkip } from "./file-table.ts";
import { declaresTerm, nameTerm } from "./name-terms.ts";
import { type Run, RunBuilder } from "./run.ts";
import { storableTerm } from "./segment-format.ts";
import { TextIndexer } from "./text-indexer.ts";

export interface JobItem {
  hash: string;
  language: Language;
  bytes: Uint8Array;
  /** The keys of the documents to make. One that is absent exists already or is not wanted. */
  textKey?: string;
  structureKey?: string;
  /** Parsing this content killed a worker, so it is recorded as failed without another try. */
  fatal?: boolean;
}

export interface JobResult {
  text: Run;
  structure: Run;
  skipped: { hash: string; reason: ContentSkip }[];
  /** A parser crashed, and may have damaged the memory that all parsers of this thread share. */
  damaged: boolean;
}

export type IndexJob = (items: JobItem[]) => Promise<JobResult>;

/** Turns file contents into runs. The same function serves a worker and the calling thread. */
export function createIndexJob(wasm: WasmPort): IndexJob {
  const loadExtractor = async () => (await import("../extract/extractor.ts")).createExtractor(wasm);
  let extractor: Awaited<ReturnType<typeof loadExtractor>> | undefined;

  return async (items) => {
    const text = new RunBuilder();
    const structure = new RunBuilder();
    const texts = new TextIndexer(text);
    const skipped: JobResult["skipped"] = [];
    for (const item of items) {
      const source = readSource(item.bytes, item.language);
      if ("skip" in source) {
        skipped.push({ hash: item.hash, reason: source.skip });
        continue;
      }
      if (item.textKey) texts.add(item.textKey, source.text, source.isMasked);
      if (!item.structureKey) continue;
      if (item.fatal) {
        structure.endDocument({ key: item.structureKey, length: 0, problem: "parser-failed" });
        continue;
      }
      extractor ??= await loadExtractor();
      addFacts(structure, item.structureKey, await extractor.extract(source.text, item.language));
    }
    return {
      text: text.finish(),
      structure: structure.finish(),
      skipped,
      damaged: extractor?.damaged ?? false,
    };
  };
}

const termsOfName = remembering(10_000, (name) => termsOf(name).map(nameTerm));

function addFacts(builder: RunBuilder, key: string, facts: Facts): void {
  const add = (term: string, line: number) => builder.add(builder.termId(term), line);
  let length = 0;
  for (const { name, line } of facts.declarations.toSorted((a, b) => a.line - b.line)) {
    add(declaresTerm(name), line);
    for (const term of termsOfName(name)) {
      add(term, line);
      length++;
    }
  }
  indexFacts(facts, (term, line) => add(storableTerm(term), line));
  builder.endDocument({ key, length, problem: facts.problem }, encodeFacts(facts));
}
