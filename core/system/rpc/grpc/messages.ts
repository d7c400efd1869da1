import { nameOf } from "../../../base/folders.ts";
import { groupBy } from "../../../base/groups.ts";
import { cached } from "../../../base/remember.ts";
import { TOP_LEVEL } from "../../../extract/code.ts";
import { PROTOBUF_LEXICON } from "../../../extract/languages/protobuf.ts";
import { tokenize } from "../../../extract/languages/tokens.ts";
import type { Site } from "../../../link/bind/index.ts";
import type { Flow } from "../../../link/flow/flow.ts";
import { nodesIn } from "../../../nodes/nodes.ts";
import { closestTo } from "../../../store/closest.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import { declaredHandler } from "../../reading/handlers.ts";
import type { Connection } from "../../wiring/types.ts";
import { PROVEN, possible } from "../common.ts";

const IMPORT = /^[ \t]{0,16}import (?:public |weak )?"([^"\n]+)"/gm;
/** A name that more messages have says nothing. */
const MAX_NAMESAKES = 8;

/** The messages and enums that methods and fields name, so that a change to one reaches its RPCs. */
export async function readMessageUses(flow: Flow, files: readonly IndexedFile[]): Promise<Connection[]> {
  const { snapshot } = flow;
  const byName = groupBy(files, ({ path }) => nameOf(path));
  const known = new Map<IndexedFile, Map<string, Site[]>>();
  const typesIn = (file: IndexedFile) =>
    cached(known, file, () => {
      const types = snapshot
        .declarations(file)
        .flatMap(({ kind }, declaration) =>
          kind === "type" || kind === "enum" ? { file, declaration } : [],
        );
      return groupBy(types, (site) => snapshot.declarationAt(site)?.name ?? "");
    });

  const connections: Connection[] = [];
  for (const file of files) {
    const text = (await snapshot.read(file)) ?? "";
    const imported = [...text.matchAll(IMPORT)].flatMap(([, path = ""]) => {
      const fitting = (byName.get(nameOf(path)) ?? []).filter((it) => `/${it.path}`.endsWith(`/${path}`));
      return closestTo(
        file,
        fitting.map((it) => ({ file: it })),
      ).map((it) => it.file);
    });
    const tokens = tokenize(text, PROTOBUF_LEXICON);
    for (const [at, { text: name, line }] of tokens.entries()) {
      // A type ends a method's brackets or a map's, or stands before a field's name.
      const isType =
        /^[)>]$/.test(tokens[at + 1]?.text ?? "") ||
        (tokens[at + 2]?.text === "=" && tokens[at + 1]?.text !== ".");
      if (!isType || !/^[A-Z]/.test(name)) continue;
      const owner = nodesIn(snapshot, file).declarationAt(line);
      const others = () => imported.flatMap((it) => typesIn(it).get(name) ?? []);
      const own = typesIn(file).get(name) ?? [];
      // `google.protobuf.Empty` is not this file's `Empty`.
      const isOfPackage = tokens[at - 1]?.text === "." && /^[a-z]/.test(tokens[at - 2]?.text ?? "");
      const types = isOfPackage || own.length === 0 ? others() : own;
      if (owner === TOP_LEVEL || types.length > MAX_NAMESAKES) continue;
      const sureness = types.length > 1 ? possible("ambiguous") : PROVEN;
      for (const type of types)
        connections.push({
          file: file.path,
          line,
          owner,
          to: declaredHandler(flow, type),
          relation: "references",
          ...sureness,
        });
    }
  }
  return connections;
}
