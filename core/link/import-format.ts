import type { Adjacency } from "./adjacency.ts";

const WORD = 4;

/** The import table as it is stored. Arrays are by file id, which `pathsKey` pins down. */
export interface StoredImports {
  /** Equal for snapshots with the same files, contents and repositories. */
  stateKey: string;
  /** Equal for snapshots with the same paths, languages and repositories. */
  pathsKey: string;
  /** The path and hash of each manifest that was read. */
  manifests: [path: string, hash: string][];
  malformed: string[];
  /** Two words of content hash for each file. */
  hashes: Int32Array;
  /** For each file, a hash of the namespaces and exports on which other files' imports can depend. */
  surfaces: Uint32Array;
  imports: Adjacency;
  importers: Adjacency;
  /** For each of `imports.targets`. An import that names many files is shared among them. */
  weights: Float32Array;
  centrality: Float32Array;
}

type Header = Pick<StoredImports, "stateKey" | "pathsKey" | "manifests" | "malformed"> & {
  files: number;
  edges: number;
};

export function encodeImports(table: StoredImports): Uint8Array {
  const { stateKey, pathsKey, manifests, malformed, imports, importers } = table;
  const sizes = { files: table.surfaces.length, edges: imports.targets.length };
  const header: Header = { stateKey, pathsKey, manifests, malformed, ...sizes };
  const text = new TextEncoder().encode(JSON.stringify(header));
  const arrays = [
    table.hashes,
    table.surfaces,
    imports.starts,
    imports.targets,
    importers.starts,
    importers.targets,
    table.weights,
    table.centrality,
  ];
  let offset = afterHeader(text.length);
  const bytes = new Uint8Array(arrays.reduce((sum, array) => sum + array.byteLength, offset));
  new DataView(bytes.buffer).setUint32(0, text.length, true);
  bytes.set(text, WORD);
  for (const array of arrays) {
    bytes.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), offset);
    offset += array.byteLength;
  }
  return bytes;
}

/** The arrays are views of the bytes, so loading does no work per file. */
export function decodeImports(stored: Uint8Array): StoredImports {
  const bytes = stored.byteOffset % WORD === 0 ? stored : new Uint8Array(stored);
  const textLength = new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  const text = new TextDecoder().decode(bytes.subarray(WORD, WORD + textLength));
  const { files, edges, ...header }: Header = JSON.parse(text);

  let offset = bytes.byteOffset + afterHeader(textLength);
  const advance = (count: number) => {
    offset += count * WORD;
    return offset - count * WORD;
  };
  const words = (count: number) => new Uint32Array(bytes.buffer, advance(count), count);
  const floats = (count: number) => new Float32Array(bytes.buffer, advance(count), count);
  return {
    ...header,
    hashes: new Int32Array(bytes.buffer, advance(2 * files), 2 * files),
    surfaces: words(files),
    imports: { starts: words(files + 1), targets: words(edges) },
    importers: { starts: words(files + 1), targets: words(edges) },
    weights: floats(edges),
    centrality: floats(files),
  };
}

function afterHeader(textLength: number): number {
  return WORD + Math.ceil(textLength / WORD) * WORD;
}
