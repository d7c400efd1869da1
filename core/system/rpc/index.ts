import { defineDomain } from "../wiring/domain.ts";
import { graphql } from "./graphql/index.ts";
import { grpc } from "./grpc/index.ts";
import { trpc } from "./trpc/index.ts";

/** Remote procedures, from their clients to their implementations. */
export const RPC = defineDomain([grpc, trpc, graphql], "rpc");
