import { useState } from "preact/hooks";
import { printable } from "../../core/base/printable.ts";
import { useCell } from "../state/cell.ts";
import { explain } from "../state/session.ts";
import { useWorkspace } from "../state/workspace.ts";
import { IconButton } from "../ui/icon.tsx";
import { Notice } from "../ui/states.tsx";

const SHARED = "This folder is also open in another tab. Both use one index, and take turns to update it.";
const MAX_SHOWN = 3;

/** What holds for every view of the workspace. */
export function WorkspaceNotices() {
  const workspace = useWorkspace();
  const problem = useCell(workspace.problem);
  const isShared = useCell(workspace.isShared);
  const warnings = useCell(workspace.receipt)?.warnings ?? [];
  const [dismissed, setDismissed] = useState<string[]>([]);
  const notes = [...warnings, ...(isShared ? [SHARED] : [])].filter((note) => !dismissed.includes(note));
  return (
    <div class="banners">
      {problem && <Notice tone="error">{printable(explain(workspace.name, problem))}</Notice>}
      {notes.slice(0, MAX_SHOWN).map((note) => (
        <Notice key={note} tone={note === SHARED ? "info" : "warning"}>
          <span>{printable(note)}</span>
          <IconButton icon="close" label="Dismiss" onClick={() => setDismissed([...dismissed, note])} />
        </Notice>
      ))}
    </div>
  );
}
