import type { RouterFramework } from "./framework.ts";

export const RUST_ROUTERS: readonly RouterFramework[] = [
  {
    name: "axum",
    languages: ["rust"],
    signs: "Router",
    factories: /^axum\b.*[:.]Router(\.new)?$|^:(axum\.)?Router(\.new)?$/,
    nests: true,
    verbs: {},
    routes: { route: "handler" },
    mounts: "nest merge",
    chainable: "layer route_layer with_state fallback fallback_service nest_service",
  },
];
