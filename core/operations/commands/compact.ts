import * as z from "zod/mini";
import * as fields from "../fields.ts";
import { defineOperation } from "../operation.ts";

export const compact = defineOperation({
  name: "compact",
  summary: "Shrink a test or build log around what went wrong, citing its line numbers",
  example: "build.log --budget 1000",
  positional: { name: "text", usage: "[FILE|-]", file: true },
  input: z.strictObject({ text: fields.document("The log itself"), budget: fields.budget(2000) }),

  async run({ text, budget }, invocation) {
    const { compactLog } = await import("../../shrink/compact.ts");
    const { loadTokenCounter } = await import("../../context/tokens.ts");
    const { ports } = await invocation.session.connect();
    return compactLog(text, budget, await loadTokenCounter(ports.wasm));
  },

  render: ({ text }, view) => text.replace(/^(?:…|\[).*/gm, (note) => view.paint("faint", note)),
});
