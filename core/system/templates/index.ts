import { defineDomain } from "../wiring/domain.ts";

/** What renders each template, and what a template calls that the binder cannot see. */
export const TEMPLATES = defineDomain([]);
