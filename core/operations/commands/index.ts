import * as z from "zod/mini";
import type { Snapshot } from "../../store/snapshot.ts";
import { flag } from "../fields.ts";
import { defineOperation, type Invocation } from "../operation.ts";
import { describeRun, renderReceipt } from "../render/receipt-text.ts";
import { chosenModel } from "../session/model-choice.ts";
import { receiptOf, reuseOf } from "../session/receipt.ts";

export const index = defineOperation({
  name: "index",
  summary: "Read and hash every file, and rebuild what changed",
  example: "--force",
  writes: true,
  input: z.strictObject({
    force: flag("Rebuild every file"),
    quick: flag("Read only the files whose size or times changed, as a query does"),
    deep: flag("Has no effect: call edges are always built"),
  }),

  run({ force, quick }, invocation) {
    const check = quick ? "stamps" : "contents";
    return invocation.session.refresh(invocation, force ? "all" : check, async (refresh) => {
      const connection = await invocation.session.connect();
      const { importChanges } = await import("../../link/affected-importers.ts");
      const changes = await importChanges(refresh.previous, refresh.snapshot, refresh.changedFiles);
      const { storeManifestsAndDocuments } = await import("../../graph/malformed.ts");
      await storeManifestsAndDocuments(refresh.snapshot);
      await embedAll(refresh.snapshot, invocation);
      const reuse = reuseOf(connection, refresh, changes.affectedImporters);
      if (changes.configurationChanged) reuse.reason ??= "resolution-context-changed";
      return receiptOf(connection, refresh.snapshot, reuse);
    });
  },

  render: (receipt, view) => renderReceipt(receipt, view, describeRun(receipt)),
});

/** With the model of the settings. A server does this in the background. */
async function embedAll(snapshot: Snapshot, invocation: Invocation): Promise<void> {
  const choice = invocation.served ? undefined : await chosenModel(invocation.session);
  const model = choice && (await (await import("../session/meaning.ts")).openModel(choice, invocation));
  if (!model) return;
  const { EmbeddedFiles } = await import("../../context/meaning/embedded.ts");
  await new EmbeddedFiles(snapshot, model).embed({}, invocation);
}
