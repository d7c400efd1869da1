import { useLayoutEffect, useRef } from "preact/hooks";
import type { Graph, GraphEdge } from "../../../core/api/index.ts";
import { formatCount, printable } from "../../../core/base/printable.ts";
import { useAnswer } from "../../state/answers.ts";
import { linkTo, linkWith } from "../../state/route.ts";
import { Icon } from "../../ui/icon.tsx";
import { Mentions } from "../../ui/mentions.tsx";
import { nameOfKey } from "../../ui/node-names.ts";
import { Basis, Citation, Rows } from "../../ui/parts.tsx";
import { Answered } from "../../ui/states.tsx";

const MAX_QUOTED = 300;

/** Whatever uses a declaration: calls first, then references, subtypes and the like. */
export function Callers({ nodeKey }: { nodeKey: string }) {
  const panel = useRef<HTMLElement>(null);
  const asked = useAnswer("graph", { key: nodeKey, direction: "in" });
  const usesIn = ({ edges }: Graph) => edges.filter(({ relation }) => relation !== "defines");
  useLayoutEffect(() => panel.current?.focus(), []);
  return (
    <section class="callers" aria-label="Callers" ref={panel} tabIndex={-1}>
      <div class="pane-bar">
        <h2>
          Callers and uses of <code>{nameOfKey(nodeKey)}</code>
        </h2>
        {asked.answer && (
          <span class="count">
            {formatCount(usesIn(asked.answer).length)}
            {asked.answer.truncated && "+"}
          </span>
        )}
        <div class="tools">
          <a class="button quiet" href={linkTo("impact", { of: nodeKey.slice(nodeKey.indexOf(":") + 1) })}>
            <Icon name="impact" /> Impact
          </a>
          <a class="icon-button" href={linkWith({ callers: undefined })} aria-label="Close callers">
            <Icon name="close" />
          </a>
        </div>
      </div>
      <div class="scrolls">
        <Answered asked={asked} wait="Finding callers">
          {(graph) => (
            <>
              <Rows
                items={usesIn(graph)}
                first={20}
                none={
                  graph.mentionCount
                    ? "No use could be bound, but these lines spell its name."
                    : "The source shows no use. It may still be reached at run time, or from outside."
                }
              >
                {(edge) => <Use edge={edge} />}
              </Rows>
              <Mentions graph={graph} />
            </>
          )}
        </Answered>
      </div>
    </section>
  );
}

function Use({ edge: { path, line, relation, basis, reason } }: { edge: GraphEdge }) {
  const { answer, pending } = useAnswer("outline", { path, source: true });
  const text = pending ? "" : (answer?.lines?.[line - 1] ?? "");
  return (
    <>
      <Citation path={path} line={line} />
      <code class="grows">{printable(text.trim().slice(0, MAX_QUOTED))}</code>
      <span class="faint">{relation}</span>
      <Basis basis={basis} reason={reason} />
    </>
  );
}
