// The one classifier of files. Whoever needs to know whether a file is a test, an example, a document or generated
// asks here. A test runner's own patterns, and those that a project configures for it, stay with the runner.

import { nameOf } from "./folders.ts";
import { remembering } from "./remember.ts";

/** What a file is for, judged by its path alone. */
export type FileRole = "source" | "test" | "example" | "vendored" | "docs" | "data";

const TEST_FOLDER =
  /^((unit)?tests?|specs?|__tests__|__mocks__|__snapshots__|testdata|e2e|cypress|.+[._-]tests?|tests?[_-].+)$/i;
const TEST_SOURCE_SET = /^[a-zA-Z.]*[a-z]Tests?$/;
const TEST_FILE = /^(test_.+|tests?\.\w+|.+[._-](tests?|unittest|spec|test-d|cy)\.\w+)$/is;
const TEST_CLASS_FILE = /[a-z0-9](Tests?|TestCase|Spec|IT)\.(java|kt|cs|php|swift|mm?|scala|groovy)$/;
/** The part of a name that says "test". It is looser than the two above, so it only counts in test code. */
const TEST_AFFIX =
  /^tests?[_-]|^Test(?=[A-Z])(?!.*(Tests?|TestCase|Spec|IT)$)|[._-](tests?|unittest|spec|SUITE)$|(Tests?|TestCase|Spec|Suite|(?<=[a-z0-9])IT)$/;
const TEST_SCRIPT = /\.(bats|t|feature)$/;
/** It starts the suite, and is no part of it. */
const TEST_LAUNCHER = /^tests?\.(sh|bash|ps1|bat|cmd)$/i;
/** No helper is named like this. */
const TEST_CASE_FILE = /[._](test|unittest|spec|test-d|cy)\.\w+$|^test_.*\.(c|cc|cpp)$|^test\.[cm]?[jt]sx?$/i;
const TEST_CASE_CLASS = /(Tests?|Spec|IT)\.(java|kt|cs|php|swift)$/;
const FIXTURE_FOLDER = /(^|\/)(test_?data|_*fixtures?_*)\//i;
const MOCK_FOLDER = /(^|\/)_{0,2}mocks_{0,2}\//;
const HELPER_PATH = /(^|[/_.-])(support|helpers?|fixtures?|factories|setups?|conftest|mocks?|utils?)[/_.]/i;
const EXAMPLE_FOLDER =
  /^_?(examples?|samples?|demos?|bench(es|marks?)?|.+_bench|tutorials?|galler(y|ies)|fixtures?)$/i;
const VENDORED_FOLDER = /^_?(vendor(ed)?|third[_-]?party|c?extern|node_modules|dist|(__)?generated(__)?)$/i;
const GENERATED_FILE =
  /(\.pb\.\w+|_pb2(_grpc)?\.py|_pb\.(d\.)?[jt]s|[._](generated|gen)\.\w+|\.designer\.cs|\.(g|gr|freezed|mapper|mocks|pb(enum|json|grpc))\.dart)$/i;
const GENERATED_MARK = /\bdo not (edit|modify)\b|@generated|auto-?generated/i;
const BUNDLED_LIBRARY =
  /(^|\/)(public|static|wwwroot)\/(js\/)?(libs?|vendors?)\/|(^|\/)assets\/vendors\/|\.min\.\w+$/;
const DOCS_FOLDER = /^(docs?|documentation|changelogs?)$/i;
const DOCS_FILE = /\.(md|mdx|markdown|rst|txt|adoc|asciidoc|rdoc|org|tex|pod)$/i;
const PROJECT_DOCUMENT = /^(readme|licen[cs]e|copying|change(s|log)|news|authors|notice)/i;
/** A script may have one of these names too, so without an extension they count only in capitals. */
const PROJECT_GUIDE = /^(history|contribut(ing|ors)|security|code_of_conduct|agents|claude)/i;
const DATA_FILE =
  /\.(jsonc?|json5|jsonl|ya?ml|toml|ini|cfg|conf|xml|csv|tsv|pot?|properties|svg|html?|css|scss|less|lock|snap|ipynb|resx|plist|dat|log|in|mod|sum)$|^(\.[^.]+|(gnu)?makefile|dockerfile|gemfile|codeowners|justfile)$/i;
