import type { CallOptions } from "../../core/api/common.ts";
import { formatCount } from "../../core/base/printable.ts";
import { plainView, type View } from "../../core/operations/operation.ts";

const COLOURS = { citation: "36", match: "1;33", heading: "1", faint: "2", alert: "1;31" };
const CLEAR_LINE = "\r\x1b[K";
/** A job that ends sooner than this shows no bar at all. */
const QUIET_MS = 400;
const REDRAW_MS = 80;
const BAR_WIDTH = 24;

type Stream = Pick<NodeJS.WriteStream, "isTTY" | "columns" | "write">;

function isTerminal(stream: Stream): boolean {
  return stream.isTTY === true && process.env.TERM !== "dumb";
}

export function viewFor(stream: Stream, from = "."): View {
  if (!isTerminal(stream) || process.env.NO_COLOR) return plainView(from);
  return { ...plainView(from), paint: (role, text) => `\x1b[${COLOURS[role]}m${text}\x1b[0m` };
}

export function progressBar(stream: Stream): { update: CallOptions["onProgress"]; clear(): void } {
  let nextDrawAt = performance.now() + QUIET_MS;
  let isShown = false;
  const update: CallOptions["onProgress"] = ({ done, total, step }) => {
    if (performance.now() < nextDrawAt) return;
    nextDrawAt = performance.now() + REDRAW_MS;
    isShown = true;
    const bar = "█".repeat(Math.floor((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, "░");
    const line = `${step ? "Embedding" : "Indexing"} ${bar} ${formatCount(done)} of ${formatCount(total)} files`;
    stream.write(CLEAR_LINE + line.slice(0, (stream.columns || 80) - 1));
  };
  return {
    update: isTerminal(stream) ? update : undefined,
    clear() {
      if (isShown) stream.write(CLEAR_LINE);
    },
  };
}
