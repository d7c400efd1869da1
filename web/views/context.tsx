import type { Context, ContextInput } from "../../core/api/index.ts";
import { counted, formatCount, printableName } from "../../core/base/printable.ts";
import { useAnswer, useKept } from "../state/answers.ts";
import { useWorkspace } from "../state/workspace.ts";
import { Snippet } from "../ui/code.tsx";
import { PasteField, submitting } from "../ui/fields.tsx";
import { Card, Citation, CopyButton, Rows } from "../ui/parts.tsx";
import { Answered, Empty } from "../ui/states.tsx";

export function ContextView() {
  const [task, setTask] = useKept("context-task", "");
  const [terms, setTerms] = useKept("context-terms", "");
  const [budget, setBudget] = useKept("context-budget", "3000");
  const [request, setRequest] = useKept<ContextInput | undefined>("context-request", undefined);
  const workspace = useWorkspace();
  const asked = useAnswer("context", request);

  function build() {
    if (!task.trim()) return;
    workspace.act();
    setRequest({ query: task, ...(terms.trim() && { terms }), budget: Number(budget) });
  }

  return (
    <main class="page split">
      <h1 class="unseen">Context</h1>
      <form class="request" onSubmit={submitting(build)}>
        <PasteField
          label="Task or trace"
          placeholder="Describe a change, ask a question, or paste a stack trace"
          value={task}
          onInput={setTask}
        />
        <label class="field">
          <span>Names that the code may use (optional)</span>
          <input
            type="text"
            placeholder="throttle rateLimit max_attempts"
            spellcheck={false}
            value={terms}
            onInput={(event) => setTerms(event.currentTarget.value)}
          />
        </label>
        <div class="actions">
          <label class="field">
            <span>Budget in tokens</span>
            <input
              type="number"
              required
              min={256}
              max={100_000}
              value={budget}
              onInput={(event) => setBudget(event.currentTarget.value)}
            />
          </label>
          <button type="submit" class="button primary" disabled={!task.trim()}>
            Build pack
          </button>
        </div>
      </form>
      <div>
        {!request && (
          <Empty icon="context" title="Gather what a task needs">
            <p>
              The pack quotes the passages that matter, word for word and within your budget, ready to paste
              to an agent.
            </p>
          </Empty>
        )}
        <Answered asked={asked} wait="Choosing passages">
          {(pack) => <Pack pack={pack} isSure={asked.isSure} />}
        </Answered>
      </div>
    </main>
  );
}

function Pack({ pack, isSure }: { pack: Context; isSure: boolean }) {
  const { excerpts, tokens, budget, obligations, leads, confidence } = pack;
  return (
    <>
      <section class="card pack" aria-label="Pack">
        <div class="pack-size">
          <p role="status">
            <strong>{formatCount(tokens)}</strong> of {formatCount(budget)} tokens
            <span class="faint aside"> · {counted(excerpts.length, "excerpt")}</span>
            {confidence === "low" && (
              <span class="aside">
                {" "}
                · <span class="tag possible">low confidence</span>
              </span>
            )}
          </p>
          <CopyButton text={pack.text} label="Copy pack" disabled={!isSure} />
        </div>
        <progress aria-label="Budget used" value={tokens} max={budget} />
        <Terms label="Covered" tone="proven" terms={obligations.covered} />
        <Terms label="Missing" tone="possible" terms={obligations.missing} />
      </section>
      {excerpts.length === 0 && (
        <Empty icon="context" title="Nothing to quote">
          <p>
            No passage matches within this budget. Name a function, a file or an error message, or raise the
            budget.
          </p>
        </Empty>
      )}
      {excerpts.map(({ path, start, end, text, why, receipt }) => (
        <section class="card excerpt" key={receipt}>
          <header>
            <Citation path={path} line={start} end={end} />
            <span class="faint">{printableName(why)}</span>
          </header>
          <Snippet path={path} start={start} text={text} />
        </section>
      ))}
      {leads.length > 0 && (
        <Card title="Further leads" count={leads.length}>
          <Rows items={leads}>
            {({ path, line, symbol = "" }) => (
              <>
                <Citation path={path} line={line} />
                <code class="faint">{printableName(symbol)}</code>
              </>
            )}
          </Rows>
        </Card>
      )}
    </>
  );
}

function Terms({ label, tone, terms }: { label: string; tone: string; terms: readonly string[] }) {
  return (
    <div class="terms">
      <span class="faint">{label}</span>
      <ul aria-label={`${label} terms`}>
        {terms.map((term) => (
          <li class={`tag ${tone}`} key={term}>
            {printableName(term)}
          </li>
        ))}
        {terms.length === 0 && <li class="faint">none</li>}
      </ul>
    </div>
  );
}
