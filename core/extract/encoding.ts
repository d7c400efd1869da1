import { emptyCode } from "./code.ts";
import { decodeCode, encodeCode } from "./codec/code.ts";
import { decodeDeclarations, decodeModule, encodeDeclarations, encodeModule } from "./codec/outline.ts";
import type { Facts } from "./facts.ts";
import type { FileFacts } from "./outward.ts";

export { indexFacts } from "./terms.ts";
export { decodeCode, decodeDeclarations, decodeModule };

/** Where each part lies in what `encodeFacts` returns. A part with nothing in it has no bytes. */
export const FACT_PARTS = { declarations: 0, module: 1, code: 2 } as const;

export function encodeFacts(facts: Facts): Uint8Array[] {
  return [encodeDeclarations(facts.declarations), encodeModule(facts.module), encodeCode(facts.code)];
}

export function decodeFacts(parts: readonly Uint8Array[]): FileFacts {
  const [declarations = new Uint8Array(), module = new Uint8Array(), code] = parts;
  return {
    declarations: decodeDeclarations(declarations),
    module: decodeModule(module),
    code: code?.length ? decodeCode(code) : emptyCode(),
  };
}
