import type { Graph } from "../../core/api/index.ts";
import { printableName } from "../../core/base/printable.ts";
import { kindOf, nameOf } from "./node-names.ts";
import { Card, Kind, Path, Rows } from "./parts.tsx";
import { Empty } from "./states.tsx";

/** What a typed name may mean, where that is not one thing. */
export function Candidates({ graph, linkFor }: { graph: Graph; linkFor(key: string): string }) {
  const { matches, nodes, nearest, request } = graph;
  const typed = printableName(request.key ?? "");
  if (matches.length === 0) {
    return (
      <Empty icon="search" title={`Nothing is named ${typed}`}>
        {nearest && (
          <p>
            Did you mean <a href={linkFor(nearest)}>{printableName(nearest)}</a>?
          </p>
        )}
        <p>Try part of a name, a file's path, or a route such as GET /users.</p>
      </Empty>
    );
  }
  return (
    <Card title={`Which ${typed}?`} count={matches.length}>
      <Rows items={nodes.filter(({ key }) => matches.includes(key))} first={30}>
        {(node) => (
          <>
            <Kind kind={kindOf(node)} />
            <a href={linkFor(node.key)}>
              <code>{nameOf(node)}</code>
            </a>
            {node.path && <Path path={node.path} />}
          </>
        )}
      </Rows>
    </Card>
  );
}
