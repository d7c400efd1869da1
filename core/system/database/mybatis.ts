import type { XmlElement } from "@rgrove/parse-xml";
import { tablesIn } from "../../extract/mentions/sql.ts";
import { sqlTokens } from "../../extract/mentions/sql-tokens.ts";
import { fileNode, nameOfNode, nodesIn } from "../../nodes/nodes.ts";
import { declaresTerm } from "../../store/name-terms.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import { filesWithAny } from "../../store/term-lookups.ts";
import type { TableReference } from "./types.ts";

export interface MyBatisFiles {
  references: TableReference[];
  malformed: string[];
}

/** The SQL of MyBatis mapper files, each statement as a use by the method that it implements. */
export async function readMyBatisFiles(snapshot: Snapshot): Promise<MyBatisFiles> {
  const found: MyBatisFiles = { references: [], malformed: [] };
  const files = filesWithAny(snapshot, "text", ["mybatis"]).filter(({ language }) => language === "xml");
  for (const file of files) {
    const text = await snapshot.read(file);
    if (!text?.includes("<mapper ")) continue;
    const { childrenOf, readXml } = await import("../../base/xml.ts");
    try {
      const { root, lineOf } = readXml(text);
      for (const statement of childrenOf(root)) {
        const from = methodOf(snapshot, file, root, statement) ?? fileNode(file);
        // Tags become line breaks alone. A fragment may be the tail of a query, so it is given a verb.
        const body = text
          .slice(statement.start, statement.end)
          .replace(/<!\[CDATA\[|<[^<>]*>/g, (tag) => tag.replace(/[^\n]+/g, " "));
        for (const { kind, name, line } of tablesIn(sqlTokens(`select 1 ${body}`))) {
          if (kind === "environment") continue;
          const place = { file, line: lineOf(statement) + line - 1 };
          found.references.push({ kind: "table", name, act: kind, from, ...place, basis: "proven" });
        }
      }
    } catch {
      found.malformed.push(file.path);
    }
  }
  return found;
}

function methodOf(snapshot: Snapshot, { repo }: IndexedFile, mapper: XmlElement, statement: XmlElement) {
  const { namespace = "" } = mapper.attributes;
  const type = namespace.slice(namespace.lastIndexOf(".") + 1);
  return filesWithAny(snapshot, "structure", [declaresTerm(type)])
    .filter((file) => file.repo === repo && `/${file.path}`.includes(`/${namespace.replaceAll(".", "/")}.`))
    .flatMap((file) => nodesIn(snapshot, file).distinct)
    .find((node) => nameOfNode(node) === `${type}.${statement.attributes.id}`);
}
