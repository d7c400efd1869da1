import { useState } from "preact/hooks";
import { printable } from "../../core/base/printable.ts";
import { useCell } from "../state/cell.ts";
import { explain } from "../state/session.ts";
import { useWorkspace } from "../state/workspace.ts";
import { IconButton } from "../ui/icon.tsx";
import { Notice } from "../ui/states.tsx";
import { askForFolder } from "./folder-input.tsx";

const SHARED = "This folder is also open in another tab. Both use one index, and take turns to update it.";
const MAX_SHOWN = 3;

/** What holds for every view of the workspace. */
export function WorkspaceNotices() {
  const workspace = useWorkspace();
  const problem = useCell(workspace.problem);
  const isShared = useCell(workspace.isShared);
  const isOutdated = useCell(workspace.isOutdated);
  const warnings = useCell(workspace.receipt)?.warnings ?? [];
  const [dismissed, setDismissed] = useState<string[]>([]);
  const notes = [...warnings, ...(isShared ? [SHARED] : [])].filter((note) => !dismissed.includes(note));
  return (
    <aside class="banners" aria-label="Notices">
      {problem && <Notice tone="error">{printable(explain(workspace.name, problem))}</Notice>}
      {isOutdated && (
        <Notice tone="warning">
          <span>
            Files have changed since you picked {printable(workspace.name)}, and this browser cannot read them
            until you pick it again.
          </span>
          <button type="button" class="button" onClick={askForFolder}>
            Pick the folder again
          </button>
        </Notice>
      )}
      {notes.slice(0, MAX_SHOWN).map((note) => (
        <Notice key={note} tone={note === SHARED ? "info" : "warning"}>
          <span>{printable(note)}</span>
          <IconButton icon="close" label="Dismiss" onClick={() => setDismissed([...dismissed, note])} />
        </Notice>
      ))}
    </aside>
  );
}
