import type { MapSymbol, Outline } from "../api/graph.ts";
import { citation, counted, formatCount, printableName } from "../base/printable.ts";
import { type Declaration, qualifiedName } from "../extract/facts.ts";
import { hasParsedCode } from "../graph/sources/files.ts";
import { importTableOf } from "../link/import-table.ts";
import { openModules } from "../link/modules.ts";
import type { Scope } from "../search/scope.ts";
import type { IndexedFile, Snapshot } from "../store/snapshot.ts";
import { focusOn, NO_FOCUS } from "./outline/focus.ts";
import { type Entry, Ranking } from "./outline/ranking.ts";
import { signatureOf } from "./outline/signature.ts";
import { fitsIn, loadTokenCounter, mostThatFit } from "./tokens.ts";

export interface MapRequest {
  query?: string | undefined;
  scope: Scope;
  budget: number;
  from: string;
}

/** No line of the map is cheaper, which bounds how many can fit. */
const LEAST_TOKENS_PER_LINE = 6;
/** One file is weighed for each so many tokens: several times as many as will be shown. */
const TOKENS_PER_CANDIDATE = 15;
const LEAST_CANDIDATES = 60;

export async function buildMap(snapshot: Snapshot, request: MapRequest): Promise<Outline> {
  const { query, scope, budget, from } = request;
  const table = await importTableOf(snapshot);
  const code = snapshot.files.filter((file) => scope.has(file.id) && hasParsedCode(file));
  const codeScope = {
    size: code.length,
    has: (id: number) => scope.has(id) && hasParsedCode(snapshot.file(id)),
  };
  const focus = query === undefined ? NO_FOCUS : await focusOn(snapshot, table, query, codeScope);
  const ranking = new Ranking(snapshot, table, await openModules(snapshot), focus ?? NO_FOCUS);
  const entries = ranking
    .entries(code, Math.max(LEAST_CANDIDATES, Math.ceil(budget / TOKENS_PER_CANDIDATE)))
    .slice(0, Math.ceil(budget / LEAST_TOKENS_PER_LINE));

  const sources = new Map<IndexedFile, string[] | undefined>();
  for (const { file } of entries) if (!sources.has(file)) sources.set(file, await snapshot.lines(file));
  const countTokens = await loadTokenCounter(snapshot.services.ports.wasm);
  const showing = (count: number) => {
    const files = outlineOf(entries.slice(0, count), sources);
    const body = files.map(
      ({ path, symbols }) => `${citation(from, path)}\n${symbols.map(renderSymbol).join("")}`,
    );
    const notes = [
      !focus && "(Nothing matches the query, so this is the whole.)\n",
      describeRest(files.length, code.length),
    ];
    return { text: [...body, ...notes].filter(Boolean).join(""), files };
  };
  const fits = (count: number) => fitsIn(budget, showing(count).text, countTokens);
  const { text, files } = showing(fits(entries.length) ? entries.length : mostThatFit(entries.length, fits));
  return { text, tokens: countTokens(text), budget, files };
}

/** Files in the order of their best entry, and declarations in the order of their lines. */
function outlineOf(
  entries: readonly Entry[],
  sources: ReadonlyMap<IndexedFile, string[] | undefined>,
): Outline["files"] {
  const shown = new Map<IndexedFile, Set<Declaration>>();
  for (const { file, declaration, holder } of entries) {
    const declarations = shown.get(file) ?? new Set();
    shown.set(file, declarations.add(holder ?? declaration).add(declaration));
  }
  return [...shown].flatMap(([file, declarations]) => {
    const lines = sources.get(file);
    if (!lines) return [];
    const symbols = [...declarations].map((declaration): MapSymbol => {
      const { kind, line } = declaration;
      return { name: qualifiedName(declaration), kind, line, signature: signatureOf(declaration, lines) };
    });
    return [{ path: file.path, symbols: symbols.sort((a, b) => a.line - b.line) }];
  });
}

function renderSymbol(
  { name, line, signature }: MapSymbol,
  index: number,
  all: readonly MapSymbol[],
): string {
  // Several declarations on one line have the same text.
  if (all[index - 1]?.line === line) return "";
  return ` ${line}:${name.includes(".") ? "  " : " "}${printableName(signature)}\n`;
}

function describeRest(shown: number, total: number): string {
  if (total === 0) return "(No code is in scope. Check the path and the repo.)\n";
  if (shown === total) return "";
  return `(${formatCount(shown)} of ${counted(total, "code file")}. Steer with a path or a query, or raise the budget.)\n`;
}
