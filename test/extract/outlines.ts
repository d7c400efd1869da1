import { createExtractor } from "../../core/extract/extractor.ts";
import { qualifiedName } from "../../core/extract/facts.ts";
import { languageOf } from "../../core/extract/language-of.ts";
import { packagedWasm } from "../../runtimes/node/index.ts";

const extractor = createExtractor(packagedWasm);

export function factsOf(path: string, text: string) {
  return extractor.extract(text, languageOf(path, new Uint8Array()));
}

/** A file's declarations as `kind Container.name start-end`, with `hidden` after those it does not export. */
export async function outlineOf(path: string, text: string) {
  const { declarations, problem } = await factsOf(path, text);
  const outline = declarations.map((declaration) => {
    const { kind, start, end, exported } = declaration;
    const range = start === end ? start : `${start}-${end}`;
    return `${kind} ${qualifiedName(declaration)} ${range}${exported || kind === "heading" ? "" : " hidden"}`;
  });
  return { outline, problem };
}
