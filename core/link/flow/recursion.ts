/**
 * Bounds the recursions of value flow by count. Depth keeps them within any stack, and steps keep a value that
 * leads to itself in many ways from taking exponential time. Each outermost call has its own steps.
 */
export class Recursion {
  readonly #maxDepth: number;
  readonly #maxSteps: number;
  #depth = 0;
  #steps = 0;

  constructor(maxDepth: number, maxSteps = Number.POSITIVE_INFINITY) {
    this.#maxDepth = maxDepth;
    this.#maxSteps = maxSteps;
  }

  /** Finds nothing past a bound. */
  step<T>(find: () => T[]): T[] {
    if (this.#depth === 0) this.#steps = 0;
    if (this.#depth >= this.#maxDepth || ++this.#steps > this.#maxSteps) return [];
    this.#depth++;
    try {
      return find();
    } finally {
      this.#depth--;
    }
  }
}
