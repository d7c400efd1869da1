// What the diagrams of all folders are made from.
import type { ComponentOverview } from "../api/wiki.ts";
import { isProduct, roleOf } from "../base/file-role.ts";
import { nameOf } from "../base/folders.ts";
import { relativeTo } from "../base/paths.ts";
import type { IndexedFile, Snapshot } from "../store/snapshot.ts";
import { byCitation } from "../system/database/database.ts";
import { databaseOf } from "../system/database/index.ts";
import type { TableReference } from "../system/database/types.ts";
import { type EndpointMap, endpointsOf } from "../system/http/index.ts";
import { MESSAGES } from "../system/messages/index.ts";
import { packagesOf } from "../system/packages/index.ts";
import { RPC } from "../system/rpc/index.ts";
import { servicesOf } from "../system/services/services.ts";
import type { Service } from "../system/services/types.ts";
import { TEMPLATES } from "../system/templates/index.ts";
import type { Channel, Connection } from "../system/wiring/types.ts";
import { isProgram } from "../wiki/code.ts";
import { servicesAndProjects } from "../wiki/components.ts";
import type { Unit } from "./parts.ts";

/** They tell how the tables came to be, and are often most of an application's files. */
const MIGRATION = /migrat[^/]*\/(?:\d|versions\/)|alembic\/versions\//i;

const VAGUE_FOLDER = /^(?:src|app|docker|build|service)$/i;

export interface System {
  /** The product's programs, and whatever else of it takes part in a connection. */
  code: IndexedFile[];
  /** By folder. */
  units: Map<string, Unit>;
  services: (ComponentOverview & { repo: string; depends: Service["depends"] })[];
  routes: EndpointMap;
  channels: Channel[];
  renders: Connection[];
  tables: TableReference[];
}

export async function systemOf(snapshot: Snapshot): Promise<System> {
  const routes = await endpointsOf(snapshot);
  const channels = [...(await RPC.of(snapshot)).channels, ...(await MESSAGES.of(snapshot)).channels];
  const renders = (await TEMPLATES.of(snapshot)).connections.filter(
    ({ relation, file }) => relation === "renders" && isProduct(file),
  );
  const database = await databaseOf(snapshot);
  const product = snapshot.files.filter(({ path }) => isProduct(path));
  const tables = product.flatMap((file) => database.referencesFrom(file)).sort(byCitation);

  // A generated client is where a front end's requests are.
  const clients = routes.requests.filter(
    ({ file, matches }) => matches.length > 0 && roleOf(file) === "vendored",
  );
  const connected = new Set([...clients.map(({ file }) => file), ...renders.map(({ to }) => to.file)]);
  const code = snapshot.files.filter(
    (file) =>
      (isProgram(file) && roleOf(file.path) === "source" && !MIGRATION.test(file.path)) ||
      connected.has(file.path),
  );
  return { code, ...(await unitsOf(snapshot)), routes, channels, renders, tables };
}

async function unitsOf(snapshot: Snapshot): Promise<Pick<System, "units" | "services">> {
  const { manifests } = await packagesOf(snapshot);
  const definitions = await servicesOf(snapshot);
  const units = new Map<string, Unit>();
  const services: System["services"] = [];
  for (const repo of new Set(snapshot.files.map((file) => file.repo))) {
    const own = manifests.filter((it) => it.repo === repo && isProduct(relativeTo(repo, it.path)));
    const defined = definitions.filter(({ file }) => snapshot.fileAt(file)?.repo === repo);
    for (const component of servicesAndProjects(snapshot, repo, defined, own)) {
      const { name, key, folder, path, line } = component;
      const depends = defined.flatMap((it) => (it.name === name ? it.depends : []));
      if (key) services.push({ ...component, repo, depends });
      // Of several services that are built from one folder, the one that is named after it stands for it.
      if (folder === undefined || (units.has(folder) && name !== nameOf(folder))) continue;
      // A front end's folder may also build the image that tests it, so a folder's own name says more.
      const shown = VAGUE_FOLDER.test(nameOf(folder)) ? name.replace(/\/$/, "") : nameOf(folder);
      units.set(
        folder,
        key ? { name: shown, kind: "service", definedAt: { path, line } } : { name: shown, kind: "package" },
      );
    }
    if (repo !== ".") units.set(repo, { name: nameOf(repo), kind: "repo" });
  }
  units.delete(".");
  return { units, services };
}
