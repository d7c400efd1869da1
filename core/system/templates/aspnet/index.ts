import type { IndexedFile } from "../../../store/snapshot.ts";
import type { FileFilter } from "../../reading/likely-files.ts";
import type { WiringReader } from "../../wiring/types.ts";
import { connectionsOf } from "./calls.ts";
import { TagHelpers, ViewComponents } from "./classes.ts";
import { importsOf } from "./imports.ts";
import { connectionsIn } from "./markup.ts";
import { Views } from "./views.ts";

const VIEWS: FileFilter = { languages: ["cshtml"], path: /\.cshtml$/ };
const SIGNS = "View PartialView Partial PartialAsync RenderPartialAsync ViewComponent".split(" ");

/** What renders the views of MVC and Razor Pages, and the classes that they call by name. */
export const aspnet: WiringReader = {
  name: "aspnet-views",
  filters: [VIEWS, { languages: ["csharp"], needs: VIEWS, signs: SIGNS, spells: ["cshtml"] }],

  async read(files, flow) {
    const project = { flow, views: new Views(flow), components: new ViewComponents(flow) };
    const texts = new Map<IndexedFile, string>();
    for (const view of project.views.files) texts.set(view, (await flow.snapshot.read(view)) ?? "");
    const helpers = new TagHelpers(flow, texts);
    return {
      connections: [
        ...files.flatMap((file) => flow.code(file).calls.flatMap((call) => connectionsOf(project, call))),
        ...[...texts].flatMap(([view, text]) => connectionsIn(project, helpers, view, text)),
        ...project.views.files.flatMap((view) => importsOf(flow.snapshot, view)),
      ],
    };
  },
};
