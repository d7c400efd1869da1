import { BOUNDARY_REASONS, type Impact, type ImpactBoundary } from "../../api/impact.ts";
import { groupBy, isFirst } from "../../base/groups.ts";
import { JAVASCRIPT } from "../../base/languages.ts";
import { languageOf } from "../../extract/language-of.ts";
import { type Analysis, siteKey } from "../analysis.ts";
import { boundariesOf } from "../boundaries.ts";
import { templateAt } from "../file-kinds.ts";
import type { Arrival } from "../reach/walk.ts";
import { affectedTests } from "../tests/affected.ts";
import { projectOf } from "../tests/projects.ts";
import type { Trace } from "../trace.ts";
import { LIMITS } from "../weights.ts";
import type { Boundary } from "./boundary.ts";
import { HIDES } from "./hides.ts";
import { allProjects, allTestsOf } from "./projects.ts";

/**
 * Looks behind every boundary for tests that are not traced. The most important boundaries are listed, each place
 * once and only so many for each reason, and with them any other that is the first to hide a test.
 */
export async function pastBoundaries(
  analysis: Analysis,
  trace: Trace,
  boundaries: readonly Boundary[],
  traced: readonly string[],
): Promise<Pick<Impact, "boundaries" | "untracedTests"> & { omitted: number }> {
  const search = new Search(analysis, trace, traced);
  const reported: ImpactBoundary[] = [];
  const untracedTests: Impact["untracedTests"] = [];
  let omitted = 0;
  const byReason = groupBy(boundaries, ({ reason }) => reason);
  for (const reason of BOUNDARY_REASONS) {
    const most = reason === "unbound-mention" ? LIMITS.mentions : LIMITS.boundariesPerReason;
    const places = groupBy(byReason.get(reason) ?? [], ({ path, line }) => `${line} ${path}`);
    let listed = 0;
    for (const alike of places.values()) {
      const hidden = await search.testsBehind(alike);
      const [{ path, line, detail }] = alike as [Boundary];
      if (hidden.length === 0 && alike.every(({ isMinor }) => isMinor)) continue;
      if (hidden.length === 0 && listed >= most) omitted++;
      else {
        reported.push({ path, ...(line !== undefined && { line }), reason, detail });
        listed++;
      }
      for (const path of hidden) untracedTests.push({ path, boundary: reported.length - 1 });
    }
  }
  return { boundaries: reported, untracedTests, omitted };
}

/** These hide the same tests wherever they stand in a project. */
const OF_PROJECT = /^(?:browser-test|subprocess-test|unmapped-routes)$/;

class Search {
  readonly #analysis: Analysis;
  readonly #trace: Trace;
  readonly #selected: Set<string>;
  /** The projects whose tests are all selected. */
  readonly #whole = new Set<string>();
  /** Those, and the projects in which only the unit tests of the front end are not. */
  readonly #served = new Set<string>();
  readonly #crossed = new Set<string>();
  readonly #examined = new Set<string>();

  constructor(analysis: Analysis, trace: Trace, traced: readonly string[]) {
    this.#analysis = analysis;
    this.#trace = trace;
    this.#selected = new Set(traced);
  }

  /** The tests not yet selected that lie behind some boundaries, or behind those that are met on the way. */
  async testsBehind(first: readonly Boundary[]): Promise<string[]> {
    const analysis = this.#analysis;
    const found: string[] = [];
    const select = (tests: readonly { path: string }[]) => {
      for (const { path } of tests) if (isFirst(this.#selected, path)) found.push(path);
    };
    for (let boundaries = first; boundaries.length > 0; ) {
      const starts: Arrival[][] = [];
      for (const boundary of boundaries) {
        const isServer = isOnServer(boundary.path);
        if (this.#hasAll(isServer ? this.#served : this.#whole) || !this.#isNew(boundary)) continue;
        const { uses = [], tests = [], projects = [] } = await HIDES[boundary.reason](analysis, boundary);
        for (const project of projects) {
          if (!isFirst(isServer ? this.#served : this.#whole, project)) continue;
          this.#served.add(project);
          const all = allTestsOf(analysis, project);
          const backEnd = isServer ? all.filter(({ language }) => !JAVASCRIPT.includes(language)) : all;
          select(backEnd.length > 0 ? backEnd : all);
        }
        select(tests);
        if (!this.#hasAll(isServer ? this.#served : this.#whole)) {
          starts.push(uses.flatMap((use) => this.#trace.startsBehind(boundary, use)));
        }
      }
      if (starts.length === 0) break;
      const pass = await this.#trace.follow(starts.flat());
      select(affectedTests(analysis, pass.arrivals).map(({ test }) => test));
      // Code is examined once, which also ends a cycle of boundaries.
      const arrivals = pass.arrivals.filter(({ use }) =>
        isFirst(this.#examined, `${siteKey(use.user)} ${use.isDeferred}`),
      );
      boundaries = await boundariesOf(analysis, [], { ...pass, arrivals });
    }
    return found;
  }

  #isNew({ reason, path, line, uses, routes }: Boundary): boolean {
    const place = OF_PROJECT.test(reason) ? projectOf(this.#analysis, path) : `${line} ${path}`;
    return uses !== undefined || routes !== undefined || isFirst(this.#crossed, `${reason} ${place}`);
  }

  #hasAll(projects: ReadonlySet<string>): boolean {
    const isDone = (project: string) =>
      projects.has(project) || allTestsOf(this.#analysis, project).length === 0;
    return projects.size > 0 && allProjects(this.#analysis).every(isDone);
  }
}

/** An application in one of these languages often has a front end, whose unit tests never run it. */
function isOnServer(path: string): boolean {
  return /^(?:ruby|php|python)$/.test(templateAt(path)?.family ?? languageOf(path, new Uint8Array()));
}
