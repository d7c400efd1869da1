interface Entry<T> {
  value: T;
  bytes: number;
}

/** Holds values up to a number of bytes. What goes unused while half of that fills up is dropped. */
export class BoundedCache<T> {
  readonly #maxBytes: number;
  #recent = new Map<string, Entry<T>>();
  #earlier = new Map<string, Entry<T>>();
  #recentBytes = 0;

  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes;
  }

  get(key: string): T | undefined {
    const recent = this.#recent.get(key);
    if (recent) return recent.value;
    const earlier = this.#earlier.get(key);
    if (earlier) this.set(key, earlier.value, earlier.bytes);
    return earlier?.value;
  }

  set(key: string, value: T, bytes: number): void {
    if (this.#recentBytes > this.#maxBytes / 2) {
      this.#earlier = this.#recent;
      this.#recent = new Map();
      this.#recentBytes = 0;
    }
    this.#earlier.delete(key);
    this.#recentBytes += bytes - (this.#recent.get(key)?.bytes ?? 0);
    this.#recent.set(key, { value, bytes });
  }

  clear(): void {
    this.#recent.clear();
    this.#earlier.clear();
    this.#recentBytes = 0;
  }
}
