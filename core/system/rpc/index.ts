import { defineDomain } from "../wiring/domain.ts";

/** Remote procedures, from their clients to their implementations. */
export const RPC = defineDomain([], "rpc");
