import type { Impact, ImpactBoundary, ImpactChange, ImpactStep } from "../../api/index.ts";
import { groupBy } from "../../base/groups.ts";
import { counted } from "../../base/printable.ts";

// What the text and the Markdown of `impact` both say.

const KIND_WORDS: Partial<Record<ImpactChange["kind"], string>> = {
  "module-code": "module-level code",
  import: "imports or exports",
  configuration: "setting",
};

export function sourceWords({ kind, base, head }: Impact["source"]): string {
  if (kind === "patch") return "the diff";
  if (kind === "named") return "the named code";
  if (kind === "uncommitted") return "uncommitted work";
  if (kind === "staged") return base ? `staged work since ${base}` : "staged work";
  return base ? `${head ?? "work"} since ${base}` : `commit ${head}`;
}

export function summaryWords({
  tests,
  untracedTests,
  endpoints,
  channels,
  boundaries,
  omitted,
}: Impact): string {
  const stops = boundaries.length + omitted.boundaries;
  const reached = [
    tests.length > 0 ? counted(tests.length, "test file") : "no test that can be traced",
    ...(endpoints.length > 0 ? [counted(endpoints.length, "endpoint")] : []),
    ...channelGroups(channels).map(({ word, items }) => counted(items.length, word)),
  ];
  const more = untracedTests.length > 0 ? counted(untracedTests.length, "more test file") : "more";
  const caveat = stops > 0 ? ` It may reach ${more} past ${counted(stops, "boundary", "boundaries")}.` : "";
  return `It reaches ${new Intl.ListFormat("en-GB").format(reached)}.${caveat}`;
}

const CHANNEL_WORDS = [
  { kind: "rpc", word: "RPC", title: "RPCs", verb: "requested" },
  { kind: "topic", word: "topic", title: "Topics, jobs and events", verb: "published" },
] as const;

/** The RPCs and the topics, where there are any. */
export function channelGroups(channels: Impact["channels"]) {
  return CHANNEL_WORDS.map((words) => {
    return { ...words, items: channels.filter(({ key }) => key.startsWith(`${words.kind}:`)) };
  }).filter(({ items }) => items.length > 0);
}

/** For each boundary that hides some, the untraced tests. */
export function hiddenBy({
  untracedTests,
  boundaries,
}: Impact): { boundary: ImpactBoundary; paths: string[] }[] {
  return [...groupBy(untracedTests, ({ boundary }) => boundary)].flatMap(([index, tests]) => {
    const boundary = boundaries[index];
    return boundary ? { boundary, paths: tests.map(({ path }) => path) } : [];
  });
}

/** Such as "deleted function". The symbol goes after it. */
export function changeWords({ status, kind, symbol }: ImpactChange): string {
  return `${status} ${kind === "module-code" && symbol ? "test" : (KIND_WORDS[kind] ?? kind)}`;
}

/** `GET /bills` for an endpoint's key, and the name for an RPC's or a topic's. A path stays as it is. */
export const withoutKind = (key: string) => key.replace(/^(?:endpoint|rpc|topic):/, "");

/** What follows the first of `count` things, where only that one is named. */
export const andOthers = (count: number) => (count > 1 ? ` and ${counted(count - 1, "other")}` : "");

export function lineNote({ lineIn }: Pick<ImpactStep, "lineIn">): string {
  if (!lineIn) return "";
  return lineIn === "patch" ? " (line after the diff)" : " (line before the change)";
}
