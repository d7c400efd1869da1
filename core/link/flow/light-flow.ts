import type { Snapshot } from "../../store/snapshot.ts";
import type { Binder } from "../bind/index.ts";
import type { ImportTable } from "../import-table.ts";
import type { ConfiguredPaths } from "./configured-paths.ts";
import { Flow } from "./flow.ts";

/** For work in steps between which nothing holds on to the flow, so that one that has grown too large can be replaced. */
export function lightFlow(snapshot: Snapshot, binder: Binder, imports: ImportTable, paths?: ConfiguredPaths) {
  let flow: Flow | undefined;
  let lightened = snapshot.lighten();
  const forget = () => {
    binder.forget();
    flow = undefined;
  };
  const next = (): Flow => {
    if (lightened !== snapshot.lighten()) forget();
    lightened = snapshot.lighten();
    flow ??= new Flow(snapshot, binder, imports, paths);
    return flow;
  };
  return { next, forget };
}
