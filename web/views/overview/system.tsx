import type { Overview, RepositoryOverview } from "../../../core/api/index.ts";
import { counted, printable, printableName } from "../../../core/base/printable.ts";
import { whyUnmapped } from "../../../core/base/wording.ts";
import { linkTo } from "../../state/route.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { Icon } from "../../ui/icon.tsx";
import { Basis, Card, Citation, Kind, Rows } from "../../ui/parts.tsx";
import { Channels, Links, Services } from "./wiring.tsx";

const MAX_NAMED = 4;

/** The repositories, what they serve and store, and how they rely on each other. */
export function System({ overview: { repositories, links } }: { overview: Overview }) {
  const workspace = useWorkspace();
  const nameOf = (path: string) => printableName(path === "." ? workspace.name : path);
  const endpoints = repositories.flatMap((repository) => repository.endpoints);
  const unmapped = repositories.flatMap((repository) => repository.unmapped);
  const tables = repositories.flatMap((repository) => repository.tables);
  return (
    <>
      <Card title="Repositories" count={repositories.length}>
        <Rows items={repositories} first={8} none="There are no files.">
          {(repository) => <Repository repository={repository} name={nameOf(repository.path)} />}
        </Rows>
      </Card>
      <Links title="Between repositories" links={links} nameOf={nameOf} />
      <Services repositories={repositories} />
      <Links
        title="Between services and projects"
        links={repositories.flatMap(({ componentLinks }) => componentLinks)}
        nameOf={printableName}
      />
      <Card title="Endpoints" count={endpoints.length}>
        {unmapped.map((project) => (
          <p class="none" key={`${project.path} ${project.framework}`}>
            <Citation path={project.path} line={project.line} /> {whyUnmapped(project)}.
          </p>
        ))}
        <Rows items={endpoints} none="No route was found outside tests and examples.">
          {({ key, method, route, path, line, basis }) => (
            <>
              <span class="method">{printableName(method)}</span>
              <a href={linkTo("graph", { key })}>
                <code>{printableName(route)}</code>
              </a>
              {basis === "possible" && <Basis basis={basis} />}
              <span class="last">
                <Citation path={path} line={line} />
              </span>
            </>
          )}
        </Rows>
      </Card>
      <Channels title="RPCs" kind="rpc" repositories={repositories} />
      <Channels title="Topics, jobs and events" kind="topic" repositories={repositories} />
      <Card title="Tables" count={tables.length}>
        <Rows items={tables} none="No table or collection is defined or used outside tests and examples.">
          {({ key, kind, name, path, line, readers, writers, mentionCount }) => (
            <>
              <Kind kind={kind} />
              <a href={linkTo("graph", { key })}>
                <code>{printableName(name)}</code>
              </a>
              <span class="faint">
                {counted(readers.length, "reader")}, {counted(writers.length, "writer")}
                {mentionCount > 0 && `, ${counted(mentionCount, "unbound mention")}`}
              </span>
              <span class="last">
                <Citation path={path} line={line} />
              </span>
            </>
          )}
        </Rows>
      </Card>
    </>
  );
}

function Repository({ repository, name }: { repository: RepositoryOverview; name: string }) {
  const { path, head, dirty, summary, files, languages, centralFiles } = repository;
  const named = languages.slice(0, MAX_NAMED).map(({ language }) => ` · ${language}`);
  const isListed = useWorkspace().receipt.value?.repos.some((repo) => repo.path === path);
  const filesLink = linkTo("search", isListed ? { repo: path } : { path });
  return (
    <div class="repository">
      <div>
        <Icon name="folder" />
        <h3>
          <a href={path === "." ? filesLink : linkTo("overview", { in: path })}>{name}</a>
        </h3>
        {head && <code class="faint">{head.slice(0, 8)}</code>}
        {dirty && <span class="tag possible">uncommitted edits</span>}
        <span class="faint last">
          <a class="underlined" href={filesLink}>
            {counted(files, "file")}
          </a>
          {named}
        </span>
      </div>
      {summary && <p class="faint">{printable(summary.text)}</p>}
      {centralFiles.length > 0 && (
        <div>
          <span class="faint">Most used</span>
          {centralFiles.slice(0, MAX_NAMED).map(({ path }) => (
            <Citation key={path} path={path} />
          ))}
        </div>
      )}
    </div>
  );
}
