// Clients that are declared as an interface, whose annotated methods a library turns into requests.

import { type Language, languagesOfFamily } from "../../../../base/languages.ts";
import type { Origin, Site } from "../../../../link/bind/index.ts";
import { basesOf } from "../../../../link/flow/classes.ts";
import type { Call } from "../../../../link/flow/file-flow.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import { HOLE, textOf } from "../../../../link/flow/strings.ts";
import { METHODS, methodsIn, orElse, words } from "../../names.ts";
import { joinPath } from "../../paths.ts";
import { defineClient } from "../reader.ts";
import type { Request } from "../wrappers.ts";
import { underBases } from "./bases.ts";
import { verbs } from "./library.ts";
import { basesForType } from "./registered.ts";

interface DeclaredClient {
  name: string;
  languages: readonly Language[];
  /** The annotation without which an interface is no client. It may name the service or its URL. */
  marker?: string;
  /** The annotation for a method, such as `GetMapping` for "Get". */
  verb(method: string): string;
  /** The annotation that takes the method as an option. On the interface it gives a prefix. */
  general?: string;
  /** The annotation that holds the path, if that of the method does not. */
  path?: string;
  resolves?: true;
}

const JVM = languagesOfFamily("jvm");
const capitals = (method: string) => method.toUpperCase();

const CLIENTS: readonly DeclaredClient[] = [
  {
    name: "Feign",
    languages: JVM,
    marker: "FeignClient",
    verb: (it) => `${it}Mapping`,
    general: "RequestMapping",
  },
  { name: "Feign", languages: JVM, verb: () => "RequestLine" },
  { name: "HttpExchange", languages: JVM, verb: (it) => `${it}Exchange`, general: "HttpExchange" },
  { name: "MicroProfile", languages: JVM, marker: "RegisterRestClient", verb: capitals, path: "Path" },
  { name: "Micronaut", languages: JVM, marker: "Client", verb: (it) => it },
  { name: "Retrofit", languages: JVM, verb: capitals, general: "HTTP", resolves: true },
  { name: "Refit", languages: ["csharp"], verb: (it) => it },
];

export const declaredClients = defineClient({
  name: "interfaces",
  filters: CLIENTS.map(({ languages, marker, verb }) => ({
    languages,
    signs: marker ? [marker] : Object.keys(verbs(verb)),
  })),
  inFile: (flow, file) =>
    flow.snapshot.declarations(file).flatMap(({ kind }, declaration) => {
      const clients = CLIENTS.filter(
        ({ languages }) => kind === "interface" && languages.includes(file.language),
      );
      return clients.flatMap((client) => readInterface(flow, client, { file, declaration }));
    }),
  read: (files, foundIn) => files.flatMap(foundIn),
});

const annotationOn = (flow: Flow, site: Site, name: string | undefined) =>
  annotationsOn(flow, site).find((it) => it.name === name);

const annotationsOn = (flow: Flow, site: Site) =>
  flow.decoratorsOf(site).flatMap((it) => flow.callAt(it) ?? []);

/** `${name:default}` is a setting. */
function textIn(flow: Flow, value: Origin | undefined): string | undefined {
  const [first] = flow.items(value);
  return (
    first &&
    (textOf(flow, first) ?? HOLE).replace(/\\?\$\{[\w.-]+(?::([^${}]*))?\}/g, (_, own) => own ?? HOLE)
  );
}

function pathIn(flow: Flow, annotation: Call | undefined): string | undefined {
  return (
    annotation &&
    textIn(flow, flow.option(annotation, "value", "path", "url", "uri") ?? annotation.positional[0])
  );
}

function readInterface(flow: Flow, client: DeclaredClient, type: Site): Request[] {
  const marker = annotationOn(flow, type, client.marker);
  if (client.marker && !marker) return [];
  const byAnnotation = verbs(client.verb);
  // A client often inherits its methods from the interface that the server implements.
  const inherited = marker ? basesOf(flow, type) : [];
  const prefixOn = (site: Site) => pathIn(flow, annotationOn(flow, site, client.path ?? client.general));

  const requests = [type, ...inherited].flatMap((site) =>
    flow.membersOf(site).flatMap((member) =>
      annotationsOn(flow, member).flatMap((annotation) => {
        const verb = Object.hasOwn(byAnnotation, annotation.name) ? byAnnotation[annotation.name] : undefined;
        if (!verb && annotation.name !== client.general) return [];
        const written = pathIn(flow, client.path ? annotationOn(flow, member, client.path) : annotation);
        // JAX-RS has Retrofit's annotations too, but gives them no path.
        if (written === undefined && client.resolves) return [];
        const [, inLine, own = ""] = /^(?:([A-Z]+) +)?([^?]*)/.exec(written ?? "") ?? [];
        const prefix = prefixOn(type) ?? prefixOn(site);
        const named = methodsIn(flow, flow.option(annotation, "method"));
        const method = METHODS.includes(inLine ?? "") ? inLine : verb?.method;
        return (method ? [String(method)] : orElse(named, ["GET"])).map((it) => ({
          method: it,
          url: prefix ? `${prefix.replace(/\/$/, "")}${joinPath(own)}` : own,
          client: client.name,
          file: member.file.path,
          line: annotation.line,
          owner: member.declaration,
        }));
      }),
    ),
  );
  if (requests.length === 0) return [];
  const bases = marker
    ? [baseIn(flow, marker)]
    : basesForType(flow, type).map((it) => textOf(flow, it) ?? HOLE);
  return underBases(requests, [...new Set(bases)], client);
}

/** A URL if the marker has one, and else the service's name as the host. */
function baseIn(flow: Flow, marker: Call): string {
  const option = (names: string) => textIn(flow, flow.option(marker, ...words(names)));
  const name = option("name value id configKey") ?? textIn(flow, marker.positional[0]) ?? HOLE;
  const url = option("url baseUri");
  const service = /^[\w-]+$/.test(name) ? `http://${name}` : name;
  return `${url && url !== HOLE ? url : service}${joinPath(option("path") ?? "")}`;
}
