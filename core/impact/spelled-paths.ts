import { addTo, groupBy } from "../base/groups.ts";
import { HOLE } from "../link/flow/strings.ts";
import { matcher } from "../system/http/clients/match.ts";
import type { Endpoint, EndpointMap } from "../system/http/index.ts";
import { ANY } from "../system/http/names.ts";
import { joinPath, shapeOf } from "../system/http/paths.ts";
import {
  type Analysis,
  comparedRoutes,
  filesWithWord,
  keptByFile,
  remembered,
  siteAtLine,
} from "./analysis.ts";
import { isTestPath } from "./file-kinds.ts";
import { attributeUse } from "./reach/top-level.ts";
import type { Use } from "./reach/use.ts";
import { CHANCE } from "./weights.ts";

// Finds the tests that spell the path of a route outside the requests that were read. It may be passed to a client or
// a helper that no reader knows, so the path is searched for, whatever call it is passed to.

/** A string that is a path, after a host or a base that is filled in. The query is left out. */
const PATH_LITERAL =
  /["'`](?:https?:\/\/[\w.:-]{1,80}|[$#]?\{[^{}]{0,80}\}|%[sv])?(\/(?:[$#]?\{[^{}]{0,80}\}|[^\s"'`?#{]){1,300})/g;
const FILLED_IN = /[$#]?\{[^{}]*\}|%[sdv]|\$\w+/g;
/** Just before the path: `.post(`, `postJson(`, `delete `, `"PUT", ` or `MethodGet, `. */
const METHOD = /(?:\b|Method)(get|post|put|patch|delete|head|options)(?:_?json|async)?\W{1,4}f?$/i;
const METHOD_REACH = 24;
/** Just before a path that a test only expects: `assertRedirect(`, `redirect_to `, `.location == ` or `href=`. */
const EXPECTED =
  /(?:redirect(?:s|ed)?(?:_?to)?(?:url)?|location|assert(?:Dont)?See|assertLink\w{0,12}|href|action)\W{1,6}(?:\w{1,12}\W{1,3})?$/i;
const EXPECTED_REACH = 40;

/** The test code that spells a path which the endpoint serves. */
export async function testsSpelling(analysis: Analysis, endpoint: Endpoint): Promise<Use[]> {
  const repo = analysis.snapshot.fileAt(endpoint.file)?.repo;
  const words = shapeOf(endpoint.path).filter((segment) => /[\p{L}\d]/u.test(segment));
  const [first = [], ...others] = words.map((word) => testsWithWord(analysis, word));
  const uses: Use[] = [];
  for (const file of first) {
    if (file.repo !== repo || !others.every((files) => files.has(file))) continue;
    for (const line of (await pathsSpelledIn(analysis, file)).get(endpoint.key) ?? []) {
      const use = { user: siteAtLine(analysis, file, line), line, relation: "requests", doubt: "url-match" };
      uses.push(...attributeUse(analysis, { ...use, chance: CHANCE.call }));
    }
  }
  return uses;
}

const testsWithWord = remembered((analysis, word: string) => {
  return new Set(filesWithWord(analysis, word).filter(isTestPath));
});

const knownRequests = remembered((_, { endpoints, requests }: EndpointMap) => {
  // On these lines the path is that of a known request, or of a route that the test registers itself.
  const known = requests.filter(({ testOf, matches }) => !testOf || matches.length > 0);
  return {
    match: matcher(endpoints),
    explained: new Set([...known, ...endpoints].map(({ file, line }) => `${line} ${file}`)),
    sentBy: groupBy(
      known.filter(({ testOf }) => testOf),
      ({ file }) => file,
    ),
  };
});

/** The lines of a file that spell a path of each endpoint. */
const pathsSpelledIn = keptByFile(async (analysis, file) => {
  const { match, explained, sentBy } = knownRequests(analysis, comparedRoutes(analysis, undefined));
  const sent = new Set(sentBy.get(file.path)?.map(({ url }) => joinPath(url.replace(/^\w+:\/\/[^/]*/, ""))));
  // A path that is kept in a variable says nothing of the method, but the requests that use it do.
  const isExplained = ({ method, url, isExpected }: Spelling) =>
    method === ANY && (isExpected ? sent.size > 0 : sent.has(joinPath(url)));
  const linesByKey = new Map<string, number[]>();
  for (const { line, ...request } of await spellingsIn(analysis, file)) {
    if (explained.has(`${line} ${file.path}`) || isExplained(request)) continue;
    for (const { key } of match({ ...request, file: file.path })) addTo(linesByKey, key, line);
  }
  return linesByKey;
});

const spellingsIn = keptByFile(async ({ snapshot }, file) => {
  const lines = (await snapshot.lines(file)) ?? [];
  return lines.flatMap((text, index) => requestsOn(text).map((it) => ({ ...it, line: index + 1 })));
});

interface Spelling {
  method: string;
  url: string;
  isExpected: boolean;
}

function requestsOn(text: string): Spelling[] {
  return Array.from(text.matchAll(PATH_LITERAL), ({ 0: whole, 1: path = "", index }) => {
    const method = METHOD.exec(text.slice(Math.max(0, index - METHOD_REACH), index))?.[1];
    const continues =
      path.endsWith("/") &&
      /^["'`] ?[+.] ?[\w$]/.test(text.slice(index + whole.length, index + whole.length + 5));
    const url = path.replace(FILLED_IN, HOLE) + (continues ? HOLE : "");
    const isExpected = EXPECTED.test(text.slice(Math.max(0, index - EXPECTED_REACH), index));
    return { method: method?.toUpperCase() ?? ANY, url, isExpected };
  });
}
