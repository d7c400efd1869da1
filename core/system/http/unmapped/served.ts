import { folderOf, foldersUpFrom } from "../../../base/folders.ts";
import { type Family, familyOf, isParsedCode } from "../../../base/languages.ts";
import type { Snapshot } from "../../../store/snapshot.ts";
import type { Endpoint } from "../types.ts";

/** Whether the application has a route in or below a folder, in the languages of one family. */
export type HasRoutes = (folder: string, family: Family) => boolean;

/** A route in a configuration file or a template counts for every family. */
export function routesAmong(snapshot: Snapshot, endpoints: readonly Endpoint[]): HasRoutes {
  const paths = new Set(endpoints.flatMap(({ inTest, file }) => (inTest ? [] : file)));
  const served = new Set(
    [...paths].flatMap((path) => {
      const language = snapshot.fileAt(path)?.language;
      const family = language && isParsedCode(language) ? familyOf(language) : "";
      return foldersUpFrom(folderOf(path)).map((folder) => `${family} ${folder}`);
    }),
  );
  return (folder, family) => served.has(`${family} ${folder}`) || served.has(` ${folder}`);
}
