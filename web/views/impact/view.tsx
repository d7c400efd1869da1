import { useLayoutEffect, useState } from "preact/hooks";
import { isDeclaredKind } from "../../../core/api/graph.ts";
import type { Graph, ImpactInput } from "../../../core/api/index.ts";
import { printableName } from "../../../core/base/printable.ts";
import { useAnswer, useKept } from "../../state/answers.ts";
import { go, linkTo, parameter, type Route } from "../../state/route.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { Candidates } from "../../ui/candidates.tsx";
import { PasteField, submitting } from "../../ui/fields.tsx";
import { NodePicker } from "../../ui/picker.tsx";
import { Answered, Empty } from "../../ui/states.tsx";
import { Report } from "./report.tsx";

const MOST_CASES = 500;

export function ImpactView({ route }: { route: Route }) {
  const workspace = useWorkspace();
  const hasGit = workspace.receipt.value?.discovery === "git";
  const [draft, setDraft] = useKept("impact-draft", "");
  // A diff is too long for the URL, which holds its place in this list instead.
  const [diffs, setDiffs] = useKept<string[]>("impact-diffs", []);
  const subject = parameter(route, "of");
  const diff = diffs[Number(parameter(route, "diff")) - 1];

  function analyseDiff() {
    if (!draft.trim()) return;
    setDiffs([...diffs, draft]);
    go(linkTo("impact", { diff: diffs.length + 1 }));
  }

  let content = (
    <Empty icon="impact" title="See what a change would reach">
      <p>
        Get the tests to run, the endpoints affected, the path to each, and the places where the trail ends.
        Nothing is executed.
      </p>
    </Empty>
  );
  if (subject) content = <Named key={subject} subject={subject} />;
  else if (diff) content = <Traced change={{ diff }} />;
  else if (route.parameters.has("uncommitted")) content = <Traced change={{}} />;

  return (
    <main class="page split">
      <h1 class="unseen">Impact</h1>
      <form class="request" onSubmit={submitting(analyseDiff)}>
        <div class="field">
          <span aria-hidden="true">Pick a declaration</span>
          <NodePicker
            label="Pick a declaration"
            placeholder="A name, a path or a route"
            onPick={(of) => go(linkTo("impact", { of }))}
          />
        </div>
        <PasteField
          label="Or paste a diff"
          placeholder="The output of git diff, applied or not"
          value={draft}
          onInput={setDraft}
        />
        <div class="actions">
          {hasGit && (
            <a class="button" href={linkTo("impact", { uncommitted: 1 })} onClick={() => workspace.act()}>
              Uncommitted work
            </a>
          )}
          <button type="submit" class="button primary" disabled={!draft.trim()}>
            Trace the diff
          </button>
        </div>
      </form>
      <div>{content}</div>
    </main>
  );
}

function Traced({ change }: { change: ImpactInput }) {
  return (
    <Answered asked={useAnswer("impact", { ...change, cases: MOST_CASES })} wait="Tracing the change">
      {(impact) => <Report impact={impact} />}
    </Answered>
  );
}

/** `impact` takes paths. Anything else is looked up as `graph` does it. */
function Named({ subject }: { subject: string }) {
  const isNoPath = /^(?:[a-z]{2,}:\D|[A-Za-z]+ \/|\/)/.test(subject);
  const asPath = useAnswer("impact", isNoPath ? undefined : { paths: [subject], cases: MOST_CASES });
  const [wasRefused, setRefused] = useState(false);
  const isRefused = asPath.pending ? wasRefused : asPath.failure?.code === "not-indexed";
  useLayoutEffect(() => setRefused(isRefused), [isRefused]);
  const isKey = isNoPath || isRefused;
  const found = useAnswer(
    "graph",
    isKey ? { key: subject, direction: "out", relation: "handles" } : undefined,
  );
  const wait = `Tracing ${printableName(subject)}`;
  if (!isKey) {
    return (
      <Answered asked={asPath} wait={wait}>
        {(impact) => <Report impact={impact} />}
      </Answered>
    );
  }
  return (
    <Answered asked={found} wait={wait}>
      {(graph) => {
        const paths = graph.matches.length === 1 ? placesOf(graph) : [];
        if (paths.length > 0) return <Traced change={{ paths }} />;
        return <Candidates graph={graph} linkFor={(of) => linkTo("impact", { of })} />;
      }}
    </Answered>
  );
}

/** A change to an endpoint, an RPC or a topic is one to its handlers. */
function placesOf({ matches, nodes, edges }: Graph): string[] {
  const keys = edges.length > 0 ? edges.map(({ to }) => to) : matches;
  return nodes.flatMap(({ key, kind, path, line, declaredAs }) => {
    if (!keys.includes(key) || path === undefined) return [];
    if (kind === "file") return [path];
    return [isDeclaredKind(kind) && declaredAs ? key.slice(kind.length + 1) : `${path}:${line}`];
  });
}
