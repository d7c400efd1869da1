import type { Handoff, Impact } from "../api/index.ts";
import { printable } from "../base/printable.ts";
import type { Snapshot } from "../store/snapshot.ts";
import { writeRecovery } from "./recovery.ts";

/** With its newline, the line is at most 4 KB by either way of counting one. */
const MAX_BYTES = 3999;
const MAX_TESTS = 20;

const fits = (handoff: Handoff) =>
  new TextEncoder().encode(printable(JSON.stringify(handoff))).length <= MAX_BYTES;

/** The little that an agent needs to go on, and where the rest is. No value is ever cut short. */
export async function handoffOf(snapshot: Snapshot, impact: Impact): Promise<Handoff> {
  const { receipt, omitted } = impact;
  const counts = {
    indexed: receipt.indexedFiles,
    skipped: receipt.inventoryFiles - receipt.indexedFiles,
    changes: impact.changes.length,
    tests: impact.tests.length,
    untracedTests: impact.untracedTests.length,
    endpoints: impact.endpoints.length,
    paths: impact.paths.length + omitted.paths,
    boundaries: impact.boundaries.length + omitted.boundaries,
  };
  const wanted = {
    recovery: await writeRecovery(snapshot, impact),
    boundary: impact.boundaries[0],
    path: impact.paths[0],
  };
  const { fingerprint } = receipt;
  let handoff: Handoff = { version: 1, status: "draft", execution: "not-run", fingerprint, counts };
  const dropped: string[] = [];
  const roomToSaySo = { dropped: [...Object.keys(wanted), "tests", "untracedTests"] };
  for (const [name, value] of Object.entries(wanted)) {
    if (value === undefined) continue;
    if (fits({ ...handoff, [name]: value, ...roomToSaySo })) handoff = { ...handoff, [name]: value };
    else dropped.push(name);
  }
  let room = MAX_TESTS;
  for (const name of ["tests", "untracedTests"] as const) {
    const paths = impact[name].slice(0, room).map(({ path }) => path);
    while (paths.length > 0 && !fits({ ...handoff, [name]: paths, ...roomToSaySo })) paths.pop();
    if (paths.length > 0) handoff = { ...handoff, [name]: paths };
    if (paths.length < impact[name].length) dropped.push(name);
    room -= paths.length;
  }
  return { ...handoff, ...(dropped.length > 0 && { dropped }) };
}
