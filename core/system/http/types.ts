import type { Basis, Handler, Place } from "../reading/places.ts";

/** One registration of a route. Several may share a key, as when two services have the same route. */
export interface Endpoint extends Place {
  /** `endpoint:GET /api/bills/:id` */
  key: string;
  /** In capitals. `ANY` where the registration takes every method. */
  method: string;
  /** With every mount prefix, and parameters as the source spells them. */
  path: string;
  /** The last line that the registration is known to cover. */
  end: number;
  framework: string;
  /** `possible` if the receiver is only named like a router, or a part of the path could not be read. */
  basis: Basis;
  /** A test registers or mounts it, so it is no part of the application. */
  inTest: boolean;
  /** What code may ask for it by, such as `bills:detail` in Django, with the namespaces of its mounts. */
  names: string[];
  handlers: Handler[];
  /** What the registration, its groups and its mounts name to run before the handler. */
  middleware: Handler[];
  /** Where the routers that hold it are mounted, outermost first. */
  mounts: (Place & { prefix: string; isBase?: boolean })[];
}

/** An operation of an OpenAPI or Swagger document. */
export interface Operation extends Place {
  /** The key of the first endpoint that it describes, or else one of its own. */
  key: string;
  method: string;
  /** With the base path of the document's first server. */
  path: string;
  /** As `paths` lists it. */
  ownPath: string;
  end: number;
  operationId?: string;
  /** JSON pointers into the document, such as `#/paths/~1bills/get`. */
  pointer: string;
  responses: { status: string; pointer: string; line: number; schema?: string }[];
  /** The pointers of the components that it refers to directly. */
  refers: string[];
  /** The keys of the endpoints that it describes. */
  endpoints: string[];
}

/** A part of an OpenAPI document that an operation refers to, directly or through other parts. */
export interface Component {
  file: string;
  pointer: string;
  start: number;
  end: number;
  refers: string[];
}

/** A call through an HTTP client. */
export interface ClientRequest extends Place {
  /** It is sent by JavaScript that no browser can run. */
  inServer?: boolean;
  /** A template offers it to the browser, so rendering the template runs no handler. */
  inPage?: true;
  /** `ANY` where it could not be read. */
  method: string;
  /** With the client's base URL, and `{}` for each part that could not be read. */
  url: string;
  /** The route's name, where the code asks by that. `url` is then empty. */
  routeName?: string;
  client: string;
  /** The code may send something else, so no match is `proven`. */
  isUncertain?: boolean;
  /** Set where a test client sends it: to the application in the test's own process, or to a server. */
  testOf?: "application" | "server";
  /** The test client follows redirects without being asked to. */
  followsRedirects?: true;
  /** The index of the innermost declaration around the call, or `TOP_LEVEL`. */
  owner: number;
  /** The endpoints, and the operations without one, that it fits best. */
  matches: { key: string; basis: Basis }[];
}

export interface EndpointMap {
  /** The application's before those of tests, then by file and line. */
  endpoints: Endpoint[];
  operations: Operation[];
  components: Component[];
  requests: ClientRequest[];
  /** OpenAPI documents that could not be read. */
  malformed: { path: string; reason: string }[];
}
