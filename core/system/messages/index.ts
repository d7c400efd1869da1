import { defineDomain } from "../wiring/domain.ts";

/** Queues, jobs, events and commands, from their senders to their handlers. */
export const MESSAGES = defineDomain([], "topic");
