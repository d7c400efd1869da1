import type { Receipt } from "../../api/receipt.ts";
import { tally } from "../../base/groups.ts";
import { citation, counted, formatCount, printableName } from "../../base/printable.ts";
import { ifOffered, whyUnmapped } from "../../base/wording.ts";
import type { View } from "../operation.ts";

const SHORT_COMMIT = 8;
const MOST_UNMAPPED = 5;

/** The receipt with counts in place of its long lists. `run` describes what this command did. */
export function renderReceipt(receipt: Receipt, view: View, run?: string): string {
  const { indexedFiles, parsedFiles, bytesOnDisk, discovery } = receipt;
  const stored = bytesOnDisk > 0 ? `${formatBytes(bytesOnDisk)} on disk` : "not stored";
  const isPartial = receipt.partial.some(({ reason }) => reason === "not-parsed");
  const rows: [label: string, value: string | undefined][] = [
    ["indexed", `${counted(indexedFiles, "file")}, ${formatCount(parsedFiles)} parsed, ${stored}`],
    ["this run", run],
    ["skipped", listReasons(receipt.skipped)],
    ["partial", listReasons(receipt.partial)],
    ...listUnmapped(receipt.unmapped ?? [], view).map((line): [string, string] => ["unmapped", line]),
    [
      "to do",
      isPartial
        ? ifOffered(
            view.words,
            "index",
            (index) => `${index} parses the rest; until then ask and context are incomplete`,
          )
        : undefined,
    ],
    [
      "discovery",
      receipt.inventoryComplete ? discovery : `${discovery}, ${view.paint("alert", "incomplete")}`,
    ],
    ...receipt.repos.map((repo): [string, string] => ["repo", describeRepo(repo, view)]),
  ];
  return rows
    .flatMap(([label, value]) => (value ? [`${view.paint("faint", label.padEnd(10))}${value}\n`] : []))
    .join("");
}

export function describeRun({ reuse }: Receipt): string {
  const work = [
    reuse.changedFiles.length > 0 && `${formatCount(reuse.changedFiles.length)} changed`,
    `${formatCount(reuse.rebuiltFiles)} built`,
    `${formatCount(reuse.reusedFiles)} reused`,
    reuse.affectedImporters.length > 0 && `${counted(reuse.affectedImporters.length, "importer")} affected`,
  ];
  const reason = reuse.reason ? ` (${printableName(reuse.reason)})` : "";
  return `${reuse.status}${reason}: ${work.filter(Boolean).join(", ")}`;
}

function listReasons(entries: readonly { reason: string }[]): string {
  const counts = Object.entries(tally(entries.map(({ reason }) => reason)));
  return counts.map(([reason, count]) => `${formatCount(count)} ${reason}`).join(", ");
}

function listUnmapped(projects: NonNullable<Receipt["unmapped"]>, view: View): string[] {
  const lines = projects
    .slice(0, MOST_UNMAPPED)
    .map((it) => `${view.paint("citation", citation(view.from, it.path, it.line))} ${whyUnmapped(it)}`);
  const more = projects.length - lines.length;
  return more > 0 ? [...lines, `and ${counted(more, "more project")}`] : lines;
}

function describeRepo({ path, head, stale, dirty, error }: Receipt["repos"][number], view: View): string {
  const flags = [stale && "STALE", dirty && "dirty", error && `failed: ${printableName(error)}`];
  const raised = flags.filter(Boolean).join(", ");
  const place = view.paint("citation", citation(view.from, path));
  return [place, head?.slice(0, SHORT_COMMIT), raised && view.paint("alert", raised)]
    .filter(Boolean)
    .join(" ");
}

export function formatBytes(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}
