import { useEffect, useState } from "preact/hooks";
import { ASK_KINDS } from "../../core/api/ask.ts";
import { SYSTEM_KINDS } from "../../core/api/graph.ts";
import { useCell } from "../state/cell.ts";
import { go, linkWith, parameter, type Route } from "../state/route.ts";
import { useWorkspace } from "../state/workspace.ts";
import { Select } from "../ui/fields.tsx";
import { KIND_STYLES } from "../ui/kinds.ts";

/** The broadest come first. */
export const KINDS = [...new Set(["symbol", "text", "file", ...SYSTEM_KINDS, ...ASK_KINDS] as const)];
const labelOf = (kind: (typeof KINDS)[number]) =>
  kind === "symbol" ? "any declaration" : kind === "text" ? "text only" : (KIND_STYLES[kind].label ?? kind);
const PAUSE_MS = 150;

export function SearchFilters({ route }: { route: Route }) {
  const workspace = useWorkspace();
  const { repos = [], languages: present = [] } = useCell(workspace.receipt) ?? {};
  const filter = (name: string) => ({
    value: parameter(route, name),
    onChange: (value: string) => go(linkWith({ [name]: value })),
  });
  const languages = new Set([...present.map(({ language }) => language), ...route.parameters.getAll("lang")]);
  languages.delete("unknown");
  return (
    <div class="toolbar">
      {repos.length > 1 && (
        <Select
          label="Repository"
          any="All repositories"
          options={repos.map(({ path }) => [path, path === "." ? workspace.name : path])}
          {...filter("repo")}
        />
      )}
      <Select label="Language" any="Any language" options={[...languages]} {...filter("lang")} />
      <Select
        label="Kind"
        any="Any kind"
        options={KINDS.map((kind) => [kind, labelOf(kind)])}
        {...filter("kind")}
      />
      <PathFilter value={route.parameters.get("path") ?? ""} />
    </div>
  );
}

export function PathFilter({ value }: { value: string }) {
  const [typed, setTyped] = useState<string>();
  useEffect(() => {
    if (typed === undefined) return;
    const timer = setTimeout(() => {
      go(linkWith({ path: typed }), "replace");
      setTyped(undefined);
    }, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  return (
    <input
      type="text"
      class={value ? "set" : ""}
      aria-label="Path"
      placeholder="Folder or glob, like src/**/*.ts"
      spellcheck={false}
      value={typed ?? value}
      onInput={(event) => setTyped(event.currentTarget.value)}
    />
  );
}
