import { counted, formatCount, printableName } from "../../core/base/printable.ts";
import { useCell } from "../state/cell.ts";
import { HOME, linkTo, route } from "../state/route.ts";
import { toggleTheme } from "../state/theme.ts";
import { SERVER, useWorkspace } from "../state/workspace.ts";
import { Icon, IconButton } from "../ui/icon.tsx";
import { askForFolder } from "./folder-input.tsx";
import { SearchBox } from "./search-box.tsx";

const TABS = {
  search: "Search",
  context: "Context",
  graph: "Graph",
  impact: "Impact",
  overview: "Overview",
  unused: "Unused",
} as const;

function Brand() {
  return (
    <a class="brand" href={HOME} aria-label="repocite start page">
      <img src="icon.svg" alt="" width="24" height="24" />
      <span>repocite</span>
    </a>
  );
}

const ThemeButton = () => (
  <IconButton icon="theme" label="Switch between light and dark" onClick={toggleTheme} />
);

export function PlainHeader() {
  return (
    <header class="top plain">
      <Brand />
      <ThemeButton />
    </header>
  );
}

export function Header() {
  const workspace = useWorkspace();
  const { view } = useCell(route);
  // A tab leads back to where it was left.
  workspace.kept.set(`tab-${view}`, location.hash);
  return (
    <header class="top">
      <div class="bar">
        <div class="identity">
          <Brand />
          <a class="workspace-name" href={HOME} title="Open another folder">
            <Icon name={workspace.id === SERVER ? "server" : "folder"} />
            <span>{printableName(workspace.name)}</span>
            <Icon name="down" />
          </a>
        </div>
        <SearchBox />
        <div class="tools">
          <IconButton
            icon="refresh"
            label="Look for changes"
            onClick={() => (workspace.isFrozen ? askForFolder() : workspace.act())}
          />
          <ThemeButton />
        </div>
      </div>
      <div class="tabs">
        <nav aria-label="Views">
          {(Object.keys(TABS) as (keyof typeof TABS)[]).map((tab) => (
            <a
              key={tab}
              href={String(workspace.kept.get(`tab-${tab}`) ?? linkTo(tab))}
              aria-current={tab === view ? "page" : undefined}
            >
              <Icon name={tab} /> {TABS[tab]}
            </a>
          ))}
        </nav>
        <IndexState />
      </div>
    </header>
  );
}

function IndexState() {
  const workspace = useWorkspace();
  const activity = useCell(workspace.activity);
  const receipt = useCell(workspace.receipt);
  const rebuilt = receipt?.reuse.hasBaseline ? receipt.reuse.changedFiles.length : 0;
  let text = `${counted(receipt?.indexedFiles ?? 0, "file")} indexed${rebuilt > 0 ? `, ${formatCount(rebuilt)} changed` : ""}`;
  if (workspace.isFrozen)
    text += `, as picked at ${workspace.openedAt.toLocaleTimeString(undefined, { timeStyle: "short" })}`;
  if (activity?.step === "listing") text = "Looking for changes";
  if (activity?.step === "waiting") text = "Waiting for another tab";
  if (activity?.step === "reading")
    text = `Indexing ${formatCount(activity.done)} of ${formatCount(activity.total)}`;
  return (
    <p class="index-state">
      <span class={activity ? "spinner" : "dot"} /> {text}
    </p>
  );
}
