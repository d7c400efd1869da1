import { CALLBACKS } from "./callbacks/index.ts";
import { MESSAGES } from "./messages/index.ts";
import { RPC } from "./rpc/index.ts";
import { TEMPLATES } from "./templates/index.ts";
import type { Domain } from "./wiring/domain.ts";

export const DOMAINS: readonly Domain[] = [RPC, MESSAGES, TEMPLATES, CALLBACKS];
