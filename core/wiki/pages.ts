import type { Overview, RepositoryLink, WikiPage } from "../api/wiki.ts";
import { counted, formatCount } from "../base/printable.ts";
import { describeLink, linkDiagram } from "./link-diagram.ts";
import { bullets, type Location, link, section, table, text } from "./markdown.ts";
import { WORKSPACE_PAGE } from "./overview.ts";
import { flagsOf, repositoryPage } from "./repository-page.ts";

/** The workspace's page, then one for each repository. */
export function pagesOf(overview: Overview, at: Location): WikiPage[] {
  const page = (name: string, blocks: string[]) => ({
    name,
    markdown: `${blocks.filter(Boolean).join("\n\n")}\n`,
  });
  const byPath = new Map(overview.repositories.map((repository) => [repository.path, repository]));
  const named = (path: string) => {
    const { name = path, page = WORKSPACE_PAGE } = byPath.get(path) ?? {};
    return at.pathTo ? link(text(name), page) : text(name);
  };
  const listed = (links: readonly RepositoryLink[]) =>
    bullets(links.map((one) => describeLink(one, named, at)));
  return [
    page(WORKSPACE_PAGE, workspacePage(overview, named, listed(overview.links))),
    ...overview.repositories.map((repository) => {
      const own = overview.links.filter(({ from, to }) => from === repository.path || to === repository.path);
      return page(repository.page, repositoryPage(repository, at, listed(own)));
    }),
  ];
}

function workspacePage(overview: Overview, named: (path: string) => string, links: string): string[] {
  const { name, repositories } = overview;
  const count = ({ length }: readonly unknown[]) => (length > 0 ? formatCount(length) : "");
  const rows = repositories.map((repository) => [
    named(repository.path),
    repository.languages
      .filter(({ files }, _, [main]) => files * 5 >= (main?.files ?? 0))
      .slice(0, 3)
      .map(({ language }) => language)
      .join(", "),
    formatCount(repository.files),
    count(repository.endpoints),
    count(repository.requests),
    count(repository.tables),
    flagsOf(repository).join(", "),
    text(shortened(repository.summary?.text ?? "")),
  ]);
  const headings = ["Repository", "Languages", "Files", "Endpoints", "Requests", "Tables", "State", "About"];
  const files = repositories.reduce((sum, repository) => sum + repository.files, 0);
  const legend = links
    ? "An arrow points from the user to the repository used. A dotted one is only possible: the name fits, but may mean another."
    : "No repository was found to use another's packages, code, endpoints, RPCs, topics or tables.";
  return [
    `# Workspace ${text(name)}`,
    `${counted(repositories.length, "repository", "repositories")}, ${counted(files, "file")}.`,
    table(headings, rows),
    repositories.length > 1 ? section("Who depends on whom", diagram(overview), legend, links) : "",
  ];
}

function shortened(summary: string): string {
  const [sentence = ""] = summary.split(/(?<=\.) /, 1);
  return sentence.length > 100 ? `${sentence.slice(0, 100).toWellFormed()}…` : sentence;
}

function diagram({ repositories, links }: Overview): string {
  return linkDiagram(
    repositories.map(({ path, name }) => ({ id: path, name })),
    links,
  );
}
