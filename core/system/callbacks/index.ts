import { defineDomain } from "../wiring/domain.ts";

/** Code that a framework calls by its name or by convention. */
export const CALLBACKS = defineDomain([]);
