const BITS_PER_FILE = 128;
const LEAST_BITS = 1 << 14;

/** What a resolver can look up: the file at a path, the files of a name, or those in or below a folder. */
type Subject = "path" | "name" | "folder" | "tree";

const SEEDS: Record<Subject, number> = {
  path: 0x2545f491,
  name: 0x1b873593,
  folder: 0x27d4eb2f,
  tree: 0x165667b1,
};

/**
 * The paths that resolvers have looked up, as a Bloom filter. A file that comes or goes anywhere else changes no
 * other file's imports. The filter errs only toward resolving everything again.
 */
export class LookedUpPaths {
  readonly bits: Uint8Array;

  constructor(bits: Uint8Array) {
    this.bits = bits;
  }

  static forFiles(count: number): LookedUpPaths {
    const bits = 2 ** Math.ceil(Math.log2(Math.max(LEAST_BITS, count * BITS_PER_FILE)));
    return new LookedUpPaths(new Uint8Array(bits / 8));
  }

  add(subject: Subject, place: string): void {
    const hash = hashOf(subject, place);
    this.bits[this.#byteOf(hash)] = (this.bits[this.#byteOf(hash)] ?? 0) | maskOf(hash);
  }

  mayHave(subject: Subject, place: string): boolean {
    const hash = hashOf(subject, place);
    return ((this.bits[this.#byteOf(hash)] ?? 0) & maskOf(hash)) === maskOf(hash);
  }

  /** Both must be of one size. */
  with(other: LookedUpPaths): LookedUpPaths {
    const bits = new Uint8Array(this.bits);
    const more = other.bits;
    for (let at = 0; at < bits.length; at++) bits[at] = (bits[at] ?? 0) | (more[at] ?? 0);
    return new LookedUpPaths(bits);
  }

  #byteOf(hash: number): number {
    return (hash >>> 6) & (this.bits.length - 1);
  }
}

/** Two bits of one byte. */
function maskOf(hash: number): number {
  return (1 << (hash & 7)) | (1 << ((hash >>> 3) & 7));
}

function hashOf(subject: Subject, place: string): number {
  let hash = SEEDS[subject];
  for (let at = 0; at < place.length; at++) {
    hash = Math.imul(hash ^ place.charCodeAt(at), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash;
}
