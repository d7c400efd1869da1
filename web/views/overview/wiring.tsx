import type { ChannelOverview, RepositoryLink, RepositoryOverview } from "../../../core/api/index.ts";
import { counted, printableName } from "../../../core/base/printable.ts";
import { linkTo } from "../../state/route.ts";
import { Basis, Card, Citation, Kind, Rows } from "../../ui/parts.tsx";

const MAX_NAMED = 4;

export function Links(props: { title: string; links: RepositoryLink[]; nameOf(id: string): string }) {
  const { title, links, nameOf } = props;
  if (links.length === 0) return null;
  return (
    <Card title={title} count={links.length}>
      <Rows items={links}>
        {({ from, to, through, names, path, line, basis }) => (
          <>
            <strong>
              {nameOf(from)} → {nameOf(to)}
            </strong>
            <span class="faint grows">
              by {through === "rpc" ? "RPC" : through}
              {through !== "dependency" && `: ${printableName(names.slice(0, MAX_NAMED).join(", "))}`}
            </span>
            <Citation path={path} line={line} />
            <Basis basis={basis} />
          </>
        )}
      </Rows>
    </Card>
  );
}

export function Services({ repositories }: { repositories: RepositoryOverview[] }) {
  const services = repositories.flatMap(({ components }) => components).filter(({ key }) => key);
  if (services.length === 0) return null;
  return (
    <Card title="Services" count={services.length}>
      <Rows items={services}>
        {({ key, name, path, line, sets }) => (
          <>
            <Kind kind="service" />
            <a href={linkTo("graph", { key })}>
              <code>{printableName(name)}</code>
            </a>
            {sets.length > 0 && <span class="faint">sets {counted(sets.length, "variable")}</span>}
            <span class="last">
              <Citation path={path} line={line} />
            </span>
          </>
        )}
      </Rows>
    </Card>
  );
}

export function Channels(props: {
  title: string;
  kind: ChannelOverview["kind"];
  repositories: RepositoryOverview[];
}) {
  const channels = props.repositories.flatMap((it) => it.channels).filter(({ kind }) => kind === props.kind);
  if (channels.length === 0) return null;
  return (
    <Card title={props.title} count={channels.length}>
      <Rows items={channels}>
        {({ key, kind, name, path, line, senders, handlers }) => (
          <>
            <Kind kind={kind} />
            <a href={linkTo("graph", { key })}>
              <code>{printableName(name)}</code>
            </a>
            <span class="faint">
              {counted(senders.length, "sender")}, {counted(handlers.length, "handler")}
            </span>
            <span class="last">
              <Citation path={path} line={line} />
            </span>
          </>
        )}
      </Rows>
    </Card>
  );
}
