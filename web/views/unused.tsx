import type { Unused } from "../../core/api/index.ts";
import { groupBy, sum } from "../../core/base/groups.ts";
import { counted, formatCount, printableName } from "../../core/base/printable.ts";
import { unsearchedNotes } from "../../core/operations/render/unsearched.ts";
import { useAnswer } from "../state/answers.ts";
import { linkTo, parameter, type Route } from "../state/route.ts";
import { Card, Citation, Kind, Rows } from "../ui/parts.tsx";
import { Answered, Notice } from "../ui/states.tsx";
import { PathFilter } from "./search-filters.tsx";

const MOST = 2000;

export function UnusedView({ route }: { route: Route }) {
  const asked = useAnswer("unused", { path: parameter(route, "path"), limit: MOST });
  return (
    <main class="page search unused">
      <h1 class="unseen">Unused</h1>
      <div class="toolbar">
        <PathFilter value={route.parameters.get("path") ?? ""} />
      </div>
      <Answered asked={asked} wait="Looking for a use of every declaration">
        {(unused) => <Findings unused={unused} />}
      </Answered>
    </main>
  );
}

function Findings({ unused }: { unused: Unused }) {
  const { declarations, total, examined, truncated, leftOut, unjudged, unsearched } = unused;
  const lines = sum(declarations, ({ line, end }) => end - line + 1);
  const byReason = (counts: Record<string, number>) =>
    Object.entries(counts)
      .sort(([, a], [, b]) => b - a)
      .map(([reason, count]) => `${formatCount(count)} ${reason}`)
      .join(", ");
  return (
    <>
      <p class="summary" role="status">
        Of {counted(examined, "declaration")}, {formatCount(total)} {total === 1 ? "is" : "are"} named by no
        code, template, string or configuration.
        {total > 0 && !truncated && ` They take ${counted(lines, "line")}.`} Code outside the workspace may
        still use them.
      </p>
      {truncated && (
        <Notice>
          Only the first {formatCount(declarations.length)} are listed. Narrow the path to see the others.
        </Notice>
      )}
      <Card title="Unused declarations" count={total}>
        <Rows
          items={[...groupBy(declarations, ({ path }) => path)]}
          first={40}
          none={
            examined > 0
              ? "Every declaration that was judged has a use."
              : "No declaration of the product lies there."
          }
        >
          {([path, inFile]) => (
            <>
              <span class="below">
                <Citation path={path} />
              </span>
              {inFile.map(({ key, kind, name, line, end }) => (
                <a key={key} class="declaration" href={linkTo("file", { path, line, end })}>
                  <Kind kind={kind} /> <code>{printableName(name)}</code> <span class="faint">:{line}</span>
                </a>
              ))}
            </>
          )}
        </Rows>
      </Card>
      {byReason(leftOut) && (
        <p class="summary">Left out, since they need no use here: {byReason(leftOut)}.</p>
      )}
      {byReason(unjudged) && <p class="summary">Not judged: {byReason(unjudged)}.</p>}
      {unsearchedNotes(unsearched).map((note) => (
        <p key={note} class="summary">
          {note}
        </p>
      ))}
    </>
  );
}
