import { EmbeddedFiles } from "../../../core/context/meaning/embedded.ts";
import { embedQuery, meaningOf } from "../../../core/context/meaning/scores.ts";
import { weigh } from "../../../core/context/rank/evidence.ts";
import { WEIGHTS, weightsFor } from "../../../core/context/weights.ts";
import { openModel } from "../../../runtimes/node/models/index.ts";
import { MEANING_CENTRES } from "./beliefs.ts";
import { type Example, fitTable } from "./fit.ts";

/** Makes what `gatherSignals` takes as `byMeaning`, for a model that is named as on the command line. */
export async function meaningBy(name: string | undefined) {
  if (name === undefined) return undefined;
  const model = await openModel(name);
  return (snapshot, query: string) => async (request) => {
    const files = new EmbeddedFiles(snapshot, model);
    const store = await files.embed({ request }, {});
    return meaningOf(await embedQuery(model, query), files.wanted({ request }), store);
  };
}

/** Fits the model's weights beside the score that the shipped weights give by words. */
export function fitMeaning(examples: Record<"files" | "passages", Example[]>, kinds) {
  const fit = (level: "files" | "passages") => {
    const reduced = examples[level].map((example) => {
      const { meaning, meaningPlace, ...byWords } = example.signals;
      const words = weigh(byWords, weightsFor(WEIGHTS[level], example.kind), example.isRight.length);
      return { ...example, kind: example.meaningKind, signals: { byWords: words, meaning, meaningPlace } };
    });
    return fitTable(reduced, Object.keys(WEIGHTS.meaning[level]), MEANING_CENTRES, kinds);
  };
  const [files, passages] = [fit("files"), fit("passages")];
  return {
    tables: { "the meaning of files": files, "the meaning of passages": passages },
    leastRate: WEIGHTS.leastRate,
    heldOut: (repo: string) => ({
      ...WEIGHTS,
      meaning: { files: files.heldOut(repo), passages: passages.heldOut(repo) },
    }),
  };
}
