import type { Ask, AskInput, Hit } from "../../core/api/index.ts";
import { counted, printableName } from "../../core/base/printable.ts";
import { useAnswer } from "../state/answers.ts";
import { choice, go, linkTo, linkWith, parameter, type Route } from "../state/route.ts";
import { Matches } from "../ui/code.tsx";
import { Icon } from "../ui/icon.tsx";
import { Kind } from "../ui/parts.tsx";
import { Answered, Empty, Notice } from "../ui/states.tsx";
import { KINDS, SearchFilters } from "./search-filters.tsx";
import { SearchTips } from "./search-tips.tsx";

const FIRST_HITS = 40;
const MAX_HITS = 1000;

export function SearchView({ route }: { route: Route }) {
  const query = parameter(route, "q");
  const filters = {
    repo: parameter(route, "repo"),
    lang: parameter(route, "lang"),
    kind: choice(route, "kind", KINDS),
    path: parameter(route, "path"),
  } satisfies Partial<AskInput>;
  // A longer list belongs to the query that it was asked for.
  const [count, longerFor] = (parameter(route, "more") ?? "").split(/ (.*)/s);
  const limit = longerFor === query ? Number(count) : FIRST_HITS;
  const asked = useAnswer("ask", query ? { query, ...filters, limit, prefix: true } : undefined);
  const showMore = () => go(linkWith({ more: `${Math.min(MAX_HITS, limit * 3)} ${query}` }), "replace");
  const isFiltered = Object.values(filters).some(Boolean);

  return (
    <main class="page search">
      <SearchFilters route={route} />
      {!query && <SearchTips />}
      {query && (
        <Answered asked={asked} wait="Searching">
          {(answer) =>
            answer.hits.length === 0 ? (
              <NoHits answer={answer} clear={isFiltered ? linkTo("search", { q: query }) : undefined} />
            ) : (
              <>
                <Hits answer={answer} query={query} />
                {answer.truncated && limit < MAX_HITS && (
                  <button type="button" class="button wide" onClick={showMore}>
                    Show more results
                  </button>
                )}
              </>
            )
          }
        </Answered>
      )}
    </main>
  );
}

function Hits({ answer, query }: { answer: Ask; query: string }) {
  const { hits, terms, truncated, match, capped, completed } = answer;
  const files = new Map<string, Hit[]>();
  for (const hit of hits) files.set(hit.path, [...(files.get(hit.path) ?? []), hit]);
  return (
    <>
      <p class="summary" role="status">
        {truncated && "The best "}
        {counted(hits.length, "result")} in {counted(files.size, "file")}
        {completed && (
          <>
            {" "}
            for <strong>{printableName(completed)}</strong>
          </>
        )}
        {match === "any" && ". No line has every word; these have some."}
      </p>
      {capped && (
        <Notice>Too many files could match, so some were not read. Narrow the search with a filter.</Notice>
      )}
      {[...files].map(([path, inFile]) => (
        <section class="card result" key={path} aria-label={path}>
          <header>
            <Icon name="file" />
            <a class="path" href={linkTo("file", { path })} tabIndex={-1}>
              <Matches
                text={printableName(path)}
                terms={inFile.some(({ kind }) => kind === "file") ? terms : []}
              />
            </a>
          </header>
          {inFile.map(({ line, text, symbol, kind, within }) => (
            <a class="hit" key={line} href={linkTo("file", { path, line, q: completed ?? query })}>
              <span class="hit-line">{line}</span>
              <code>
                <Matches text={text} terms={terms} />
              </code>
              <span class="hit-about">
                {symbol && kind && <Kind kind={kind} />}
                <span>{printableName(symbol ?? (within ? `in ${within}` : ""))}</span>
              </span>
            </a>
          ))}
        </section>
      ))}
    </>
  );
}

function NoHits({ answer: { terms, searchedFiles }, clear }: { answer: Ask; clear?: string }) {
  let advice = `Searched ${counted(searchedFiles, "file")}. Try other or fewer words.`;
  if (searchedFiles === 0)
    advice = clear ? "No indexed file passes these filters." : "This workspace has no indexed files.";
  if (terms.length === 0) advice = "Punctuation alone is not indexed. Add a letter or a digit.";
  return (
    <Empty icon="search" title="No results">
      <p role="status">{advice}</p>
      <p>
        {clear ? (
          <a href={clear}>Search without filters</a>
        ) : (
          <a href={linkTo("overview")}>See what was skipped</a>
        )}
      </p>
    </Empty>
  );
}
