import { useRef, useState } from "preact/hooks";
import { counted, printable, printableName } from "../../core/base/printable.ts";
import type { StoredFolder } from "../../runtimes/browser/storage.ts";
import { fromInput, fromPicker, hasPicker } from "../folders/picked.ts";
import { useCell } from "../state/cell.ts";
import { recentFolders } from "../state/recent.ts";
import { go, linkTo } from "../state/route.ts";
import { current, forget, notice, openPicked, openServer, reopen, server } from "../state/session.ts";
import { SERVER } from "../state/workspace.ts";
import { submitting } from "../ui/fields.tsx";
import { Icon } from "../ui/icon.tsx";
import { Card, formatBytes } from "../ui/parts.tsx";
import { Notice } from "../ui/states.tsx";

export function Home() {
  const input = useRef<HTMLInputElement>(null);
  const told = useCell(notice);
  const folders = useCell(recentFolders);
  const serverState = useCell(server);
  const openId = useCell(current)?.id;

  function resume({ id, name, handle }: StoredFolder) {
    if (handle && id === openId && !current.value?.problem.value) go(linkTo("search", {}, id));
    else if (handle) void reopen(name, handle);
    else input.current?.click();
  }

  return (
    <main class="home">
      <h1>Find your way around any codebase</h1>
      <p class="lead">
        Search it, follow its calls, and see what a change would reach. Open one repository or a folder of
        many: every answer cites its line.
      </p>
      <div class="open-folder">
        <button
          type="button"
          class="button primary large"
          onClick={() => (hasPicker() ? openPicked(fromPicker) : input.current?.click())}
        >
          <Icon name="folder" /> Open folder
        </button>
        <span class="faint">or drop one on this page</span>
        <input
          ref={input}
          type="file"
          hidden
          aria-label="Folder"
          {...{ webkitdirectory: true }}
          onChange={({ currentTarget }) => {
            const files = [...(currentTarget.files ?? [])];
            currentTarget.value = "";
            void openPicked(() => fromInput(files));
          }}
        />
      </div>
      <p class="promise">
        <Icon name="lock" />
        <span>
          Indexed in this browser. Nothing is uploaded
          {hasPicker() ? "." : ", even if the browser's dialog uses that word."}
        </span>
      </p>
      {told && <Notice tone={told.tone}>{printable(told.text)}</Notice>}
      {serverState !== "absent" && <ServerCard isLocked={serverState === "locked"} />}
      {folders.length > 0 && (
        <Card title="Recent folders">
          <ul class="rows recent">
            {folders.map((folder) => (
              <li key={folder.id}>
                <button
                  type="button"
                  class="place"
                  aria-label={`Reopen ${folder.name}`}
                  onClick={() => resume(folder)}
                >
                  <Icon name="folder" />
                  <strong>{printableName(folder.name)}</strong>
                  <span class="faint">{describe(folder)}</span>
                </button>
                <button
                  type="button"
                  class="button quiet"
                  aria-label={`Forget ${folder.name}`}
                  onClick={() => forget(folder)}
                >
                  Forget
                </button>
              </li>
            ))}
          </ul>
        </Card>
      )}
    </main>
  );
}

function ServerCard({ isLocked }: { isLocked: boolean }) {
  const [token, setToken] = useState("");
  return (
    <Card title="This server">
      {isLocked ? (
        <form class="token" onSubmit={submitting(() => openServer(token.trim()))}>
          <label class="field">
            <span>The server asks for its token</span>
            <input
              type="password"
              required
              pattern="\s*[!-~]+\s*"
              autocomplete="off"
              value={token}
              onInput={(event) => setToken(event.currentTarget.value)}
            />
          </label>
          <button type="submit" class="button primary">
            Connect
          </button>
        </form>
      ) : (
        <ul class="rows recent">
          <li>
            <button type="button" class="place" onClick={() => openServer()}>
              <Icon name="server" />
              <strong>
                {current.value?.id === SERVER
                  ? printableName(current.value.name)
                  : "Open the server's workspace"}
              </strong>
              <span class="faint">Indexed by repocite serve, with its git history</span>
            </button>
          </li>
        </ul>
      )}
    </Card>
  );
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
