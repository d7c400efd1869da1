import { isProduct } from "../../base/file-role.ts";
import { familyOf } from "../../base/languages.ts";
import { isWithin } from "../../base/paths.ts";
import { whyUnmapped } from "../../base/wording.ts";
import type { Snapshot } from "../../store/snapshot.ts";
import { endpointsOf } from "../../system/http/index.ts";
import { reported, unmappedProjects } from "../../system/http/unmapped/index.ts";
import type { Analysis } from "../analysis.ts";
import type { Touched } from "../touched.ts";
import type { Boundary } from "./boundary.ts";

const unmappedOf = async (snapshot: Snapshot) =>
  unmappedProjects(snapshot, (await endpointsOf(snapshot)).endpoints);

/** The web projects whose code is affected, and whose routes are missing from the map. */
export async function unmappedBoundaries({ snapshot }: Analysis, { reached }: Touched): Promise<Boundary[]> {
  const affected = [...reached].filter(({ path }) => isProduct(path));
  const projects = affected.length > 0 ? await snapshot.memo(unmappedOf) : [];
  return projects.flatMap((project): Boundary[] => {
    const { path, line, family, folder } = project;
    const source = affected.find((it) => familyOf(it.language) === family && isWithin(it.path, folder))?.path;
    const detail = `The project ${whyUnmapped(reported(project))}, so affected endpoints are not listed.`;
    return source ? [{ path, line, reason: "unmapped-routes", detail, source }] : [];
  });
}
