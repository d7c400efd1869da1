import { binderOf } from "../../link/bind/index.ts";
import type { Flow } from "../../link/flow/flow.ts";
import { lightFlow } from "../../link/flow/light-flow.ts";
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

async function openLightFlow(snapshot: Snapshot): Promise<() => Flow> {
  const { next, forget } = lightFlow(snapshot, await binderOf(snapshot), await importTableOf(snapshot));
  return () => {
    afterParts(snapshot, forget);
    return next();
  };
}
