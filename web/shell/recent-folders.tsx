import { counted, printableName } from "../../core/base/printable.ts";
import type { StoredFolder } from "../../runtimes/browser/storage.ts";
import { useCell } from "../state/cell.ts";
import { type Forgotten, forgotten, recentFolders } from "../state/recent.ts";
import { go, linkTo } from "../state/route.ts";
import { current, forget, reopen, undoForget } from "../state/session.ts";
import { Icon } from "../ui/icon.tsx";
import { Card, formatBytes } from "../ui/parts.tsx";
import { askForFolder } from "./folder-input.tsx";

/** A forgotten folder keeps its row, so that no other moves under the pointer. */
export function RecentFolders() {
  const stored = useCell(recentFolders);
  const gone = useCell(forgotten).filter(({ folder }) => !stored.some(({ id }) => id === folder.id));
  const folders = [...stored, ...gone.map(({ folder }) => folder)].sort((a, b) => b.openedAt - a.openedAt);
  if (folders.length === 0) return null;
  return (
    <Card title="Recent folders">
      <ul class="rows recent">
        {folders.map((folder) => (
          <Row key={folder.id} folder={folder} undoable={gone.find((it) => it.folder === folder)} />
        ))}
      </ul>
    </Card>
  );
}

function Row({ folder, undoable }: { folder: StoredFolder; undoable: Forgotten | undefined }) {
  const name = printableName(folder.name);
  function toggle({ detail: clicks }: MouseEvent) {
    if (clicks > 1) return;
    void (undoable ? undoForget(undoable) : forget(folder));
  }
  return (
    <li>
      {undoable ? (
        <p class="place" role="status">
          <Icon name="check" />
          <strong>Forgot {name}</strong>
          <span class="faint">Its index is deleted from this browser. The folder is untouched.</span>
        </p>
      ) : (
        <div class="place">
          <Icon name="folder" />
          <button type="button" aria-label={`Reopen ${folder.name}`} onClick={() => resume(folder)}>
            <strong>{name}</strong>
          </button>
          <span class="faint">{describe(folder)}</span>
        </div>
      )}
      <button
        type="button"
        class="button quiet"
        aria-label={undoable ? `Undo forgetting ${folder.name}` : `Forget ${folder.name}`}
        onClick={toggle}
      >
        {undoable ? "Undo" : "Forget"}
      </button>
    </li>
  );
}

function resume({ id, name, handle }: StoredFolder) {
  if (handle && id === current.value?.id && !current.value.problem.value) go(linkTo("search", {}, id));
  else if (handle) void reopen(name, handle);
  else askForFolder();
}

function describe({ files, bytes, openedAt, handle }: StoredFolder): string {
  const facts = [
    files === undefined ? "Not indexed yet" : counted(files, "file"),
    bytes && formatBytes(bytes),
    new Date(openedAt).toLocaleDateString(undefined, { month: "short", day: "numeric" }),
    !handle && "pick it again to reopen",
  ];
  return facts.filter(Boolean).join(" · ");
}
