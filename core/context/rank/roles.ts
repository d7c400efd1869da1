import { type FileRole, mayBeBundled, messagesOf, roleOf } from "../../base/file-role.ts";
import { type Language, languageRole } from "../../base/languages.ts";
import type { IndexedFile, Places, Snapshot } from "../../store/snapshot.ts";
import { isCallable } from "./passages.ts";

/** `roleOf` sees only the path, so it takes a template or a file with no ending for source. */
function roleOfFile({ path, language }: IndexedFile): FileRole {
  const role = roleOf(path);
  return role === "source" && languageRole(language) === "plain" ? "data" : role;
}

/** Each file's role by id, worked out when first asked for. */
export function fileRoles({ files }: Places): (file: number) => FileRole {
  const known: (FileRole | undefined)[] = new Array(files.length);
  return (file) => {
    known[file] ??= roleOfFile(files[file] as IndexedFile);
    return known[file];
  };
}

/** A finer role. `strings` are an application's messages in English, and a `translation` has them in another language. */
export type FileCategory = FileRole | "strings" | "translation" | "template" | "config";

/** Any other file that is not code is taken for configuration. */
const CATEGORIES: Partial<Record<Language, FileCategory>> = {
  html: "template",
  template: "template",
  erb: "template",
  haml: "template",
  ejs: "template",
  css: "data",
  csv: "data",
  text: "data",
};

function categoryOf(snapshot: Snapshot, file: IndexedFile, role: FileRole): FileCategory {
  const { path, language } = file;
  if (role !== "source" && role !== "data") return role;
  if (mayBeBundled(path)) return "vendored";
  const locale = messagesOf(path);
  // `languages/cs.ts` may be about C#, and not in Czech.
  if (locale && !snapshot.declarations(file).some(isCallable))
    return locale === "en" ? "strings" : "translation";
  if (role === "source") return role;
  if (/\.(razor|cshtml|jsp)$/.test(path)) return "template";
  return /\.(svg|lock|sum)$/.test(path) ? "data" : (CATEGORIES[language] ?? "config");
}

export function fileCategories(snapshot: Snapshot): (file: number) => FileCategory {
  const role = snapshot.byPlaces(fileRoles);
  const known: (FileCategory | undefined)[] = new Array(snapshot.files.length);
  return (file) => {
    known[file] ??= categoryOf(snapshot, snapshot.file(file), role(file));
    return known[file];
  };
}
