// A partial's name often travels as data, as in `{ tab: "Mail", partial: "settings/mail" }`, to a `render` far away.

import { isProduct } from "../../../base/file-role.ts";
import { familyOf } from "../../../base/languages.ts";
import { lastCovering } from "../../../base/ranges.ts";
import type { IndexedFile, Snapshot } from "../../../store/snapshot.ts";
import type { Requests, Source } from "./requests.ts";
import { type Views, viewAt } from "./views.ts";

/** A quoted name, after the word that shows it to be a partial's, if there is one. */
const QUOTED = /(partial(?::| ?=>?) ?)?["']([\w/]{1,200})(#\{[^{}"]{1,80}\}\w{0,40})?["']/g;

/** Call this last: a string that does not say that it is a partial counts only for one that nothing else renders. */
export async function addSpeltNames(
  snapshot: Snapshot,
  renderers: readonly IndexedFile[],
  views: Views,
  requests: Requests,
): Promise<void> {
  const unrendered = views.all.filter(({ name }) => name.includes("/_") && !requests.rendered.has(name));
  const unclaimed = new Set(unrendered.map(({ name }) => name));
  const spelling = (word: string) => snapshot.text.postings(word.toLowerCase()).files;
  const withWord = new Set(spelling("partial"));
  const files = new Set(renderers.filter(({ id }) => withWord.has(id)));
  for (const { name, folder } of unrendered) {
    const withFolder = new Set(spelling(folder.slice(folder.lastIndexOf("/") + 1)));
    for (const id of spelling(name.slice(folder.length + 2)))
      if (withFolder.has(id)) files.add(snapshot.file(id));
  }
  const found: { source: Source; name: string }[] = [];
  for (const file of files) {
    if (
      familyOf(file.language) !== "ruby" ||
      !isProduct(file.path) ||
      /(?:^|\/)(?:config|db)\//.test(file.path)
    )
      continue;
    const home = viewAt(file)?.folder ?? /app\/controllers\/(.+)_controller\.rb$/.exec(file.path)?.[1];
    const ownerAt = lastCovering(snapshot.declarations(file));
    for (const [at, text] of ((await snapshot.read(file)) ?? "").split("\n").entries()) {
      if (/^\s*(?:<%\s*)?#/.test(text)) continue;
      for (const [, isSaid, start = "", hole] of text.matchAll(QUOTED)) {
        const slash = start.lastIndexOf("/");
        const folder = slash < 0 ? isSaid && home : start.slice(0, slash).replace(/^\//, "");
        if (!folder) continue;
        const written = `${folder}/_${start.slice(slash + 1)}`;
        const names = hole ? views.fitting(written + hole.replace(/#\{[^}]{0,200}\}/, "{}")) : [written];
        const source = { file, line: at + 1, owner: ownerAt(at + 1) };
        for (const name of names)
          if ((unclaimed.has(name) || (isSaid && !hole)) && !requests.isRenderedBy(file, name))
            found.push({ source, name });
      }
    }
  }
  for (const { source, name } of found)
    requests.add(source, { name, reason: "named-in-string" }, { prefixes: [] });
}
