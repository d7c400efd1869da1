import { useLayoutEffect } from "preact/hooks";
import { isSystemKind } from "../../core/api/graph.ts";
import type { Ask, AskInput, Hit } from "../../core/api/index.ts";
import { counted, printableName } from "../../core/base/printable.ts";
import { useAnswer } from "../state/answers.ts";
import { Cell, useCell } from "../state/cell.ts";
import { choice, go, linkTo, linkWith, parameter, type Route } from "../state/route.ts";
import { Matches } from "../ui/code.tsx";
import { Icon } from "../ui/icon.tsx";
import { Kind } from "../ui/parts.tsx";
import { Answered, Empty, Notice } from "../ui/states.tsx";
import { KINDS, SearchFilters } from "./search-filters.tsx";
import { SearchTips } from "./search-tips.tsx";

const FIRST_HITS = 40;
const MAX_HITS = 1000;

/** The search for which Enter was pressed. Its first hit is opened once it is there. */
export const entered = new Cell<Route | undefined>(undefined);

export function SearchView({ route }: { route: Route }) {
  const typed = parameter(route, "q");
  const filters = {
    repo: parameter(route, "repo"),
    lang: parameter(route, "lang"),
    kind: choice(route, "kind", KINDS),
    path: parameter(route, "path"),
  } satisfies Partial<AskInput>;
  const isFiltered = Object.values(filters).some(Boolean);
  // Filters alone list what passes them.
  const listed = isSystemKind(filters.kind) ? filters.kind : "file";
  const isListing = !typed && isFiltered && (filters.kind ?? listed) === listed;
  const query = isListing ? "*" : typed;
  // A longer list belongs to the query that it was asked for.
  const [count, longerFor] = (parameter(route, "more") ?? "").split(/ (.*)/s);
  const limit = longerFor === query ? Number(count) : FIRST_HITS;
  const input = { ...filters, limit, ...(isListing ? ({ kind: listed } as const) : { prefix: true }) };
  const asked = useAnswer("ask", query ? { query, ...input } : undefined);
  const showMore = () => go(linkWith({ more: `${Math.min(MAX_HITS, limit * 3)} ${query}` }), "replace");
  const isEntered = useCell(entered) === route;

  useLayoutEffect(() => {
    if (!isEntered || asked.pending) return;
    entered.value = undefined;
    const hit = document.querySelector<HTMLElement>("a.hit");
    // With the focus on the hit, the file takes it over when the hit goes.
    hit?.focus();
    hit?.click();
  });

  return (
    <main class="page search">
      <h1 class="unseen">Search</h1>
      <SearchFilters route={route} />
      {!query && <SearchTips />}
      {query && (
        <Answered asked={asked} wait="Searching">
          {(answer) =>
            answer.hits.length === 0 ? (
              <NoHits answer={answer} clear={isFiltered ? linkTo("search", { q: typed }) : undefined} />
            ) : (
              <>
                <Hits answer={answer} query={typed} />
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

function Hits({ answer, query }: { answer: Ask; query: string | undefined }) {
  const { hits, total, terms, truncated, match, capped, completed } = answer;
  const files = new Map<string, Hit[]>();
  for (const hit of hits) files.set(hit.path, [...(files.get(hit.path) ?? []), hit]);
  return (
    <>
      <p class="summary" role="status">
        {query
          ? `${truncated ? "The best " : ""}${counted(hits.length, "result")} in ${counted(files.size, "file")}`
          : `${truncated ? `The first ${hits.length} of ` : ""}${counted(total, "result")}`}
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
  if (terms.length === 0 && !clear) advice = "Punctuation alone is not indexed. Add a letter or a digit.";
  if (searchedFiles === 0)
    advice = clear ? "No indexed file passes these filters." : "This workspace has no indexed files.";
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
