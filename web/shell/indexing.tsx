import { formatCount, printableName } from "../../core/base/printable.ts";
import { useCell } from "../state/cell.ts";
import { leave } from "../state/session.ts";
import { type Activity, SERVER, useWorkspace } from "../state/workspace.ts";

export function Indexing() {
  const workspace = useWorkspace();
  const activity = useCell(workspace.activity);
  const isServed = workspace.id === SERVER;
  const name = printableName(workspace.name);
  const amount = activity?.step === "reading" ? { value: activity.done, max: activity.total } : {};
  return (
    <main class="indexing">
      <h1>Indexing {name}</h1>
      <progress key={activity?.step} aria-label="Indexing" {...amount} />
      <p class="faint">{isServed ? "The server is bringing its index up to date" : describe(activity)}</p>
      <button
        type="button"
        class="button"
        onClick={() =>
          leave(isServed ? "Stopped waiting for the server." : `Indexing ${name} was cancelled.`)
        }
      >
        Cancel
      </button>
    </main>
  );
}

function describe(activity: Activity | undefined): string {
  if (activity?.step === "waiting") return "Another tab is indexing this folder. This one will use its work.";
  if (activity?.step !== "reading") return "Finding files";
  if (activity.done === activity.total) return "Linking and saving";
  return `${formatCount(activity.done)} of ${formatCount(activity.total)} files`;
}
