import fc from "fast-check";
import { expect, test } from "vitest";
import { hasMixedWords, MIXED_WORDS, scanRuns, termsOfRun } from "../../core/base/terms.ts";
import { mergeRuns } from "../../core/store/merge-runs.ts";
import { RunBuilder } from "../../core/store/run.ts";
import { encodeTerms } from "../../core/store/segment-format.ts";
import { TextIndexer } from "../../core/store/text-indexer.ts";

function expectPlainTerms(texts: string[]) {
  const [quick, plain] = [new RunBuilder(), new RunBuilder()];
  const indexer = new TextIndexer(quick);
  for (const [index, text] of texts.entries()) {
    indexer.add(`${index}`, text);
    if (hasMixedWords(text)) plain.add(plain.termId(MIXED_WORDS), 1);
    let length = 0;
    scanRuns(text, (run, line) => {
      for (const term of termsOfRun(run)) plain.add(plain.termId(term), line);
      length += termsOfRun(run).length;
    });
    plain.endDocument({ key: `${index}`, length });
  }
  expect(quick.finish()).toEqual(plain.finish());
}

test("a text gets the terms of its runs, on their lines", () => {
  const unit = fc.oneof(fc.constantFrom(..."abAB_1 \n.é語"), fc.string({ unit: "binary", maxLength: 1 }));
  fc.assert(fc.property(fc.array(fc.string({ unit, maxLength: 60, size: "max" })), expectPlainTerms), {
    seed: 1,
  });
});

test("runs are still known after the table has grown", () => {
  const text = Array.from({ length: 3000 }, (_, index) => `get${index.toString(36)}Name`).join("\n");
  expectPlainTerms([text, text]);
});

test("a run's terms are in the order of their strings, and merging runs gives the run of all their documents", () => {
  const term = fc.string({ unit: fc.constantFrom(..."abé語\uff41\ue000😀"), maxLength: 6 });
  const runOf = (documents: string[][]) => {
    const builder = new RunBuilder();
    for (const terms of documents) {
      for (const [index, term] of terms.entries()) builder.add(builder.termId(term), index + 1);
      builder.endDocument({ key: "", length: terms.length });
    }
    return builder.finish();
  };
  const check = (documents: string[][]) => {
    expect(runOf(documents).terms).toEqual(encodeTerms([...new Set(documents.flat())].sort()));
    expect(mergeRuns(documents.map((terms) => runOf([terms])))).toEqual(runOf(documents));
  };
  fc.assert(fc.property(fc.array(fc.array(term, { maxLength: 200, size: "max" })), check), {
    seed: 1,
    numRuns: 30,
  });
});
