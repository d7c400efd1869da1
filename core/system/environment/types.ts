import type { Basis, Place } from "../reading/places.ts";
import type { Reader } from "../reading/readers.ts";

/** A place that reads an environment variable. No value is ever kept. */
export interface VariableRead extends Place {
  name: string;
  basis: Basis;
  /** The name follows from a framework's rule for overriding any setting, so it counts only where a service sets it. */
  ifSet?: true;
}

export type VariableReader = Reader<VariableRead[]>;
