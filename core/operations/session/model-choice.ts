import { readSettings } from "../../discover/settings.ts";
import type { ModelOrigin } from "../../ports.ts";
import type { Session } from "./session.ts";

export interface ModelChoice {
  name: string;
  origin: ModelOrigin;
}

const NO_MODEL = "none";

/** The caller's model, or else that of the settings where this runtime can run one. */
export async function chosenModel(
  session: Session,
  named?: string,
  isServed?: boolean,
): Promise<ModelChoice | undefined> {
  if (named !== undefined)
    return named === NO_MODEL ? undefined : { name: named, origin: isServed ? "remote" : "user" };
  const { ports } = await session.connect();
  // The freshness check reports settings that cannot be read.
  const settings = ports.embeddings && (await readSettings(ports.files).catch(() => undefined));
  return settings?.semanticModel === undefined
    ? undefined
    : { name: settings.semanticModel, origin: "settings" };
}