/** Below a JVM source root, folders spell a package such as `com/example`, and say nothing of the role. */
const PACKAGE_ROOT = /(^|\/)src\/[^/]+\/(java|kotlin|scala|groovy)\//;
/** Below the folder of a framework's file routes, folders spell a URL, such as `/api/mail/test`. */
const ROUTE_FOLDERS: [name: RegExp, top: RegExp][] = [
  [/^route\.[jt]sx?$/, /(^|\/)app\//],
  [/^\+(server|page\.server)\.[jt]s$/, /(^|\/)routes\//],
  [/\.(get|post|put|patch|delete)\.[jt]s$/, /(^|\/)server\/(api|routes)\//],
  [/^[^.]+\.[jt]s$/, /(^|\/)pages\/api\//],
];

const REMEMBERED_PATHS = 20_000;

const roleOfFolder = remembering(REMEMBERED_PATHS, (path): FileRole => {
  const packageRoot = PACKAGE_ROOT.exec(path);
  const folders = (packageRoot ? path.slice(0, packageRoot.index + packageRoot[0].length) : path).split("/");
  const inFolder = (pattern: RegExp) => folders.some((folder) => pattern.test(folder));
  if (inFolder(TEST_FOLDER) || inFolder(TEST_SOURCE_SET)) return "test";
  if (inFolder(VENDORED_FOLDER)) return "vendored";
  if (inFolder(EXAMPLE_FOLDER)) return "example";
  return inFolder(DOCS_FOLDER) ? "docs" : "source";
});

export const roleOf = remembering(REMEMBERED_PATHS, (path): FileRole => {
  const slash = path.lastIndexOf("/");
  const name = path.slice(slash + 1);
  const byFolder = roleOfFolder(path.slice(0, slash + 1));
  const top = byFolder !== "source" || name.includes("test") ? routesTop(path, name) : undefined;
  if (top !== undefined) return roleOfFolder(top);
  if (byFolder === "test") return "test";
  if (DOCS_FILE.test(name) || (!name.includes(".") && isBareDocument(name))) return "docs";
  // Django names each of these files after its command.
  if (/(?:^|\/)management\/commands\/[^/]+$/.test(path)) return byFolder;
  if (hasTestName(name) || name === "conftest.py") return "test";
  if (GENERATED_FILE.test(name)) return "vendored";
  return byFolder === "source" && DATA_FILE.test(name) ? "data" : byFolder;
});

/** For a file route, the folder that holds the top of the routes. */
function routesTop(path: string, name: string): string | undefined {
  const top = ROUTE_FOLDERS.map(([file, folder]) => (file.test(name) ? path.search(folder) : -1)).find(
    (at) => at >= 0,
  );
  return top === undefined || path.includes("/__") ? undefined : path.slice(0, top + 1);
}

/** Whether a file is part of the product, and not of its tests, examples or vendored code. */
export function isProduct(path: string): boolean {
  const role = roleOf(path);
  return role !== "test" && role !== "example" && role !== "vendored";
}

function hasTestName(name: string): boolean {
  return TEST_FILE.test(name) || TEST_CLASS_FILE.test(name);
}

function isBareDocument(name: string): boolean {
  return PROJECT_DOCUMENT.test(name) || (name === name.toUpperCase() && isAboutProject(name));
}

/** Whether a file is named like a README, a licence or another document about the project itself. */
export function isAboutProject(name: string): boolean {
  const word = PROJECT_DOCUMENT.exec(name) ?? PROJECT_GUIDE.exec(name);
  return word !== null && /^([._-][\w.-]*)?$/.test(name.slice(word[0].length));
}

/** Whether the name of a test file leaves no doubt that it holds tests, as `cart.spec.ts` and `cart_unittest.cc` do. */
export function isSurelyTest(path: string): boolean {
  const name = nameOf(path);
  return roleOf(path) === "test" && (TEST_CASE_FILE.test(name) || TEST_CASE_CLASS.test(name));
}

/** Whether a test file's name says that it may hold tests. This decides for a file whose code cannot be read. */
export function mayBeTest(path: string): boolean {
  const name = nameOf(path);
  const isNamed = hasTestName(name) || TEST_SCRIPT.test(name) || TEST_AFFIX.test(name.replace(/\.\w+$/, ""));
  return isNamed && !TEST_LAUNCHER.test(name) && roleOf(path) === "test";
}

/** The name of the module that a test module is named after: `cart` for `test_cart` and `cart.spec`. */
export function testedName(module: string): string {
  return module.replace(TEST_AFFIX, "");
}

export function isTestHelper(path: string): boolean {
  return roleOf(path) === "test" && HELPER_PATH.test(path) && !hasTestName(nameOf(path));
}

/** Whether a file is input for tests, whatever its language. */
export function isFixture(path: string): boolean {
  return FIXTURE_FOLDER.test(path);
}

export function isFixtureOrMock(path: string): boolean {
  return isFixture(path) || MOCK_FOLDER.test(path);
}

/** Whether a file is vendored, or its path or first lines say that a tool wrote it. */
export function isGenerated(path: string, text: string): boolean {
  return roleOf(path) === "vendored" || GENERATED_MARK.test(text.slice(0, 400));
}

/** Whether a file lies where a web application keeps copies of libraries. Its own scripts may lie there too. */
export function mayBeBundled(path: string): boolean {
  return BUNDLED_LIBRARY.test(path);
}

const MESSAGES_PATH = /(?:^|\/)(?:_?locales?|langs?|languages|i18n|l10n|intl|translations?|messages)[/_.]/i;
const MESSAGES_FILE =
  /\.(?:pot?|resx|xlf|xliff|arb|ftl|strings)$|(?:^|\/)(?:strings\.xml|messages\.properties)$/;
const LANGUAGES = `af ar az be bg bn bs ca cs cy da de el en eo es et eu fa fi fr ga gl he hi hr hu hy id is it ja ka kk
  km ko ku lt lv mk mn ms my nb ne nl nn no pl pt ro ru si sk sl sq sr sv sw ta te th tr uk ur uz vi zh`;
/** A language as the name of a folder or the end of a file's: `de/`, `pt-BR.json`, `messages_fr.properties`. */
const LOCALE = new RegExp(
  `(?:^|[/_.-])(${LANGUAGES.split(/\s+/).join("|")})(?:[_-](?:[A-Z][A-Za-z]{1,3}|informal))?(?:/|\\.\\w+$)`,
);

/** The language of a file of an application's messages, or undefined for any other file. */
export function messagesOf(path: string): string | undefined {
  const folder = MESSAGES_PATH.exec(path);
  const locale = folder && LOCALE.exec(path.slice(folder.index + folder[0].length))?.[1];
  if (locale) return locale;
  return MESSAGES_FILE.test(path)
    ? (LOCALE.exec(path.split("/").slice(-2).join("/"))?.[1] ?? "en")
    : undefined;
}

/** By family of languages, the templates that call its code. */
const TEMPLATES: [family: string | undefined, ending: RegExp][] = [
  ["ruby", /\.(?:erb|haml|slim|builder|jbuilder|jb|rabl|rsb|axlsx|prawn)$/i],
  ["php", /\.(?:blade\.php|twig|latte|phtml)$/i],
  ["python", /\.(?:jinja2?|j2|mako|djhtml)$/i],
  ["javascript", /\.(?:ejs|pug|jade|njk|marko|edge|eta)$/i],
  ["csharp", /\.(?:cshtml|vbhtml|razor|xaml|as[pc]x)$/i],
  ["jvm", /\.(?:jspx?|ftlh?|vm|jte)$/i],
  ["go", /\.(?:gohtml|gotmpl|templ)$/i],
  [undefined, /\.(?:x?html?|hbs|handlebars|mustache|liquid|tmpl|tpl|tera|h?eex|mjml)$/i],
];

/** Folders in which a program finds text to show or to send. */
export const TEMPLATE_FOLDER = /(?:^|\/)(?:templates?|views|layouts|partials|jinja2|prompts|e?mails?)\//i;

/** Undefined unless a file's ending is a template's. `family` is that of the code which it calls, if the ending says. */
export function templateKind(path: string): { family: string | undefined } | undefined {
  const row = TEMPLATES.find(([, ending]) => ending.test(path));
  return row && { family: row[0] };
}
