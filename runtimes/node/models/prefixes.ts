import type { EmbeddingModel } from "../../../core/ports.ts";

type Prefixes = NonNullable<EmbeddingModel["prefixes"]>;

/** What each family of models was trained to find before a query and before a passage, from its model card. */
const FAMILIES: [name: RegExp, query: string, passage: string][] = [
  [/nomic-embed-text/, "search_query: ", "search_document: "],
  [/embeddinggemma/, "task: code retrieval | query: ", "title: none | text: "],
  [
    /qwen3-embedding|e5-\S*instruct/,
    "Instruct: Given a question, retrieve the code that answers it\nQuery: ",
    "",
  ],
  [/(?:^|[^a-z\d])e5-/, "query: ", "passage: "],
  [/arctic-embed(?:2|-\w+-v2)/, "query: ", ""],
  [
    /arctic-embed|mxbai-embed|bge-(?:small|base|large)/,
    "Represent this sentence for searching relevant passages: ",
    "",
  ],
];

export function prefixesOf(name: string): Prefixes {
  const [, query = "", passage = ""] = FAMILIES.find(([family]) => family.test(name.toLowerCase())) ?? [];
  return { query, passage };
}
