import { declaresTerm } from "../../../store/name-terms.ts";
import { filesWithAny } from "../../../store/term-lookups.ts";
import type { WiringReader } from "../../wiring/types.ts";
import { componentsOf, lifecycleOf } from "./components.ts";
import { Registrations } from "./registrations.ts";
import { SIGNS, viewArguments } from "./render-calls.ts";
import { Views } from "./views.ts";

const HAS_VIEWS = { languages: ["blade"], path: /./ } as const;

/** What renders each Blade view, and the components, composers and directives that a view runs. */
export const blade: WiringReader = {
  name: "blade",
  filters: [HAS_VIEWS, { languages: ["php"], needs: HAS_VIEWS, signs: SIGNS, path: /(?:^|\/)Livewire\// }],

  read(files, flow) {
    const views = new Views(flow);
    const registrations = new Registrations(files, views);
    // Without it no class's bases need be read.
    const hasLivewire = flow.snapshot.text.postings("livewire").files.length > 0;
    const connections = files.flatMap((file) => [
      ...(hasLivewire ? lifecycleOf(views, file) : []),
      ...flow
        .code(file)
        .calls.flatMap((call) => [
          ...viewArguments(flow, call).flatMap((argument) => views.renderedBy(call, argument)),
          ...(file.language === "blade" ? componentsOf(views, registrations, call) : []),
        ]),
    ]);
    const declaring = filesWithAny(flow.snapshot, "structure", ["view", "rootView"].map(declaresTerm));
    const inFields = declaring.flatMap((file) => (file.language === "php" ? views.namedByFields(file) : []));
    return {
      connections: [...connections, ...views.throughWrappers, ...inFields, ...registrations.connections],
    };
  },
};
