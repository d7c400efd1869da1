import { folderOf, nameOf } from "../../base/folders.ts";
import { groupBy } from "../../base/groups.ts";
import type { IndexedFile, Places } from "../../store/snapshot.ts";
import { type Analysis, remembered } from "../analysis.ts";
import { allTests } from "./set-up.ts";

/** The names of each ecosystem's package or build manifests, and of its source files. */
const ECOSYSTEMS = [
  { manifest: /^(?:package\.json|deno\.jsonc?)$/, source: /\.(?:[cm]?[jt]sx?|vue|svelte|astro)$/ },
  { manifest: /^(?:pyproject\.toml|setup\.py|setup\.cfg|manage\.py|Pipfile)$/, source: /\.pyi?$/ },
  { manifest: /^go\.mod$/, source: /\.go$/ },
  { manifest: /^pubspec\.yaml$/, source: /\.dart$/ },
  { manifest: /^mix\.exs$/, source: /\.exs?$/ },
  { manifest: /^\.busted$/, source: /\.lua$/ },
  { manifest: /^Cargo\.toml$/, source: /\.rs$/ },
  { manifest: /^(?:pom\.xml|build\.gradle(?:\.kts)?|build\.sbt)$/, source: /\.(?:java|kt|scala|groovy)$/ },
  { manifest: /\.(?:cs|fs|vb)proj$/, source: /\.(?:cs|fs|vb|cshtml|razor)$/ },
  { manifest: /^composer\.json$/, source: /\.php$/ },
  { manifest: /^Gemfile$|\.gemspec$/, source: /\.(?:rb|rake|erb)$/ },
  { manifest: /^Package\.swift$/, source: /\.swift$/ },
  { manifest: /^(?:CMakeLists\.txt|meson\.build)$/, source: /\.(?:c|cc|cpp|cxx|h|hh|hpp)$/ },
];

type Ecosystem = (typeof ECOSYSTEMS)[number];

function manifestFolders({ files }: Places): Map<Ecosystem, Set<string>> {
  const folders = new Map(ECOSYSTEMS.map((ecosystem) => [ecosystem, new Set<string>()]));
  for (const { path } of files) {
    const name = nameOf(path);
    for (const [{ manifest }, found] of folders) if (manifest.test(name)) found.add(folderOf(path));
  }
  return folders;
}

/** `folder` and those above it, ending with its repository. */
export function foldersInRepository({ runners }: Analysis, folder: string): string[] {
  return runners.context.foldersUpFrom(folder);
}

/**
 * The folder of the nearest package or build manifest at or above a path, or else its repository. For a source file, a
 * manifest of its own ecosystem comes first. The path need not exist.
 */
export function projectOf(analysis: Analysis, path: string): string {
  const byEcosystem = analysis.snapshot.byPlaces(manifestFolders);
  const folders = foldersInRepository(analysis, path);
  const own = ECOSYSTEMS.find(({ source }) => source.test(path));
  return (
    folders.find((folder) => own && byEcosystem.get(own)?.has(folder)) ??
    folders.find((folder) => [...byEcosystem.values()].some((found) => found.has(folder))) ??
    folders.at(-1) ??
    "."
  );
}

const testsByProject = remembered((analysis, _: undefined) =>
  groupBy(allTests(analysis), ({ path }) => projectOf(analysis, path)),
);

/** The files that a runner takes in a project, in path order. Those of the projects inside it are not among them. */
export function testsOfProject(analysis: Analysis, folder: string): IndexedFile[] {
  return testsByProject(analysis, undefined).get(folder) ?? [];
}

const BROWSER_DRIVER =
  /^(?:@playwright\/test|playwright|cypress|puppeteer|selenium|webdriverio|@wdio\/|nightwatch|testcafe|capybara|splinter|org\.openqa\.selenium|com\.microsoft\.playwright|com\.codeborne\.selenide|OpenQA\.Selenium|Microsoft\.Playwright|Laravel\\Dusk|Symfony\\Component\\Panther|github\.com\/(?:chromedp|go-rod|playwright-community))/;
const BROWSER_PATH =
  /(?:^|\/)(?:cypress\/|(?:spec|test)\/(?:system|features)\/.*\.rb$|tests\/Browser\/)|\.cy\.\w+$/;

/** Whether a test drives the running application, and so need import none of it. */
export function isBrowserTest(analysis: Analysis, file: IndexedFile): boolean {
  const { runners } = analysis;
  if (
    BROWSER_PATH.test(file.path) ||
    /^(?:playwright|cypress)$/.test(runners.taking(file)[0]?.runner.name ?? "")
  )
    return true;
  // A Ruby suite has one helper, which loads the driver for all of its specs.
  if (file.language === "ruby") return runners.context.imports(file, BROWSER_DRIVER);
  return runners.context.importsThroughHelpers(file, BROWSER_DRIVER);
}
