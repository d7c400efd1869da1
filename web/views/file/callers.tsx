import type { Graph } from "../../../core/api/index.ts";
import { formatCount } from "../../../core/base/printable.ts";
import { useAnswer } from "../../state/answers.ts";
import { linkTo } from "../../state/route.ts";
import { Icon } from "../../ui/icon.tsx";
import { Mentions } from "../../ui/mentions.tsx";
import { nameOfKey } from "../../ui/node-names.ts";
import { Basis, Citation, Rows } from "../../ui/parts.tsx";
import { QuotedLine } from "../../ui/quote.tsx";
import { Answered } from "../../ui/states.tsx";
import { Panel } from "./panel.tsx";

/** Whatever uses a declaration: calls first, then references, subtypes and the like. */
export function Callers({ nodeKey }: { nodeKey: string }) {
  const asked = useAnswer("graph", { key: nodeKey, direction: "in" });
  const usesIn = ({ edges }: Graph) => edges.filter(({ relation }) => relation !== "defines");
  return (
    <Panel
      label="Callers"
      heading={
        <>
          Callers and uses of <code>{nameOfKey(nodeKey)}</code>
        </>
      }
      count={
        asked.answer && `${formatCount(usesIn(asked.answer).length)}${asked.answer.truncated ? "+" : ""}`
      }
      tools={
        <a class="button quiet" href={linkTo("impact", { of: nodeKey.slice(nodeKey.indexOf(":") + 1) })}>
          <Icon name="impact" /> Impact
        </a>
      }
    >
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
              {({ path, line, relation, basis, reason }) => (
                <>
                  <Citation path={path} line={line} />
                  <QuotedLine path={path} line={line} />
                  <span class="faint">{relation}</span>
                  <Basis basis={basis} reason={reason} />
                </>
              )}
            </Rows>
            <Mentions graph={graph} />
          </>
        )}
      </Answered>
    </Panel>
  );
}
