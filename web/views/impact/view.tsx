import type { ImpactInput } from "../../../core/api/index.ts";
import { printableName } from "../../../core/base/printable.ts";
import { useAnswer, useKept } from "../../state/answers.ts";
import { go, linkTo, parameter, type Route } from "../../state/route.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { PasteField, submitting } from "../../ui/fields.tsx";
import { DeclarationPicker } from "../../ui/picker.tsx";
import { Answered, Empty } from "../../ui/states.tsx";
import { Report } from "./report.tsx";

export function ImpactView({ route }: { route: Route }) {
  const workspace = useWorkspace();
  const hasGit = workspace.receipt.value?.discovery === "git";
  const [draft, setDraft] = useKept("impact-draft", "");
  // A diff is too long for the URL, which holds its place in this list instead.
  const [diffs, setDiffs] = useKept<string[]>("impact-diffs", []);
  const declaration = parameter(route, "of");
  const diff = diffs[Number(parameter(route, "diff")) - 1];

  let request: ImpactInput | undefined;
  if (declaration) request = { paths: [declaration] };
  else if (diff) request = { diff };
  else if (route.parameters.has("uncommitted")) request = {};
  const asked = useAnswer("impact", request);

  function analyseDiff() {
    if (!draft.trim()) return;
    setDiffs([...diffs, draft]);
    go(linkTo("impact", { diff: diffs.length + 1 }));
  }

  return (
    <main class="page split">
      <form class="request" onSubmit={submitting(analyseDiff)}>
        <div class="field">
          <span aria-hidden="true">Pick a declaration</span>
          <DeclarationPicker
            label="Pick a declaration"
            placeholder="A name, or a file's path"
            onPick={({ place }) => go(linkTo("impact", { of: place }))}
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
            <a
              class="button"
              href={linkTo("impact", { uncommitted: 1 })}
              onClick={() => void workspace.update()}
            >
              Uncommitted work
            </a>
          )}
          <button type="submit" class="button primary" disabled={!draft.trim()}>
            Trace the diff
          </button>
        </div>
      </form>
      <div>
        {!request && (
          <Empty icon="impact" title="See what a change would reach">
            <p>
              Get the tests to run, the endpoints affected, the path to each, and the places where the trail
              ends. Nothing is executed.
            </p>
          </Empty>
        )}
        <Answered asked={asked} wait={`Tracing ${printableName(declaration ?? "the change")}`}>
          {(impact) => <Report impact={impact} />}
        </Answered>
      </div>
    </main>
  );
}
