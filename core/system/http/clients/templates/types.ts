import type { Flow } from "../../../../link/flow/flow.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";
import type { Endpoint } from "../../types.ts";

/** Code in a template, from its first line to its last. */
export interface Code {
  code: string;
  line: number;
  last: number;
}

/** Text with holes. */
export type Parts = (string | Code)[];

/** A form, a link or a call in a script, as the markup spells it. */
export interface Use {
  line: number;
  /** It is sent with one of these. */
  methods: string[];
  /** It is sent to one of these, or without any to the page that shows it. */
  urls: Parts[];
  /** The `asp-` attributes of ASP.NET's tag helpers, which stand in place of a URL. */
  helpers?: Record<string, string>;
}

/** What a template's text says of requests. */
export interface Page {
  path: string;
  uses: Use[];
  /** Its other code that may name a route. In a host language, only what gives those their variables. */
  others: Code[];
}

/** A route's name, or else a URL with `HOLE` for what is unknown. */
export interface Destination {
  name?: string;
  url?: string;
  isGuess?: boolean;
}

/** A request of a template. Without methods, its URL is only built, and nothing shows how it is used. */
export interface Sending {
  line: number;
  methods: string[];
  /** Without any, it goes to the page that shows it. */
  to: Destination[] | undefined;
}

export interface PageContext {
  flow: Flow;
  file: IndexedFile;
  page: Page;
  endpoints: readonly Endpoint[];
  /** The endpoints of the template's repository that have a name. */
  named(name: string): readonly Endpoint[];
}

/** How the code of one template names routes. */
export interface PageReader {
  /** What a hole may print. */
  read(hole: Code): Destination[];
  /** Where tag helpers lead. */
  helped?(helpers: Record<string, string>): Destination[];
  /** The requests that its code makes outside the holes that were read. */
  rest(): Sending[];
}
