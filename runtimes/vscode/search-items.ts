import * as vscode from "vscode";
import type { Hit } from "../../core/api/index.ts";
import { messageOf } from "../../core/base/errors.ts";
import { citation, printableName } from "../../core/base/printable.ts";
import type { Program } from "./program.ts";

const HITS_PER_FOLDER = 30;

export interface Item extends vscode.QuickPickItem {
  target?: { uri: vscode.Uri; line: number };
}

/** The rows for a query: hits, best first and folder by folder, and anything that qualifies them. */
export async function itemsFor(
  program: Program,
  folders: vscode.WorkspaceFolder[],
  query: string,
  token: vscode.CancellationToken,
): Promise<Item[]> {
  const hitRows: Item[] = [];
  const noteRows: Item[] = [];
  const results = [];
  for (const folder of folders) {
    try {
      const request = { folder, main: query, flags: { limit: HITS_PER_FOLDER }, token };
      const result = await program.run("ask", request);
      results.push({ folder, ...result });
      for (const warning of result.warnings ?? []) noteRows.push(noteRow("warning", warning, folder.name));
    } catch (error) {
      noteRows.push(noteRow("error", messageOf(error), folder.name));
    }
  }

  const withHits = results.filter(({ hits }) => hits.length > 0);
  const withEveryWord = withHits.filter(({ match }) => match === "all");
  for (const { folder, hits } of withEveryWord.length > 0 ? withEveryWord : withHits) {
    if (folders.length > 1) hitRows.push({ label: folder.name, kind: vscode.QuickPickItemKind.Separator });
    hitRows.push(...hits.map((hit) => hitRow(folder, hit)));
  }
  if (results.length > 0 && withEveryWord.length === 0) {
    const note =
      withHits.length > 0 ? "No hit has every word; these have some." : "No hits. Try other or fewer words.";
    noteRows.push(noteRow("info", note));
  }
  return [...hitRows, ...noteRows];
}

function hitRow(folder: vscode.WorkspaceFolder, { path, line, text, symbol, kind, within }: Hit): Item {
  return {
    label: plain(citation(".", path, line)),
    description: plain([kind, symbol, within && `in ${within}`].filter(Boolean).join(" ")),
    detail: plain(text),
    alwaysShow: true,
    target: { uri: vscode.Uri.joinPath(folder.uri, path), line },
  };
}

function noteRow(icon: string, text: string, description = ""): Item {
  return { label: `$(${icon}) ${plain(text)}`, description: plain(description), alwaysShow: true };
}

/** A row would draw the `$(name)` of a shell script or Makefile as an icon. */
function plain(text: string): string {
  return printableName(text.replaceAll("\t", " ")).replaceAll("$(", "$\u200b(");
}
