import type { Ask, AskInput } from "./ask.ts";
import type { Answer, CallOptions } from "./common.ts";
import type { Context, ContextInput, ExpandInput, Expansion } from "./context.ts";
import type { Diagram, DiagramInput } from "./diagram.ts";
import type { Exported, ExportInput } from "./export.ts";
import type { Graph, GraphInput, MapInput, Outline } from "./graph.ts";
import type { Impact, ImpactInput } from "./impact.ts";
import type { FileOutline, OutlineInput } from "./outline.ts";
import type { IndexInput, InitInput, Initialised, Receipt } from "./receipt.ts";
import type { Refs, RefsInput } from "./refs.ts";
import type { CheapestJson, CompactInput, CompactLog, JsonInput } from "./shrink.ts";
import type { Unused, UnusedInput } from "./unused.ts";
import type { Wiki, WikiInput } from "./wiki.ts";

/** What each command takes and returns. The compiler holds the table of operations to this. */
export interface Commands {
  context: { input: ContextInput; result: Context };
  ask: { input: AskInput; result: Ask };
  refs: { input: RefsInput; result: Refs };
  graph: { input: GraphInput; result: Graph };
  impact: { input: ImpactInput; result: Impact };
  unused: { input: UnusedInput; result: Unused };
  map: { input: MapInput; result: Outline };
  expand: { input: ExpandInput; result: Expansion };
  outline: { input: OutlineInput; result: FileOutline };
  diagram: { input: DiagramInput; result: Diagram };
  wiki: { input: WikiInput; result: Wiki };
  compact: { input: CompactInput; result: CompactLog };
  json: { input: JsonInput; result: CheapestJson };
  index: { input: IndexInput; result: Receipt };
  status: { input: object; result: Receipt };
  init: { input: InitInput; result: Initialised };
  export: { input: ExportInput; result: Exported };
}

export interface Command<Input, Result> {
  (
    ...input: object extends Input ? [(Input & CallOptions)?] : [Input & CallOptions]
  ): Promise<Result & Answer>;
  /** The argument that the command line takes without a name may come first here too. */
  (main: string, input?: Partial<Input> & CallOptions): Promise<Result & Answer>;
}

/** One method per command. Each takes that command's arguments and returns what `--json` prints. */
export type Workspace = {
  [Name in keyof Commands]: Command<Commands[Name]["input"], Commands[Name]["result"]>;
} & {
  /** Releases the index's files and memory. A later call opens them again. */
  close(): Promise<void>;
};

export interface WorkspaceOptions {
  /** `filesystem` walks the folders even where git could list the files. */
  discovery?: "auto" | "filesystem";
}
