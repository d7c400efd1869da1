import type { ImpactBoundary } from "../../api/index.ts";
import type { Endpoint } from "../../system/http/index.ts";
import type { Use } from "../reach/use.ts";

/** A boundary, with what the result does not show of it. */
export interface Boundary extends ImpactBoundary {
  /** The code that may be the unseen user, where that is known better than by the boundary's line. */
  uses?: Use[];
  /** For a boundary that cites a manifest, an affected file of its project. */
  source?: string | undefined;
  /** The family of languages that it concerns, if only one. */
  family?: string | undefined;
  /** The affected routes that it stands for. */
  routes?: readonly Endpoint[];
  /** It says little of the change, and is listed only if it is the first to hide some test. */
  isMinor?: boolean;
  /** No framework or build runs the file, so the code that names it is all that may. */
  isOnlyNamed?: boolean;
}
