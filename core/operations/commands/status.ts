import * as z from "zod/mini";
import type { Receipt } from "../../api/receipt.ts";
import { ifOffered } from "../../base/wording.ts";
import { discover } from "../../discover/inventory.ts";
import { readSettings } from "../../discover/settings.ts";
import { defineOperation, type Invocation } from "../operation.ts";
import { renderReceipt } from "../render/receipt-text.ts";
import { freshnessOf, idleReuse, receiptOf } from "../session/receipt.ts";

export const status = defineOperation({
  name: "status",
  summary: "Show what the index holds and how fresh each repository is, without refreshing",
  example: "--json",
  input: z.strictObject({}),

  async run(_input, invocation): Promise<Receipt> {
    const connection = await invocation.session.connect();
    const { snapshot, fault } = await connection.indexer.current();
    if (!snapshot) return receiptWithoutIndex(invocation, fault);
    try {
      for (const warning of snapshot.catalog.warnings) invocation.warn(warning);
      const { reported, unmappedProjects } = await import("../../system/http/unmapped/index.ts");
      const receipt = await receiptOf(connection, snapshot, idleReuse(connection, snapshot));
      return { ...receipt, unmapped: (await unmappedProjects(snapshot)).map(reported) };
    } finally {
      snapshot.release();
    }
  },

  render(receipt, view) {
    const { hasBaseline, reason } = receipt.reuse;
    if (hasBaseline) return renderReceipt(receipt, view);
    const cause = reason === "no-index" ? "There is no index yet." : `There is no usable index (${reason}).`;
    const sooner = ifOffered(view.words, "index", (index) => `; ${index} does it now`);
    return `${cause} The first query builds one${sooner}.\n`;
  },
});

async function receiptWithoutIndex(invocation: Invocation, fault: string | undefined): Promise<Receipt> {
  const connection = await invocation.session.connect();
  const { ports } = connection;
  const settings = await readSettings(ports.files);
  const { discovery, repos, warnings } = await discover(ports, settings, invocation.session.discovery);
  for (const warning of warnings) invocation.warn(warning);
  const unindexed = repos.map(({ path, error }) => ({ path, error }));
  return {
    fingerprint: "",
    discovery,
    inventoryComplete: false,
    inventoryFiles: 0,
    indexedFiles: 0,
    parsedFiles: 0,
    languages: [],
    bytesOnDisk: 0,
    repos: await freshnessOf(unindexed, discovery === "filesystem" ? undefined : ports.git),
    skipped: [],
    partial: [],
    unmapped: [],
    limits: { ...settings.limits },
    reuse: idleReuse(connection, undefined, fault),
  };
}
