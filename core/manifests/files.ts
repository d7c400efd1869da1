import { roleOf } from "../base/file-role.ts";
import type { IndexedFile, Snapshot } from "../store/snapshot.ts";

/** How the path of each format's file ends. */
const ENDINGS = {
  npm: String.raw`package\.json`,
  composer: String.raw`composer\.json`,
  cargo: String.raw`Cargo\.toml`,
  python: String.raw`pyproject\.toml|Pipfile|setup\.(?:py|cfg)|(?:\w{1,20}[-_])?requirements(?:[-_./][\w.-]{1,40})?\.(?:txt|in)`,
  go: String.raw`go\.mod`,
  pub: String.raw`pubspec\.yaml`,
  mix: String.raw`mix\.exs`,
  rockspec: String.raw`[^/]+\.rockspec`,
  cocoapods: String.raw`Podfile|[^/]+\.podspec`,
  maven: String.raw`pom\.xml`,
  gradle: String.raw`build\.gradle(?:\.kts)?`,
  gradleSettings: String.raw`settings\.gradle(?:\.kts)?`,
  gradleCatalogue: String.raw`[^/]+\.versions\.toml`,
  sbt: String.raw`build\.sbt|project/(?:plugins\.sbt|Dependencies\.scala)`,
  ruby: String.raw`Gemfile|[^/]+\.gemspec`,
  nuget: String.raw`[^/]+\.(?:cs|fs|vb)proj|Directory\.Build\.props|packages\.config`,
};

export type FormatName = keyof typeof ENDINGS;

const PATTERNS = Object.entries(ENDINGS).map(([name, ending]) => ({
  format: name as FormatName,
  pattern: new RegExp(`(?:^|/)(?:${ending})$`),
}));
const ANY_FORMAT = new RegExp(`(?:^|/)(?:${Object.values(ENDINGS).join("|")})$`);

/** The files that declare packages and dependencies, but for vendored ones. */
export function manifestFiles(snapshot: Snapshot): { file: IndexedFile; format: FormatName }[] {
  return snapshot.filesMatching(ANY_FORMAT).flatMap((file) => {
    const format = PATTERNS.find(({ pattern }) => pattern.test(file.path))?.format;
    return format && roleOf(file.path) !== "vendored" ? { file, format } : [];
  });
}
