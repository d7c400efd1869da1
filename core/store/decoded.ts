/** Decoded facts take some fifteen times the room of their records. */
const GENERATION_BYTES = 1024 * 1024;

/**
 * Recently decoded records, by content. Snapshots share them, so after an edit a server decodes one file anew.
 * What goes unused while a generation fills up is dropped.
 */
export class DecodedRecords {
  #recent = new Map<string, Entry>();
  #earlier = new Map<string, Entry>();
  #bytes = 0;

  clear(): void {
    this.#recent.clear();
    this.#earlier.clear();
  }

  get<T>(key: string, read: () => Uint8Array, decode: (record: Uint8Array) => T): T {
    const known = this.#recent.get(key);
    if (known) return known.value as T;
    const entry = this.#earlier.get(key) ?? entryOf(read(), decode);
    if (this.#bytes > GENERATION_BYTES) {
      this.#earlier = this.#recent;
      this.#recent = new Map();
      this.#bytes = 0;
    }
    this.#recent.set(key, entry);
    this.#bytes += entry.size;
    return entry.value as T;
  }
}

interface Entry {
  value: unknown;
  size: number;
}

/** An entry takes room even if its record is empty. */
const ENTRY_BYTES = 32;

function entryOf(record: Uint8Array, decode: (record: Uint8Array) => unknown): Entry {
  return { value: decode(record), size: record.length + ENTRY_BYTES };
}
