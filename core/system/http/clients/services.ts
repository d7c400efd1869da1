import { folderOf, nearest } from "../../../base/folders.ts";
import { remembering } from "../../../base/remember.ts";
import { HOLE } from "../../../link/flow/strings.ts";
import { manifestFiles } from "../../../manifests/files.ts";
import type { Snapshot } from "../../../store/snapshot.ts";

const THIS_MACHINE = /^(localhost|.*\.localhost|[\d.]+|\[[\da-f:]*\]|host\.docker\.internal)$/;
/** A name that only a private network or a cluster knows, such as `catalog.api` in a Compose file. */
const PRIVATE_NAME = /^[^.]+$|\.(local|internal|svc|test|default|api|web|service)$/;
/** Words that say nothing of which service a name means. */
const GENERIC = /^(services?|svc|srv|api|server|app|ms|http)$/;

const MAX_NAMES = 10_000;

/** `none` is the page's own origin, and `unknown` a host that could not be read. */
export type HostKind = "none" | "unknown" | "local" | "named" | "outside";

export interface Address {
  kind: HostKind;
  /** In lower case, without a user or a port. */
  host: string;
  segments: string[];
  /** The path may go on from a base that is not known. */
  mayLackPrefix: boolean;
}

export function addressOf(url: string): Address {
  // Spring fills in `${setting}` and `{variable}` when it sends the request.
  const plain = url.replace(/\$?\{[\w.:-]*\}/g, HOLE);
  const [origin = "", authority] = /^(?:[\w+]+:|\{\}:?)?\/\/([^/]*)/.exec(plain) ?? [];
  const host = (authority ?? "").replace(/^.*@|:[^:\]]*$/g, "").toLowerCase();
  const path = plain.slice(origin.length);
  const start = /^(\{\}\/?)+/.exec(path)?.[0] ?? "";
  // A hole that ends a segment, as in `/bills${query}`, is taken for a query string.
  const segments = path
    .slice(start.length)
    .replace(/([^/}.=_-])\{\}$/, "$1")
    .split("/")
    .filter((it) => it !== "" && it !== ".");
  const kind = start ? "unknown" : authority === undefined ? "none" : kindOf(host);
  return { kind, host, segments, mayLackPrefix: kind === "unknown" || (!origin && !path.startsWith("/")) };
}

function kindOf(host: string): HostKind {
  if (THIS_MACHINE.test(host)) return "local";
  if (host.includes(HOLE) && !/\.[a-z]+$/.test(host)) return "unknown";
  return PRIVATE_NAME.test(host) ? "named" : "outside";
}

/** The workspace's projects, each of which may be a service. */
export class Services {
  readonly #projects = new Map<string, string>();

  constructor(snapshot?: Snapshot) {
    for (const { file } of snapshot ? manifestFiles(snapshot) : [])
      this.#projects.set(folderOf(file.path), folderOf(file.path));
  }

  /** The folder of the nearest manifest above a file. */
  projectOf(file: string): string | undefined {
    return nearest(this.#projects, folderOf(file));
  }

  inOneProject(a: string, b: string): boolean {
    return this.projectOf(a) !== undefined && this.projectOf(a) === this.projectOf(b);
  }

  /** Whether a host is named like a folder that holds a file's project, as `catalog-api` is like `Catalog.API`. */
  hosts(host: string, file: string): boolean {
    const wanted = this.#nameOf(host.split(".")[0] ?? "");
    const project = this.projectOf(file) ?? ".";
    const folders = project === "." ? file.split("/").slice(0, -1).slice(0, 2) : project.split("/");
    return folders.map(this.#nameOf).some((name) => name.endsWith(wanted) || wanted.endsWith(name));
  }

  /** With a space before each word, so that only whole words can end it. */
  readonly #nameOf = remembering(MAX_NAMES, (text: string) => {
    const words = text
      .replace(/([a-z\d])([A-Z])|([a-z])(service$)/g, "$1$3 $2$4")
      .toLowerCase()
      .split(/[^a-z\d]+/);
    const telling = words.filter((word) => !GENERIC.test(word));
    return ` ${(telling.length > 0 ? telling : words).join(" ")}`;
  });
}
