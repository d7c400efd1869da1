import { addTo } from "../base/groups.ts";
import { HOLE } from "../link/flow/strings.ts";
import type { IndexedFile } from "../store/snapshot.ts";
import { matcher } from "../system/http/clients/match.ts";
import type { Endpoint, EndpointMap } from "../system/http/index.ts";
import { ANY } from "../system/http/names.ts";
import { shapeOf } from "../system/http/paths.ts";
import { type Analysis, filesWithWord, remembered, siteAtLine } from "./analysis.ts";
import { isTestPath } from "./file-kinds.ts";
import { attributeUse } from "./reach/top-level.ts";
import type { Use } from "./reach/use.ts";
import { CHANCE } from "./weights.ts";

// Finds the tests that spell the path of a route. Test clients differ by framework and often lie behind a project's
// helpers, so the path is searched for, whatever call it is passed to.

/** A string that is a path, after a host or a base that is filled in. The query is left out. */
const PATH_LITERAL =
  /["'`](?:https?:\/\/[\w.:-]{1,80}|[$#]?\{[^{}]{0,80}\}|%[sv])?(\/(?:[$#]?\{[^{}]{0,80}\}|[^\s"'`?#{]){1,300})/g;
const FILLED_IN = /[$#]?\{[^{}]*\}|%[sdv]|\$\w+/g;
/** Just before the path: `.post(`, `postJson(`, `delete `, `"PUT", ` or `MethodGet, `. */
const METHOD = /(?:\b|Method)(get|post|put|patch|delete|head|options)(?:_?json|async)?\W{1,4}f?$/i;
const METHOD_REACH = 24;

/** The test code that spells a path which the endpoint serves. */
export async function testsSpelling(
  analysis: Analysis,
  map: EndpointMap,
  endpoint: Endpoint,
): Promise<Use[]> {
  const repo = analysis.snapshot.fileAt(endpoint.file)?.repo;
  const words = shapeOf(endpoint.path).filter((segment) => /[\p{L}\d]/u.test(segment));
  const [first = [], ...others] = words.map((word) => testsWithWord(analysis, word));
  const uses: Use[] = [];
  for (const file of first) {
    if (file.repo !== repo || !others.every((files) => files.has(file))) continue;
    for (const line of (await pathsSpelledIn(analysis, map)(file)).get(endpoint.key) ?? []) {
      const use = { user: siteAtLine(analysis, file, line), line, relation: "requests", doubt: "url-match" };
      uses.push(...attributeUse(analysis, { ...use, chance: CHANCE.call }));
    }
  }
  return uses;
}

const testsWithWord = remembered((analysis, word: string) => {
  return new Set(filesWithWord(analysis, word).filter(isTestPath));
});

/** Gives, for a file, the lines that spell a path of each endpoint. */
const pathsSpelledIn = remembered((analysis, { endpoints, requests }: EndpointMap) => {
  const match = matcher(endpoints);
  // On these lines the path is that of a known request, or of a route that the test registers itself.
  const explained = new Set([...requests, ...endpoints].map(({ file, line }) => `${line} ${file}`));
  const read = remembered(async ({ snapshot }, file: IndexedFile) => {
    const linesByKey = new Map<string, number[]>();
    for (const [index, text] of ((await snapshot.lines(file)) ?? []).entries()) {
      if (explained.has(`${index + 1} ${file.path}`)) continue;
      for (const request of requestsOn(text)) {
        for (const { key } of match({ ...request, file: file.path })) addTo(linesByKey, key, index + 1);
      }
    }
    return linesByKey;
  });
  return (file: IndexedFile) => read(analysis, file);
});

function requestsOn(text: string): { method: string; url: string }[] {
  return Array.from(text.matchAll(PATH_LITERAL), ({ 0: whole, 1: path = "", index }) => {
    const method = METHOD.exec(text.slice(Math.max(0, index - METHOD_REACH), index))?.[1];
    const continues =
      path.endsWith("/") &&
      /^["'`] ?[+.] ?[\w$]/.test(text.slice(index + whole.length, index + whole.length + 5));
    const url = path.replace(FILLED_IN, HOLE) + (continues ? HOLE : "");
    return { method: method?.toUpperCase() ?? ANY, url };
  });
}
