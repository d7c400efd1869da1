import { remembering } from "./remember.ts";

/** What a file is for, judged by its path alone. */
export type FileRole = "source" | "test" | "example" | "vendored" | "docs" | "data";

const TEST_FOLDER =
  /^(tests?|specs?|__tests__|__mocks__|__snapshots__|testdata|e2e|cypress|.+[._-]tests?|tests?[_-].+)$/i;
const TEST_SOURCE_SET = /^[a-zA-Z.]*[a-z]Tests?$/;
const TEST_FILE = /^(test_.+|tests?\.\w+|conftest\.py|.+[._-](tests?|spec|test-d|cy)\.\w+)$/is;
const TEST_CLASS_FILE = /[a-z0-9](Tests?|TestCase|Spec|IT)\.(java|kt|cs|php|swift|scala|groovy)$/;
const EXAMPLE_FOLDER =
  /^_?(examples?|samples?|demos?|bench(es|marks?)?|.+_bench|tutorials?|galler(y|ies)|fixtures?)$/i;
const VENDORED_FOLDER = /^_?(vendor(ed)?|third[_-]?party|c?extern|node_modules|dist|(__)?generated(__)?)$/i;
const GENERATED_FILE = /(\.pb\.\w+|_pb2(_grpc)?\.py|[._](generated|gen)\.\w+|\.designer\.cs)$/i;
const DOCS_FOLDER = /^(docs?|documentation|changelogs?)$/i;
const DOCS_FILE =
  /\.(md|mdx|markdown|rst|txt|adoc|asciidoc|rdoc|org|tex|pod)$|^(readme|licen[cs]e|copying|change(s|log)|news|authors|notice)[^.]*$/i;
const DATA_FILE =
  /\.(jsonc?|json5|jsonl|ya?ml|toml|ini|cfg|conf|xml|csv|tsv|pot?|properties|svg|html?|css|scss|less|lock|snap|ipynb|resx|plist|dat|log|in|mod|sum)$|^(\.[^.]+|(gnu)?makefile|dockerfile|gemfile|codeowners|justfile)$/i;
/** Below a JVM source root, folders spell a package such as `com/example`, and say nothing of the role. */
const PACKAGE_ROOT = /(^|\/)src\/[^/]+\/(java|kotlin|scala|groovy)\//;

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
  if (byFolder === "test") return "test";
  if (DOCS_FILE.test(name)) return "docs";
  // Django names each of these files after its command.
  if (/(?:^|\/)management\/commands\/[^/]+$/.test(path)) return byFolder;
  if (TEST_FILE.test(name) || TEST_CLASS_FILE.test(name)) return "test";
  if (GENERATED_FILE.test(name)) return "vendored";
  return byFolder === "source" && DATA_FILE.test(name) ? "data" : byFolder;
});

/** Whether a file is part of the product, and not of its tests, examples or vendored code. */
export function isProduct(path: string): boolean {
  const role = roleOf(path);
  return role !== "test" && role !== "example" && role !== "vendored";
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
  ["ruby", /\.(?:erb|haml|slim|builder|jbuilder)$/i],
  ["php", /\.(?:blade\.php|twig|latte|phtml)$/i],
  ["python", /\.(?:jinja2?|j2|mako|djhtml)$/i],
  ["javascript", /\.(?:ejs|pug|jade|njk|astro|marko|edge|eta)$/i],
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
