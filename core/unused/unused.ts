import type { LeftOutReason, UnjudgedReason, Unused, UnusedDeclaration } from "../api/unused.ts";
import { isGenerated, mayBeBundled, roleOf, templateKind } from "../base/file-role.ts";
import { groupBy, tally } from "../base/groups.ts";
import { qualifiedName } from "../extract/facts.ts";
import { openEdges } from "../graph/edges.ts";
import { unsearched } from "../graph/refs/refs.ts";
import { rulesOf } from "../impact/languages.ts";
import { type Flow, flowOf } from "../link/flow/flow.ts";
import type { LinksAt } from "../nodes/source.ts";
import type { Scope } from "../search/scope.ts";
import type { IndexedFile, Snapshot } from "../store/snapshot.ts";
import { openComputed } from "./computed.ts";
import { COPIES } from "./conventions.ts";
import { Exemptions } from "./exemptions.ts";
import { openLibraries } from "./libraries.ts";
import { Spellings, type Trace } from "./spellings.ts";
import { holdsMembers, isInside, type Subject, subjectsIn } from "./subject.ts";

type Verdict = "unused" | "used" | LeftOutReason | UnjudgedReason;

const UNJUDGED = /^(?:common-name|work-limit|syntax-error)$/;
/** So many unrelated types with one uncalled method follow a protocol of something outside. */
const PROTOCOL_SIZE = 3;
const BUNDLED_LINE = 1000;
/** A script keeps in a variable what it runs for its effect. */
const RUNS_AT_ONCE = /= (?:new |await |\((?:function|async|\(\)))/;

/** The declarations that nothing uses or mentions. Each step is dearer than the last, and sees fewer of them. */
export async function findUnused(snapshot: Snapshot, scope: Scope, limit: number): Promise<Unused> {
  const flow = await flowOf(snapshot);
  const subjects = snapshot.files
    .filter((file) => scope.has(file.id) && isOwnCode(file))
    .flatMap((file) => subjectsIn(flow, file));
  const isPublic = await openLibraries(flow);
  const exemptions = new Exemptions(flow);
  const spellings = new Spellings(flow);
  const verdicts = new Map<Subject, Verdict | undefined>();
  const pending = () => subjects.filter((subject) => !verdicts.get(subject));

  for (const subject of subjects) {
    if (isPublic(subject)) verdicts.set(subject, "public-api");
    else if (spellings.isPlainlyUsed(subject)) verdicts.set(subject, "used");
    else verdicts.set(subject, exemptions.of(subject));
  }

  // The names with fewest namesakes come first, since they are the likeliest finds if the work is cut short.
  const traces = new Map<Subject, Trace>();
  for (const [name, namesakes] of [...groupBy(pending(), (it) => it.name)].sort(
    ([, a], [, b]) => a.length - b.length,
  )) {
    const found = await spellings.trace(name, namesakes);
    const uncalled = [...found].filter(([{ kind }, { verdict }]) => kind === "method" && !verdict);
    for (const [subject, trace] of found) {
      traces.set(subject, trace);
      verdicts.set(subject, trace.verdict ?? (uncalled.length >= PROTOCOL_SIZE ? "framework" : undefined));
    }
  }

  const isComputed = await openComputed(flow, spellings);
  let linksAt: LinksAt | undefined;
  const judge = async (subject: Subject): Promise<Verdict> => {
    const { file, kind, owner } = subject;
    if (isPublic(subject, traces.get(subject)?.exporters)) return "public-api";
    const source = (await spellings.open(file))?.source;
    if (!source) return "work-limit";
    if (isGenerated(file.path, source.text) || source.line(subject.line).length > BUNDLED_LINE)
      return "generated";
    if (snapshot.problem(file)) return "syntax-error";
    const isScript =
      subject.family === "javascript" &&
      subject.node.kind === "variable" &&
      !flow.binder.module(file).exportedNames.includes(subject.name);
    if (isScript && RUNS_AT_ONCE.test(source.line(subject.line))) return "entry-point";
    if (await spellings.callsSuper(subject)) return "override";
    if (kind === "method" && owner && !exemptions.isManaged(owner) && (await spellings.isRegistered(owner)))
      return "framework";
    if (await spellings.isRespelt(subject)) return "used";
    if (await isComputed(subject)) return "computed-name";
    linksAt ??= await openEdges(snapshot);
    return hasUser(flow, linksAt, subject, subject) ? "used" : "unused";
  };
  for (const subject of pending()) verdicts.set(subject, await judge(subject));

  // Inner declarations come first. A class of extension methods or of scheduled jobs is in use without being named.
  for (const type of subjects.filter((it) => holdsMembers(it) && verdicts.get(it) === "unused").reverse()) {
    const isNamespace = type.kind === "module" || flow.hasModifier(type.site, "static");
    const keeps = (member: Subject) => {
      const verdict = verdicts.get(member);
      if (verdict === "unused") return false;
      if (isNamespace || holdsMembers(member) || verdict === "entry-point") return true;
      const isRegistered = member.kind === "method" && exemptions.isDecorated(member);
      return isRegistered || (linksAt !== undefined && hasUser(flow, linksAt, member, type));
    };
    if (type.members.some(keeps)) verdicts.set(type, "used");
  }

  const isInUnused = ({ owner }: Subject): boolean =>
    !!owner && (verdicts.get(owner) === "unused" || isInUnused(owner));
  const found = subjects.filter((subject) => verdicts.get(subject) === "unused" && !isInUnused(subject));
  const reasons = [...verdicts.values()].flatMap((verdict) =>
    verdict === "used" || verdict === "unused" ? [] : (verdict ?? []),
  );
  return {
    declarations: found.slice(0, limit).map((subject) => rowOf(subject, traces.get(subject))),
    total: found.length,
    truncated: found.length > limit,
    examined: subjects.length,
    leftOut: tally(reasons.filter((reason) => !UNJUDGED.test(reason))),
    unjudged: tally(reasons.filter((reason) => UNJUDGED.test(reason))),
    unsearched: unsearched(snapshot),
  };
}

/** A declaration file describes code that lies elsewhere, and a template's names are for its engine. */
function isOwnCode({ path, repo, language }: IndexedFile): boolean {
  if (!rulesOf(language).hasCode || roleOf(path) !== "source") return false;
  return (
    !mayBeBundled(path) &&
    !COPIES.test(path.replace(`${repo}/`, "")) &&
    !templateKind(path) &&
    !/\.(?:d\.[cm]?ts|pyi|kts|sbt|sc)$/.test(path)
  );
}

/** Whether an edge of any source leads to a declaration from outside `whole`, which is itself or its type. */
function hasUser(flow: Flow, linksAt: LinksAt, subject: Subject, whole: Subject): boolean {
  return linksAt(subject.node, "in").some(({ relation, path, line, from, reason }) => {
    if (relation === "defines") return false;
    if (subject !== whole && /^(?:name-only|dispatch|structural)$/.test(reason ?? "")) return false;
    if (!from.declaredAs && from.kind !== "file") return true;
    const isExport = from.kind === "file" && relation === "references" && path === subject.file.path;
    return !isExport && !isInside(flow, whole, path, line);
  });
}

function rowOf(subject: Subject, trace: Trace | undefined): UnusedDeclaration {
  const { node, file, line, end, kind } = subject;
  const describedAt = trace?.describedAt;
  return {
    key: node.key,
    name: qualifiedName(subject),
    kind,
    path: file.path,
    line,
    end,
    ...(describedAt && { describedAt }),
  };
}
