import { encodeCode } from "./codec/code.ts";
import { encodeDeclarations, encodeModule } from "./codec/outline.ts";
import type { Facts } from "./facts.ts";

export { decodeCode } from "./codec/code.ts";
export { decodeDeclarations, decodeModule } from "./codec/outline.ts";
export { indexFacts } from "./terms.ts";

/** Where each part lies in what `encodeFacts` returns. A part with nothing in it has no bytes. */
export const FACT_PARTS = { declarations: 0, module: 1, code: 2 } as const;

export function encodeFacts(facts: Facts): Uint8Array[] {
  return [encodeDeclarations(facts.declarations), encodeModule(facts.module), encodeCode(facts.code)];
}
