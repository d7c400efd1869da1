import { binderOf } from "../../link/bind/index.ts";
import { Flow } from "../../link/flow/flow.ts";
import { importTableOf } from "../../link/import-table.ts";
import { afterParts, definePart } from "../../store/parts.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";

/**
 * Declares what a reader finds when it starts from one file, as JSON. That is stored, and is worked out again only
 * if something that it looked at has changed. `name` is part of a file's name in the index.
 */
export function perFile<Found>(
  name: string,
  find: (flow: Flow, file: IndexedFile) => Found,
): (snapshot: Snapshot) => Promise<(file: IndexedFile) => Found> {
  return definePart(name, async (snapshot) => {
    const flowNow = await snapshot.service(openLightFlow);
    return (file) => find(flowNow(), file);
  });
}

/** Between two files nothing holds on to the flow, so one that has grown too large can be replaced. */
async function openLightFlow(snapshot: Snapshot): Promise<() => Flow> {
  const [binder, imports] = [await binderOf(snapshot), await importTableOf(snapshot)];
  let flow: Flow | undefined;
  let lightened = snapshot.lighten();
  const forget = () => {
    binder.forget();
    flow = undefined;
  };
  return () => {
    if (lightened !== snapshot.lighten()) forget();
    lightened = snapshot.lighten();
    afterParts(snapshot, forget);
    flow ??= new Flow(snapshot, binder, imports);
    return flow;
  };
}
