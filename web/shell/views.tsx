import type { FunctionComponent } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { useCell } from "../state/cell.ts";
import { keepFocus } from "../state/focus.ts";
import { parameter, type Route, route, type ViewName } from "../state/route.ts";
import { useWorkspace } from "../state/workspace.ts";
import { Busy, Notice } from "../ui/states.tsx";
import { SearchView } from "../views/search.tsx";

type View = FunctionComponent<{ route: Route }>;

const LOADERS: Record<ViewName, () => Promise<View>> = {
  search: async () => SearchView,
  file: async () => (await import("../views/file/view.tsx")).FileView,
  context: async () => (await import("../views/context.tsx")).ContextView,
  graph: async () => (await import("../views/graph/view.tsx")).GraphView,
  impact: async () => (await import("../views/impact/view.tsx")).ImpactView,
  overview: async () => (await import("../views/overview/view.tsx")).OverviewView,
  unused: async () => (await import("../views/unused.tsx")).UnusedView,
};

const loaded = new Map<ViewName, View>([["search", SearchView]]);

export function CurrentView() {
  const place = useCell(route);
  const { view } = place;
  const { name } = useWorkspace();
  const [attempt, setAttempt] = useState<{ failed?: ViewName }>({});

  useEffect(() => {
    if (loaded.has(view)) return;
    LOADERS[view]().then(
      (component) => {
        loaded.set(view, component);
        setAttempt({});
      },
      () => setAttempt({ failed: view }),
    );
  }, [place]);

  useEffect(() => {
    const subject = parameter(place, view === "file" ? "path" : "q") ?? view;
    document.title = `${subject} · ${name} · repocite`;
    return () => {
      document.title = "repocite";
    };
  }, [place, name]);

  useLayoutEffect(() => keepFocus(place.visit), [place.visit]);

  const Shown = loaded.get(view);
  if (Shown) return <Shown route={place} />;
  return (
    <main class="page">
      {attempt.failed === view ? (
        <Notice tone="error">
          This view could not be loaded from the site. Check the connection, and reload.
        </Notice>
      ) : (
        <Busy>Loading</Busy>
      )}
    </main>
  );
}
