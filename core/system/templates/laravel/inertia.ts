import { addTo } from "../../../base/groups.ts";
import { nearest } from "../../../link/bind/php/view-names.ts";
import { spellingsOf } from "../../../link/flow/trace/spellings.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import type { WiringReader } from "../../wiring/types.ts";
import { renders } from "./views.ts";

const PAGE = /(?:^|\/)[pP]ages\/(.{1,255})\.(?:vue|[jt]sx|svelte)$/;

/** `Inertia::render("Bills/Show")` renders the component of that path in a folder of pages. */
export const inertia: WiringReader = {
  name: "inertia",
  filters: [{ languages: ["php"], signs: ["Inertia", "inertia"] }],

  read(files, flow) {
    const pages = new Map<string, IndexedFile[]>();
    for (const page of flow.snapshot.filesMatching(PAGE)) addTo(pages, PAGE.exec(page.path)?.[1] ?? "", page);
    const connections = files
      .flatMap((file) => flow.code(file).calls)
      .flatMap((call) => {
        const { name, receiver, positional } = call;
        const isRender = name === "render" && receiver && /^inertia$/i.test(flow.calledNameAt(receiver));
        if (name !== "inertia" && !isRender) return [];
        // `Route::inertia` takes the path first.
        const page = positional[receiver && !isRender ? 1 : 0] ?? flow.option(call, "component");
        return page ? spellingsOf(flow, call, page) : [];
      })
      .flatMap(({ text, call }) => renders(call, nearest(call.file, pages.get(text))));
    return { connections };
  },
};
