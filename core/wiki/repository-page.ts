import type { SystemKind } from "../api/graph.ts";
import type { Actor, ChannelOverview, Mentioned, RepositoryOverview, StoreOverview } from "../api/wiki.ts";
import { groupBy } from "../base/groups.ts";
import { compareText } from "../base/paths.ts";
import { counted, formatCount } from "../base/printable.ts";
import { whyUnmapped } from "../base/wording.ts";
import { describeLink, linkDiagram } from "./link-diagram.ts";
import { bullets, cite, code, type Location, section, some, table, text } from "./markdown.ts";

const MOST_ENTRY_POINTS = 12;
const MOST_ROWS = 150;
const MOST_ACTORS = 6;
const MOST_NAMES = 40;

interface Part {
  render(repository: RepositoryOverview, at: Location): string | string[];
  /** For a kind that a repository offers to others: its items, which the top of the page counts. */
  offered?(repository: RepositoryOverview): readonly unknown[];
}

/** The sections for each kind of node, in the order of the page. */
const PARTS: Record<SystemKind, Part> = {
  service: { render: services, offered: ({ components }) => components.filter(({ key }) => key) },
  endpoint: { render: (it, at) => [endpoints(it, at), requests(it, at)], offered: (it) => it.endpoints },
  rpc: channelPart("RPCs", "rpc", "Requested by"),
  topic: channelPart("Topics, jobs and events", "topic", "Published by"),
  table: storePart("Tables", "table"),
  // They stand under their tables.
  column: { render: () => [] },
  collection: storePart("Collections", "collection"),
  package: { render: packages },
  env: { render: variables },
};

export function flagsOf({ stale, dirty }: RepositoryOverview): string[] {
  return [stale ? "**STALE**" : "", dirty ? "**dirty**" : ""].filter(Boolean);
}

export function repositoryPage(repository: RepositoryOverview, at: Location, links: string): string[] {
  const { name, summary, folders, entryPoints, centralFiles } = repository;
  const parts = Object.values(PARTS);
  const entries = entryPoints.map((entry) => {
    return `${cite(at, entry)}: ${text(entry.name)}${entry.target ? `, ${code(entry.target)}` : ""}`;
  });
  const layout = folders.map(({ path, files, role, withSubfolders }) => [
    cite(at, { path }) + (withSubfolders ? "" : " itself"),
    formatCount(files),
    role === "source" ? "" : role,
  ]);
  const central = centralFiles.map((file) => [
    cite(at, file),
    counted(file.users, "file"),
    file.symbols.map(code).join(", "),
    mentionsOf(file, at),
  ]);
  return [
    `# ${text(name)}`,
    summary ? `> ${text(summary.text)} (${cite(at, summary)})` : "",
    bullets(factsOf(repository)),
    section("Entry points", bullets(some(entries, MOST_ENTRY_POINTS))),
    section("Layout", table(["Folder", "Code files", "Holds"], layout)),
    section("Central files", table(["File", "Used by", "Most used names", "Unbound mentions"], central)),
    ...parts.filter(({ offered }) => offered).flatMap(({ render }) => render(repository, at)),
    section("Other repositories", links),
    ...parts.filter(({ offered }) => !offered).flatMap(({ render }) => render(repository, at)),
  ];
}

function factsOf(repository: RepositoryOverview): string[] {
  const { head, stale, dirty, files, languages } = repository;
  const found = Object.entries(PARTS).flatMap(([kind, { offered }]) => {
    const count = offered?.(repository).length ?? 0;
    return count > 0 ? counted(count, kind === "rpc" ? "RPC" : kind) : [];
  });
  const used = languages.map(({ language, files }) => `${language} (${formatCount(files)})`);
  return [
    `${counted(files, "file")}${head ? ` at commit ${code(head.slice(0, 10))}` : ""}.`,
    stale ? "**STALE**: the repository has moved to another commit since it was indexed." : "",
    dirty ? "**dirty**: it has uncommitted changes." : "",
    used.length > 0 ? `Languages: ${some(used, 8).join(", ")}.` : "",
    found.length > 0 ? `It has ${new Intl.ListFormat("en-GB").format(found)}.` : "",
  ].filter(Boolean);
}

function mentionsOf({ mentions, mentionCount }: Mentioned, at: Location): string {
  const more =
    mentionCount > mentions.length ? [`and ${formatCount(mentionCount - mentions.length)} more`] : [];
  return [...mentions.map((mention) => cite(at, mention)), ...more].join(", ");
}

function storePart(title: string, kind: StoreOverview["kind"]): Part {
  const offered = ({ tables }: RepositoryOverview) => tables.filter((store) => store.kind === kind);
  return { offered, render: (repository, at) => stores(title, offered(repository), at) };
}

function channelPart(title: string, kind: ChannelOverview["kind"], verb: string): Part {
  const offered = ({ channels }: RepositoryOverview) => channels.filter((channel) => channel.kind === kind);
  const render = (repository: RepositoryOverview, at: Location) => {
    const all = offered(repository);
    const items = all.slice(0, MOST_ROWS).map((channel) => {
      const parties = actors("Handled by", channel.handlers, at) + actors(verb, channel.senders, at);
      return `**${code(channel.name)}**, ${cite(at, channel)}${parties}`;
    });
    return section(title, bullets(items), leftOut(all.length, kind));
  };
  return { offered, render };
}

