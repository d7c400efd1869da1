// RPCs, topics and templates are one idea: a name that one place offers and others request. A framework's reader only
// says where it spells each. All of this is plain data that names files by path, so that it can be stored.
import type { Relation } from "../../api/graph.ts";
import type { Basis, Handler, Place } from "../reading/places.ts";
import type { Reader } from "../reading/readers.ts";

/** The kinds of name that are nodes of the graph. */
export type ChannelKind = "rpc" | "topic";
/** A request for a template or a function has an edge straight to the nearest that is offered. */
export type NameKind = ChannelKind | "template" | "function";

/** An offer and a request meet if these three and a name are the same. */
interface Named extends Place {
  kind: NameKind;
  /** The system that knows the name, such as `grpc`, `kafka` or `jinja`. */
  space: string;
  /** Set where a name means something only to some code: the file of a message's class, or a repository. */
  scope?: string;
  basis: Basis;
  /** Why it is only possible. */
  reason?: string;
}

export interface Offer extends Named {
  /** As the key shows it. */
  name: string;
  /** Other names that it may be requested by. */
  aliases?: string[];
  /** None for a declaration alone, such as a method in a `.proto` file. */
  handlers: Handler[];
}

export interface NameRequest extends Named {
  /** In the order in which the framework tries them. The first that is offered counts. */
  names: string[];
  /** The index of the innermost declaration around it, or `TOP_LEVEL`. */
  owner: number;
  /** As in `Connection`. */
  column?: number;
  /** It is surely an RPC or a topic, so its first name is a node even if nothing in the workspace offers it. */
  standsAlone?: true;
}

/** An edge between two pieces of code that the binder cannot see. */
export interface Connection extends Place {
  /** Of the word that names the target: 1-based, in UTF-16 units. Without it, `refs` looks for the word on the line. */
  column?: number;
  owner: number;
  to: Handler;
  relation: Extract<Relation, "calls" | "references" | "renders">;
  basis: Basis;
  reason?: string;
}

export interface Findings {
  offers?: Offer[];
  requests?: NameRequest[];
  /** Where the reader can tell the target by itself. */
  connections?: Connection[];
}

export type WiringReader = Reader<Findings>;

/** An RPC or a topic, with all that offers and requests it. */
export interface Channel {
  key: string;
  kind: ChannelKind;
  name: string;
  offers: Offer[];
  requests: NameRequest[];
}

export interface Wiring {
  channels: Channel[];
  connections: Connection[];
}
