// Scores `context` on labelled requests. docs/benchmarks/retrieval.md has the method.
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { answerFrom } from "../../core/context/context.ts";
import { confidenceSignals } from "../../core/context/rank/confidence.ts";
import { type Gathered, gatherSignals } from "../../core/context/rank/gather.ts";
import { rankFiles } from "../../core/context/rank/rank.ts";
import { foundGuesses } from "../../core/context/rank/terms.ts";
import { weigherOf } from "../../core/context/rank/weigher.ts";
import { REQUEST_KINDS } from "../../core/context/request/kinds.ts";
import { readRequest } from "../../core/context/request/request.ts";
import { CONFIDENCE_WEIGHTS, FILE_WEIGHTS, PASSAGE_WEIGHTS, WEIGHTS } from "../../core/context/weights.ts";
import { scopeOf } from "../../core/search/scope.ts";
import { FILE_CENTRES, PASSAGE_CENTRES } from "./retrieval/beliefs.ts";
import { eachCommit } from "./retrieval/commits.ts";
import { fitConfidence, type Outcome, printConfidence } from "./retrieval/confidence.ts";
import { fileExample, passageExamples } from "./retrieval/examples.ts";
import { type Example, fitTable } from "./retrieval/fit.ts";
import { fitMeaning, meaningBy } from "./retrieval/meaning.ts";
import { packScores, rankingScores, Tally } from "./retrieval/metrics.ts";
import { plainBm25 } from "./retrieval/plain-bm25.ts";
import { chooseRate, RATES, type Sizes } from "./retrieval/rates.ts";
import { REWORDINGS } from "./retrieval/rewordings.ts";
import { foreignRows, misguidedRows, type Row, readRows } from "./retrieval/rows.ts";

const { positionals, values: options } = parseArgs({
  allowPositionals: true,
  options: {
    fit: { type: "boolean" },
    reword: { type: "boolean" },
    misses: { type: "boolean" },
    only: { type: "string" },
    model: { type: "string" },
  },
});
if (positionals.length !== 3) {
  console.error(
    "Usage: npm run bench -- retrieval DATA CLONES WORK [--fit] [--reword] [--misses] [--only PATTERN] [--model MODEL]",
  );
  process.exit(2);
}
const [data, clones, work] = positionals.map((path) => resolve(path));
const rows = readRows(data).filter(({ set, repo, id }) =>
  new RegExp(options.only ?? "").test(`${set} ${repo} ${id}`),
);

const READINGS = [...REQUEST_KINDS, "lookup"] as const;

const byMeaning = await meaningBy(options.model);
const gather = async (snapshot, { query, terms }: Row, hasModel = true) =>
  gatherSignals(snapshot, readRequest(query, foundGuesses(snapshot, terms)), {
    scope: await scopeOf(snapshot, {}),
    byMeaning: hasModel ? byMeaning?.(snapshot, query) : undefined,
  });
const rank = (gathered: Gathered, weights) =>
  rankFiles(gathered, weigherOf(weights, "files", gathered.evidence));
const pathsOf = ({ files }) => files.map(({ candidate }) => candidate.file.path);
const alone = (gathered: Gathered) => ({ ...gathered, views: gathered.views.slice(0, 1) });

async function answer(row: Row, gathered: Gathered, weights) {
  const scope = await scopeOf(gathered.evidence.snapshot, {});
  return answerFrom(gathered, { ...row, known: [], explain: false, from: ".", scope }, weights);
}

async function fit() {
  const examples = { files: [] as Example[], passages: [] as Example[] };
  for await (const [row, snapshot] of eachCommit(rows, clones, work)) {
    const gathered = await gather(snapshot, row);
    examples.files.push(fileExample(row, gathered));
    examples.passages.push(...(await passageExamples(row, gathered)));
  }
  if (byMeaning) return fitMeaning(examples, READINGS);
  const files = fitTable(examples.files, Object.keys(FILE_WEIGHTS), FILE_CENTRES, READINGS);
  const passages = fitTable(examples.passages, Object.keys(PASSAGE_WEIGHTS), PASSAGE_CENTRES, READINGS);
  const tablesFor = (repo: string) => ({
    ...WEIGHTS,
    files: files.heldOut(repo),
    passages: passages.heldOut(repo),
  });

  const sizes: Sizes[] = [];
  const plain = rows.filter(({ set }) => set === "plain-questions");
  for await (const [row, snapshot] of eachCommit(plain, clones, work)) {
    const gathered = await gather(snapshot, row);
    const answers = RATES.map((leastRate) => answer(row, gathered, { ...tablesFor(row.repo), leastRate }));
    sizes.push({ repo: row.repo, tokens: (await Promise.all(answers)).map(({ tokens }) => tokens) });
  }
  return {
    tables: { files, passages },
    leastRate: chooseRate(sizes),
    heldOut: (repo: string) => ({
      ...tablesFor(repo),
      leastRate: chooseRate(sizes.filter((other) => other.repo !== repo)),
    }),
  };
}

const fitted = options.fit ? await fit() : undefined;
const tally = new Tally();
const outcomes: Outcome[] = [];
const asked = [...rows, ...foreignRows(rows), ...misguidedRows(rows)];
for await (const [row, snapshot] of eachCommit(asked, clones, work)) {
  const weights = fitted?.heldOut(row.repo) ?? WEIGHTS;
  const gathered = await gather(snapshot, row);
  const ranking = rank(gathered, weights);
  const packed = packScores(await answer(row, gathered, weights), row);
  const score = (method, paths, more = {}) =>
    tally.add(row, method, { ...rankingScores(paths, row), ...more });

  score(fitted ? "context, held out" : "context", pathsOf(ranking), packed);
  if (fitted) score("context, shipped weights", pathsOf(rank(gathered, WEIGHTS)));
  if (byMeaning) {
    const byWords = await gather(snapshot, row, false);
    score("no model", pathsOf(rank(byWords, WEIGHTS)), packScores(await answer(row, byWords, WEIGHTS), row));
  }
  score("no consensus", pathsOf(rank(alone(gathered), weights)));
  score("plain BM25", plainBm25(snapshot, `${row.query} ${row.terms ?? ""}`));
  for (const [name, reword] of options.reword ? Object.entries(REWORDINGS) : []) {
    const reworded = await gather(snapshot, { ...row, query: reword(row.query) });
    score(`words ${name}`, pathsOf(rank(reworded, weights)));
    score(`words ${name}, no consensus`, pathsOf(rank(alone(reworded), weights)));
  }
  const signals = confidenceSignals(gathered.evidence, ranking);
  outcomes.push({ row, kind: gathered.evidence.request.kind, signals, isHit: packed["file packed"] === 1 });
  const place = pathsOf(ranking).findIndex((path) => row.gold.includes(path)) + 1;
  if (options.misses && row.gold.length > 0 && place !== 1)
    console.log(`${row.set} ${row.id}: ${row.gold[0]} at ${place || "none"}, after ${pathsOf(ranking)[0]}`);
}
tally.print();
const confidence = fitted && !byMeaning ? fitConfidence(outcomes) : undefined;
printConfidence(outcomes, (repo) => confidence?.heldOut(repo) ?? CONFIDENCE_WEIGHTS);
for (const [name, { all }] of Object.entries(
  fitted ? { ...fitted.tables, ...(confidence && { confidence }) } : {},
)) {
  console.log(`\nWeights for ${name}, fitted on all rows:`);
  for (const [signal, weights] of Object.entries(all)) console.log(`  ${signal}: [${weights.join(", ")}],`);
}
if (fitted) console.log(`\nleastRate: ${fitted.leastRate}`);
