import type { Actor, ChannelOverview } from "../api/wiki.ts";
import { isProduct } from "../base/file-role.ts";
import { isFirst } from "../base/groups.ts";
import { callerAt, nameOfNode } from "../nodes/nodes.ts";
import type { Snapshot } from "../store/snapshot.ts";
import { handlerNode } from "../system/reading/handler-nodes.ts";
import type { Channel } from "../system/wiring/types.ts";

/** The RPCs and topics that a repository's product offers or requests. */
export function channelsIn(
  snapshot: Snapshot,
  channels: readonly Channel[],
  repo: string,
): ChannelOverview[] {
  const own = (path: string) => {
    const file = snapshot.fileAt(path);
    return file?.repo === repo && isProduct(path) ? file : undefined;
  };
  const distinct = (actors: Actor[]) => {
    const seen = new Set<string>();
    return actors.filter(({ key }) => isFirst(seen, key));
  };
  return channels.flatMap(({ key, kind, name, offers, requests }) => {
    const first = [...offers, ...requests].find(({ file }) => own(file));
    if (!first) return [];
    const handlers = offers.flatMap(({ handlers, basis }) =>
      handlers.flatMap((handler) => {
        const file = own(handler.file);
        if (!file) return [];
        const node = handlerNode(snapshot, file, handler);
        const name = node.declaredAs ? nameOfNode(node) : "";
        return { key: node.key, name, path: file.path, line: node.line ?? 1, basis };
      }),
    );
    const senders = requests.flatMap(({ file: path, line, owner, basis }) => {
      const file = own(path);
      if (!file) return [];
      const node = callerAt(snapshot, { file, declaration: owner });
      return { key: node.key, name: node.declaredAs ? nameOfNode(node) : "", path, line, basis };
    });
    const cited = { path: first.file, line: first.line };
    return { key, kind, name, ...cited, senders: distinct(senders), handlers: distinct(handlers) };
  });
}
