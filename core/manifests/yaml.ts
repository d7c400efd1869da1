import { isTable } from "./data.ts";
import { Document, newTable } from "./document.ts";

const MAX_DEPTH = 64;

/** Loads the YAML parser, which is large and seldom needed. The function that it gives throws on malformed text. */
export async function yamlReader(): Promise<(text: string) => unknown> {
  const { parse } = await import("yaml");
  // Looking for a repeated key takes quadratic time.
  return (text) => parse(text, { logLevel: "error", uniqueKeys: false });
}

/** The same for each document of a file, with lines. It gives what can be read of a malformed one. */
export async function yamlDocumentsReader(): Promise<(text: string) => Document[]> {
  const { isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseAllDocuments } = await import("yaml");
  return (text) => {
    const lineCounter = new LineCounter();
    const lineOf = (node: unknown) => lineCounter.linePos((isNode(node) && node.range?.[0]) || 0).line;
    return parseAllDocuments(text, { lineCounter, logLevel: "silent", uniqueKeys: false }).map(
      ({ contents }) => {
        const document = new Document();
        // An alias shares its anchor's value, so nesting them costs nothing.
        const anchors = new Map<string, unknown>();
        const dataOf = (node: unknown, depth: number): unknown => {
          if (isAlias(node)) return anchors.get(node.source);
          if (!isNode(node) || depth > MAX_DEPTH) return undefined;
          const holder = isSeq(node) ? [] : depth === 0 ? document.fields : newTable();
          if (isSeq(node))
            for (const [at, item] of node.items.entries())
              document.set(holder, at, dataOf(item, depth + 1), lineOf(item));
          for (const { key, value } of isMap(node) ? node.items : []) {
            const [name, read] = [String(isScalar(key) ? key.source : key), dataOf(value, depth + 1)];
            if (name !== "<<") document.set(holder, name, read, lineOf(key));
            else
              for (const merged of [read]
                .flat()
                .filter(isTable)
                .flatMap((it) => document.entries(it)))
                if (!(merged.name in holder)) document.set(holder, merged.name, merged.value, merged.line);
          }
          const value = isScalar(node) ? node.value : holder;
          if (node.anchor) anchors.set(node.anchor, value);
          return value;
        };
        dataOf(contents, 0);
        return document;
      },
    );
  };
}
