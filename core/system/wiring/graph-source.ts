import { RELATIONS } from "../../api/graph.ts";
import { afterKind, type GraphSource } from "../../nodes/source.ts";
import { RELATION_TRAITS } from "../../nodes/traits.ts";
import type { Snapshot } from "../../store/snapshot.ts";
import { isInlineKey } from "../reading/handler-nodes.ts";
import type { Domain } from "./domain.ts";
import { channelNode, WiringLinks } from "./links.ts";

/** A domain's RPCs or topics and its inline handlers, with all its edges. */
export function wiringSource(domain: Domain): GraphSource {
  const open = async (snapshot: Snapshot) => new WiringLinks(snapshot, await domain.of(snapshot));
  return {
    relations: ["defines", "handles", ...RELATIONS.filter((it) => RELATION_TRAITS[it].followsLine)],

    async nodes(snapshot) {
      const [links, { channels }] = [await snapshot.memo(open), await domain.of(snapshot)];
      const all = () => [...links.channels.values(), ...links.inlineNodes()];
      return {
        all,
        containing: (text) => (isInlineKey(text) ? all() : links.channels.values()),
        withKey: (key) => (isInlineKey(key) ? links.withKey(key)?.node : links.channels.get(key)),
        named(typed) {
          const wanted = (domain.kind && afterKind(domain.kind, typed)) ?? typed;
          return channels.filter(({ name }) => name === wanted).map(channelNode);
        },
      };
    },

    async edges(snapshot) {
      const links = await snapshot.memo(open);
      return {
        outgoing: (node) => links.linksAt(node, "out"),
        incoming: (node) => links.linksAt(node, "in"),
        inlineHandlers: links,
      };
    },
  };
}
