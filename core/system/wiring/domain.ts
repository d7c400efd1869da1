import type { Snapshot } from "../../store/snapshot.ts";
import { defineReaders, type Readers } from "../reading/readers.ts";
import { match } from "./match.ts";
import type { ChannelKind, Findings, Wiring, WiringReader } from "./types.ts";

/** Readers whose offers and requests may meet, such as all those of templates. */
export interface Domain extends Readers<Findings> {
  /** The kind of its nodes, if it has any. */
  kind: ChannelKind | undefined;
  of(snapshot: Snapshot): Promise<Wiring>;
}

export function defineDomain(list: readonly WiringReader[], kind?: ChannelKind): Domain {
  const readers = defineReaders(list);
  const open = async (snapshot: Snapshot) => match(snapshot, await readers.findings(snapshot));
  return { ...readers, kind, of: (snapshot) => snapshot.memo(open) };
}
