/** Each kind has weights of its own. */
export const REQUEST_KINDS = ["question", "task", "trace"] as const;

export type RequestKind = (typeof REQUEST_KINDS)[number];

/** A lookup is a question of a few words with no terms. It names its subject, so it ranks files by other weights. */
export type WeightSet = RequestKind | "lookup";
