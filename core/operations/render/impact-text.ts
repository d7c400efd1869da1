import type {
  Impact,
  ImpactBoundary,
  ImpactChange,
  ImpactEndpoint,
  ImpactPath,
  ImpactStep,
  ImpactTest,
} from "../../api/index.ts";
import { groupBy } from "../../base/groups.ts";
import { citation, formatCount, printableName } from "../../base/printable.ts";
import type { View } from "../operation.ts";
import {
  andOthers,
  changeWords,
  channelGroups,
  hiddenBy,
  lineNote,
  sourceWords,
  summaryWords,
  withoutKind,
} from "./impact-words.ts";

const SHOWN = {
  changes: 15,
  tests: 20,
  testsWithCases: 5,
  untraced: 5,
  endpoints: 8,
  testPaths: 2,
  endpointPaths: 1,
  boundaries: 8,
  mentions: 30,
};

export function renderImpact(impact: Impact, view: View): string {
  const { changes, tests, endpoints, channels, paths } = impact;
  const source = printableName(sourceWords(impact.source));
  if (changes.length === 0) {
    const advice = `Try ${view.words.argument("base", "main")} for a branch, or name a file, PATH:LINE or PATH#symbol.`;
    return `No change was found in ${source}. ${advice}\n${renderBoundaries(impact, view)}`;
  }
  const cite = (path: string, line?: number) => view.paint("citation", citation(view.from, path, line));
  const toEndpoint = ({ to }: ImpactPath) => [...endpoints, ...channels].some(({ key }) => key === to);
  const explained = [
    ...paths.filter((path) => !toEndpoint(path)).slice(0, SHOWN.testPaths),
    ...paths.filter(toEndpoint).slice(0, SHOWN.endpointPaths),
  ];
  const changeRow = (change: ImpactChange) => {
    const name = change.symbol ? ` ${printableName(change.symbol)}` : "";
    const from = change.from ? `, from ${printableName(change.from)}` : "";
    return `${cite(change.path, change.line)}  ${changeWords(change)}${name}${from}${lineNote(change)}`;
  };
  const entryRow =
    (verb: string) =>
    ({ key, path, line, basis, requestedBy = [] }: ImpactEndpoint) => {
      const [first] = requestedBy;
      const clients = first
        ? `  ${verb} by ${cite(first.path, first.line)}${andOthers(requestedBy.length)}`
        : "";
      return `${printableName(withoutKind(key))}  ${cite(path, line)}${basisNote(view, basis)}${clients}`;
    };
  const sections = [
    `Impact of ${source} (a draft: nothing was run).\n${summaryWords(impact)}\n`,
    section(view, "Changed", changes, SHOWN.changes, changeRow),
    section(
      view,
      "Tests, likeliest first",
      tests,
      SHOWN.tests,
      (test) => testRow(view, test, tests.indexOf(test) < SHOWN.testsWithCases),
      tests.length,
      "tests",
    ),
    section(
      view,
      `Untraced tests (${view.words.argument("format", "tests")} lists them all)`,
      hiddenBy(impact),
      SHOWN.untraced,
      ({ boundary, paths }) => {
        const why = `past ${boundary.reason} at ${citation(view.from, boundary.path, boundary.line)}`;
        return `${cite(paths[0] ?? "")}${andOthers(paths.length)}  ${view.paint("faint", why)}`;
      },
    ),
    section(view, "Endpoints", endpoints, SHOWN.endpoints, entryRow("requested")),
    ...channelGroups(channels).map(({ title, items, verb }) =>
      section(view, title, items, SHOWN.endpoints, entryRow(verb)),
    ),
    ...explained.map(({ to, evidence }, place) => {
      const title = `Why ${withoutKind(to) !== to ? printableName(withoutKind(to)) : citation(view.from, to)}`;
      const rows = evidence.map((step) => stepRow(view, step));
      const shared = Math.max(
        0,
        ...explained.slice(0, place).map((other) => sharedSteps(evidence, other.evidence)),
      );
      if (shared > 1)
        rows.splice(
          0,
          shared,
          view.paint(
            "faint",
            `as above, to ${printableName(evidence[shared - 1]?.symbol ?? "") || citation(view.from, evidence[shared - 1]?.path ?? "")}`,
          ),
        );
      return section(view, title, rows, rows.length, (row) => row);
    }),
    renderBoundaries(impact, view),
  ];
  return sections.filter(Boolean).join("\n");
}

function sharedSteps(steps: readonly ImpactStep[], others: readonly ImpactStep[]): number {
  const differs = steps.findIndex(
    ({ path, line }, at) => path !== others[at]?.path || line !== others[at].line,
  );
  return differs < 0 ? steps.length - 1 : differs;
}

export function renderBoundaries({ boundaries, omitted }: Impact, view: View): string {
  const cite = ({ path, line }: ImpactBoundary) => view.paint("citation", citation(view.from, path, line));
  const why = ({ reason, detail }: ImpactBoundary) =>
    `${view.paint("alert", reason)}: ${printableName(detail)}`;
  // Each reason is shown once before any is shown again. The mentions of a changed name may be files to fix.
  const firsts = boundaries.filter(({ reason }, index) => boundaries[index - 1]?.reason !== reason);
  const shown = new Set([
    ...[...new Set([...firsts, ...boundaries])].slice(0, Math.max(SHOWN.boundaries, firsts.length)),
    ...boundaries.filter(({ reason }) => reason === "unbound-mention").slice(0, SHOWN.mentions),
  ]);
  const alike = groupBy(
    boundaries.filter((boundary) => shown.has(boundary)),
    why,
  );
  const rows = Array.from(alike, ([text, [first, ...others]]) => {
    return [`${first && cite(first)}  ${text}`, ...others.map((other) => `${cite(other)}  the same`)];
  }).flat();
  const total = boundaries.length + omitted.boundaries;
  return section(view, "Boundaries, where the trace cannot see", rows, rows.length, (row) => row, total);
}

function section<Row>(
  view: View,
  title: string,
  rows: readonly Row[],
  most: number,
  render: (row: Row) => string,
  total = rows.length,
  /** The shortest format that lists all the rows. */
  format = "json",
): string {
  if (rows.length === 0) return "";
  const lines = rows.slice(0, most).map(render);
  if (total > lines.length)
    lines.push(
      view.paint(
        "faint",
        `… ${formatCount(total - lines.length)} more (see ${view.words.argument("format", format)})`,
      ),
    );
  return `${view.paint("heading", title)}\n${lines.map((line) => `  ${line}\n`).join("")}`;
}

function basisNote(view: View, basis: string): string {
  return basis === "possible" ? view.paint("faint", "  possible") : "";
}

function testRow(view: View, { path, basis, cases, caseCount }: ImpactTest, withCases: boolean): string {
  const [first] = cases;
  const named = first && withCases ? `  ${printableName(first.name)}${andOthers(caseCount)}` : "";
  return `${view.paint("citation", citation(view.from, path, first?.line))}${basisNote(view, basis)}${named}`;
}

function stepRow(view: View, step: ImpactStep): string {
  const { path, line, symbol, relation, doubt } = step;
  const place = view.paint("citation", citation(view.from, path, line));
  const what = symbol ? `${printableName(symbol)} ` : "";
  const how = relation === "changed" ? `${what}changed` : `${what}${relation} it`;
  return `${place}  ${how}${lineNote(step)}${doubt ? view.paint("faint", ` (possible: ${doubt})`) : ""}`;
}
