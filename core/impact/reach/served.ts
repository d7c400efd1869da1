// An application holds all its handlers, so a test that makes it seems to reach each of them. Where a test's requests
// were all read, they say which handlers it runs.

import { groupBy } from "../../base/groups.ts";
import type { Site } from "../../link/bind/index.ts";
import type { EndpointMap } from "../../system/http/index.ts";
import { type Analysis, remembered } from "../analysis.ts";
import { linesIn } from "../edits/edit.ts";
import { isSettled } from "../unseen/open-requests.ts";
import { bitOf, type TestSet } from "./test-sets.ts";
import type { Use } from "./use.ts";

const servingOf = remembered((analysis, { endpoints, requests }: EndpointMap) => {
  let tests: TestSet = 0n;
  for (const [path, sent] of groupBy(requests, ({ file }) => file)) {
    const file = analysis.snapshot.fileAt(path);
    const isRead = sent.some(({ testOf }) => testOf) && sent.every(isSettled);
    // The lowest bit stands for all files that are no tests.
    if (file && isRead) tests |= bitOf(analysis, file) & ~1n;
  }
  const [registrations, bodies, handlers] = [new Set<string>(), new Set<string>(), new Set<string>()];
  for (const endpoint of tests === 0n ? [] : endpoints) {
    if (endpoint.inTest || endpoint.basis !== "proven") continue;
    for (const line of linesIn([{ start: endpoint.line, end: endpoint.end }]))
      registrations.add(`${line} ${endpoint.file}`);
    for (const { file, declaration, start, end } of endpoint.handlers) {
      if (declaration !== undefined) handlers.add(`${declaration} ${file}`);
      // The first line of an inline handler is shared with its registration, which runs when the application is made.
      else for (const line of linesIn([{ start: start + 1, end }])) bodies.add(`${line} ${file}`);
    }
  }
  return { tests, registrations, bodies, handlers };
});

/** The tests that cannot run `used` by way of a use, since only a request leads from there to a handler. */
export function testsBarredBy(analysis: Analysis, used: Site, use: Use): TestSet {
  const { tests, registrations, bodies, handlers } = servingOf(analysis, analysis.routes());
  if (tests === 0n || use.relation === "imports") return 0n;
  const place = `${use.line} ${use.user.file.path}`;
  const isServed =
    bodies.has(place) ||
    (use.handsOn && registrations.has(place)) ||
    (use.relation === "holds" && handlers.has(`${used.declaration} ${used.file.path}`));
  return isServed ? tests : 0n;
}
