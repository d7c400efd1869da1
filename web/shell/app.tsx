import { useEffect, useErrorBoundary, useState } from "preact/hooks";
import { messageOf } from "../../core/base/errors.ts";
import { fromDrop } from "../folders/picked.ts";
import { useCell } from "../state/cell.ts";
import { route } from "../state/route.ts";
import { current, openPicked, server } from "../state/session.ts";
import { CurrentWorkspace, type Workspace } from "../state/workspace.ts";
import { Icon } from "../ui/icon.tsx";
import { Notice } from "../ui/states.tsx";
import { FolderInput } from "./folder-input.tsx";
import { Header, PlainHeader } from "./header.tsx";
import { Home } from "./home.tsx";
import { Indexing } from "./indexing.tsx";
import { WorkspaceNotices } from "./notices.tsx";
import { CurrentView } from "./views.tsx";

export function App() {
  const workspace = useCell(current);
  const place = useCell(route);
  const isStarting = useCell(server) === "unknown";
  const isDragging = useFolderDrop();
  const [error] = useErrorBoundary();
  if (error) return <Notice tone="error">This page failed ({messageOf(error)}). Reload it to go on.</Notice>;
  if (isStarting) return null;
  return (
    <>
      {workspace?.id === place.workspace ? (
        <CurrentWorkspace.Provider value={workspace}>
          <Opened key={workspace.id} workspace={workspace} />
        </CurrentWorkspace.Provider>
      ) : (
        <>
          <PlainHeader />
          <Home />
        </>
      )}
      <FolderInput />
      {isDragging && (
        <div class="drop-target">
          <Icon name="folder" /> Drop a folder to open it
        </div>
      )}
    </>
  );
}

function Opened({ workspace }: { workspace: Workspace }) {
  if (!useCell(workspace.receipt)) {
    return (
      <>
        <PlainHeader />
        <Indexing />
      </>
    );
  }
  return (
    <>
      <Header />
      <WorkspaceNotices />
      <CurrentView />
    </>
  );
}

/** Opens a folder that is dropped anywhere. Returns whether one is being dragged over the page. */
function useFolderDrop(): boolean {
  const [isDragging, setDragging] = useState(false);
  useEffect(() => {
    const carriesFiles = ({ dataTransfer }: DragEvent) => dataTransfer?.types.includes("Files");
    addEventListener("dragover", (event) => {
      if (!carriesFiles(event)) return;
      event.preventDefault();
      setDragging(true);
    });
    addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || setDragging(false));
    addEventListener("drop", (event) => {
      const { dataTransfer } = event;
      if (!dataTransfer || !carriesFiles(event)) return;
      event.preventDefault();
      setDragging(false);
      void openPicked(() => fromDrop(dataTransfer));
    });
  }, []);
  return isDragging;
}