function actors(verb: string, list: readonly Actor[], at: Location): string {
  const shown = list.map((actor) => `${code(actor.name)} ${cite(at, actor)}${basisNote(actor)}`.trim());
  return list.length > 0 ? `\n  - ${verb} ${some(shown, MOST_ACTORS).join(", ")}` : "";
}

function leftOut(count: number, kind: string): string {
  return count > MOST_ROWS
    ? `And ${formatCount(count - MOST_ROWS)} more: \`ask\` finds them by a word and the kind \`${kind}\`.`
    : "";
}

const basisNote = ({ basis }: Pick<Actor, "basis">) => (basis === "possible" ? " (possible)" : "");

function endpoints({ endpoints, unmapped }: RepositoryOverview, at: Location): string {
  const rows = endpoints.slice(0, MOST_ROWS).map((endpoint) => {
    const named = endpoint.handlers.filter(({ name }) => name !== "");
    const isElsewhere = ({ path = "" }) => path !== endpoint.path;
    const handlers = named.map(
      (handler) => code(handler.name) + (isElsewhere(handler) ? ` ${cite(at, handler)}` : ""),
    );
    const inline = endpoint.handlers.length > 0 ? "inline" : "";
    return [
      code(`${endpoint.method} ${endpoint.route}`) + basisNote(endpoint),
      handlers.join(", ") || inline,
      cite(at, endpoint),
    ];
  });
  return section(
    "Endpoints",
    ...unmapped.slice(0, MOST_ROWS).map((project) => `${cite(at, project)} ${whyUnmapped(project)}.`),
    table(["Endpoint", "Handler", "Declared at"], rows),
    leftOut(endpoints.length, "endpoint"),
  );
}

function requests({ requests, path }: RepositoryOverview, at: Location): string {
  const servers = (repos: string[]) =>
    some(
      repos.map((repo) => (repo === path ? "this repository" : text(repo))),
      3,
    ).join(", ");
  const rows = requests.slice(0, MOST_ROWS).map((request) => {
    return [code(`${request.method} ${request.url}`), servers(request.servedBy), cite(at, request)];
  });
  const more = requests.length > MOST_ROWS ? `And ${formatCount(requests.length - MOST_ROWS)} more.` : "";
  return section("HTTP requests", table(["Request", "Served by", "Made at"], rows), more);
}

function stores(title: string, stores: readonly StoreOverview[], at: Location): string {
  const items = stores.slice(0, MOST_ROWS).map((store) => {
    const place = store.defined
      ? `defined at ${cite(at, store)}`
      : `not defined here, named at ${cite(at, store)}`;
    const mentions = store.mentionCount > 0 ? `\n  - Also mentioned at ${mentionsOf(store, at)}` : "";
    const columns =
      store.columns.length > 0
        ? `\n  - Columns: ${some(store.columns.map(code), MOST_NAMES).join(", ")}`
        : "";
    return `**${code(store.name)}**, ${place}${columns}${actors("Read by", store.readers, at)}${actors("Written by", store.writers, at)}${mentions}`;
  });
  return section(title, bullets(items), leftOut(stores.length, stores[0]?.kind ?? ""));
}

function services({ components, componentLinks }: RepositoryOverview, at: Location): string {
  const rows = components
    .slice(0, MOST_ROWS)
    .map((component) => [
      code(component.name),
      component.folder === undefined ? "" : cite(at, { path: component.folder }),
      cite(at, component),
      some(component.sets.map(code), MOST_ACTORS).join(", "),
    ]);
  const boxes = components.map(({ name }) => ({ id: name, name }));
  const links = componentLinks.map((link) => describeLink(link, code, at));
  return section(
    "Services and projects",
    links.length > 0 ? linkDiagram(boxes, componentLinks) : "",
    table(["Name", "Code", "Defined at", "Sets"], rows),
    bullets(some(links, MOST_ROWS)),
  );
}

function packages({ packages: all }: RepositoryOverview, at: Location): string {
  const provided = all.filter(({ role }) => role === "provided");
  const items = some(
    provided.map((own) => `Provides ${code(own.name)} (${own.ecosystem}), ${cite(at, own)}`),
    MOST_NAMES,
  );
  for (const [role, label] of [
    ["runtime", "Depends on"],
    ["development", "For development"],
  ]) {
    const required = all.filter((used) => used.role === role);
    for (const path of [...new Set(required.map((used) => used.path))].slice(0, MOST_NAMES)) {
      const group = required.filter((used) => used.path === path);
      const names = group.map(
        ({ name, providers }) =>
          code(name) + (providers.length > 0 ? ` (from ${text(providers.join(", "))})` : ""),
      );
      items.push(`${label}, in ${cite(at, group[0] ?? { path })}: ${some(names, MOST_NAMES).join(", ")}`);
    }
  }
  return section("Packages", bullets(items));
}

function variables({ environment }: RepositoryOverview, at: Location): string {
  const inOrder = environment.toSorted((a, b) => compareText(a.path, b.path) || a.line - b.line);
  const items = Array.from(
    groupBy(inOrder, ({ path }) => path),
    ([path, reads]) => {
      const names = some(
        reads.map(({ name }) => code(name)),
        MOST_NAMES,
      );
      return `${cite(at, reads[0] ?? { path })}: ${names.join(", ")}`;
    },
  );
  return section("Environment variables", bullets(some(items, MOST_NAMES)));
}
