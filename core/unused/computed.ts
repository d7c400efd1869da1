// Recognises declarations that code may reach without spelling their names.

import { familyOf } from "../base/languages.ts";
import { cached } from "../base/remember.ts";
import { takesWhole } from "../extract/facts.ts";
import { rulesOf } from "../impact/languages.ts";
import type { Flow } from "../link/flow/flow.ts";
import { openModules } from "../link/modules.ts";
import type { IndexedFile } from "../store/snapshot.ts";
import { filesWithAny } from "../store/term-lookups.ts";
import { isDefaultExport } from "./exemptions.ts";
import type { Spellings } from "./spellings.ts";
import type { Subject } from "./subject.ts";

/** Beside the languages' own `callsByName` and `classNameWords`. */
const REFLECTION = [
  "public_send",
  "respond_to",
  "hasattr",
  "getmethod",
  "getdeclaredmethod",
  "methodbyname",
  "forname",
  "class_exists",
  "is_callable",
  "constant",
];
/** A name is often built a few lines before it is looked up. */
const LINES_BEFORE = 4;
const MAX_LINE = 400;
const MAX_PASSERS = 50;

/** The start of a name before a hole, and its end after one. */
const PREFIX = /["'`:\\.]([A-Za-z_]\w{1,40})(?:[#$]?\{|\$\w|%s|["'] ?(?:[+.]|\.\.|<>) ?[\w$])/g;
const SUFFIX = /(?:\}|%s|[\w)\]] ?[+.] ?["'])(_\w{2,40}|[A-Z]\w{2,40})[?!=]?["'`]/g;
/** An object looks up a member of its own by a variable, or lists them all. */
const SELF_DISPATCH =
  /getattr\((?:self|cls), ?[a-z_]+[,).[]|\b(?:dir|getmembers)\((?:self|cls)|\bglobals\(\)|\$this->\{?\$\w+\}?\(|(?:static|self)::\$\w+\(|\b(?:this|self)\[\w+\]\(|(?<![.\w])(?:public_)?send[( ][a-z_@]|get_class_methods|getConstants\(|\.Get(?:Fields|Methods)\(|\.get(?:Declared)?(?:Fields|Methods)\(|\bconst_get\b/;

interface Pieces {
  starts: string[];
  ends: string[];
}

function piecesOf(lines: readonly string[]): Pieces {
  const all = (pattern: RegExp) => [
    ...new Set(
      lines.flatMap((line) =>
        Array.from(line.slice(0, MAX_LINE).matchAll(pattern), ([, piece = ""]) => piece),
      ),
    ),
  ];
  return { starts: all(PREFIX), ends: all(SUFFIX) };
}

function fits(name: string, { starts, ends }: Pieces): boolean {
  const isStart = (piece: string) =>
    name.startsWith(piece) && (piece.endsWith("_") || /[A-Z\d]/.test(name.charAt(piece.length)));
  return starts.some(isStart) || ends.some((piece) => name.replace(/[?!]$/, "").endsWith(piece));
}

export async function openComputed(flow: Flow, spellings: Spellings) {
  const { snapshot, binder, importTable } = flow;
  const modules = await openModules(snapshot);
  const byFamily = new Map<string, Promise<Pieces>>();
  const byFile = new Map<IndexedFile, Promise<Pieces & { dispatches: boolean }>>();
  const taken = new Map<IndexedFile, boolean>();

  /** The pieces that stand near a look-up by name, anywhere in a language's code. */
  async function lookedUp({ file, family }: Subject): Promise<Pieces> {
    const { callsByName = [], classNameWords = [] } = rulesOf(file.language);
    const near: string[] = [];
    for (const word of family === "javascript" ? [] : [...callsByName, ...classNameWords, ...REFLECTION]) {
      const postings = snapshot.text.postings(word);
      for (const user of filesWithAny(snapshot, "text", [word])) {
        const source = familyOf(user.language) === family && (await spellings.open(user))?.source;
        if (!source) continue;
        for (const line of postings.linesIn(user.id))
          for (let at = Math.max(1, line - LINES_BEFORE); at <= line; at++) near.push(source.line(at));
      }
    }
    return piecesOf(near);
  }

  async function composedIn(file: IndexedFile) {
    const text = (await spellings.open(file))?.source.text ?? "";
    return { ...piecesOf(text.split("\n")), dispatches: SELF_DISPATCH.test(text) };
  }

  /** Whether a module, or one that passes it on, is loaded by a pattern or used as a whole object. */
  function isTakenWhole(file: IndexedFile): boolean {
    const passers = new Set([file]);
    for (const passer of passers) {
      for (const id of importTable.importersOf(passer.id)) {
        const user = snapshot.file(id);
        for (const [index, imported] of modules.factsOf(user).imports.entries()) {
          if (imported.names.length > 0 && imported.kind !== "reexport" && file.language !== "python")
            continue;
          const isDirect = modules
            .resolutionOf(user, index)
            .modules.some(({ files }) => files.includes(passer));
          if (isDirect && (takesWhole(imported) || imported.kind === "dynamic")) return true;
          if (isDirect && imported.kind === "reexport") passers.add(user);
          else if (escapesIn(user).has(passer)) return true;
        }
      }
      if (passers.size > MAX_PASSERS) return true;
    }
    return false;
  }
  const escapes = new Map<IndexedFile, Set<IndexedFile>>();
  const escapesIn = (user: IndexedFile) =>
    cached(escapes, user, () => new Set(binder.gaps(user).flatMap(({ candidates }) => candidates)));

  return async (subject: Subject): Promise<boolean> => {
    const { name, file, family, owner, exported } = subject;
    if (fits(name, await cached(byFamily, family, () => lookedUp(subject)))) return true;
    const bases = owner
      ? binder.ancestors(owner.site).flatMap((base) => (base.kind === "instance" ? base.site.file : []))
      : [];
    for (const home of owner || family === "python" ? new Set([file, ...bases]) : []) {
      const pieces = await cached(byFile, home, () => composedIn(home));
      if (fits(name, pieces) || (pieces.dispatches && (owner || home.language === "python"))) return true;
    }
    if (owner || !exported || (family !== "javascript" && family !== "python")) return false;
    // Its importers choose its name.
    if (isDefaultExport(flow, subject) && importTable.importersOf(file.id).length > 0) return true;
    return cached(taken, file, () => isTakenWhole(file));
  };
}
