import { useState } from "preact/hooks";
import { printable, printableName } from "../../core/base/printable.ts";
import { fromPicker, hasPicker } from "../folders/picked.ts";
import { useCell } from "../state/cell.ts";
import { current, notice, openPicked, openServer, server } from "../state/session.ts";
import { SERVER } from "../state/workspace.ts";
import { submitting } from "../ui/fields.tsx";
import { Icon } from "../ui/icon.tsx";
import { Card } from "../ui/parts.tsx";
import { Notice } from "../ui/states.tsx";
import { askForFolder } from "./folder-input.tsx";
import { RecentFolders } from "./recent-folders.tsx";

export function Home() {
  const told = useCell(notice);
  const serverState = useCell(server);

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
          onClick={() => (hasPicker() ? openPicked(fromPicker) : askForFolder())}
        >
          <Icon name="folder" /> Open folder
        </button>
        <span class="faint">or drop one on this page</span>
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
      <RecentFolders />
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
