import * as z from "zod/mini";
import * as fields from "../fields.ts";
import { defineOperation } from "../operation.ts";

export const json = defineOperation({
  name: "json",
  summary: "Print a JSON document in its cheapest lossless form: as it is, minified, or as TOON",
  example: "response.json",
  positional: { name: "text", usage: "[FILE|-]", file: true },
  input: z.strictObject({ text: fields.document("The JSON document itself") }),

  async run({ text }, invocation) {
    const { cheapestJson } = await import("../../shrink/json.ts");
    const { loadTokenCounter } = await import("../../context/tokens.ts");
    const { ports } = await invocation.session.connect();
    return cheapestJson(text, await loadTokenCounter(ports.wasm));
  },

  render: ({ text }) => (text.endsWith("\n") ? text : `${text}\n`),
});
