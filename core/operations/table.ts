import type * as z from "zod/mini";
import type { Commands } from "../api/workspace.ts";
import { ask } from "./commands/ask.ts";
import { compact } from "./commands/compact.ts";
import { context } from "./commands/context.ts";
import { diagram } from "./commands/diagram.ts";
import { expand } from "./commands/expand.ts";
import { exportIndex } from "./commands/export.ts";
import { graph } from "./commands/graph.ts";
import { impact } from "./commands/impact.ts";
import { index } from "./commands/index.ts";
import { init } from "./commands/init.ts";
import { json } from "./commands/json.ts";
import { map } from "./commands/map.ts";
import { outline } from "./commands/outline.ts";
import { refs } from "./commands/refs.ts";
import { status } from "./commands/status.ts";
import { unused } from "./commands/unused.ts";
import { wiki } from "./commands/wiki.ts";

/** Each operation takes the arguments that its public type has, and returns its public result. */
type Table = {
  [Name in keyof Commands]: {
    input: z.ZodMiniObject & { shape: Record<keyof Commands[Name]["input"], unknown> };
    run(...parameters: never[]): Promise<Commands[Name]["result"]>;
  };
};

/** Every command, in the order that help lists them. */
export const OPERATIONS = {
  context,
  ask,
  refs,
  graph,
  impact,
  unused,
  map,
  expand,
  outline,
  diagram,
  wiki,
  compact,
  json,
  index,
  status,
  init,
  export: exportIndex,
} satisfies Table;
