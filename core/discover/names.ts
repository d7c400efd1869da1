export type NameVerdict = "secret" | "generated" | "binary";

function table(verdicts: Partial<Record<NameVerdict, string>>): Map<string, NameVerdict> {
  const entries = Object.entries(verdicts) as [NameVerdict, string][];
  return new Map(entries.flatMap(([verdict, words]) => words.split(/\s+/).map((word) => [word, verdict])));
}

const BY_NAME = table({
  secret: `.envrc .netrc _netrc .npmrc .pypirc .pgpass .htpasswd .git-credentials .dockercfg .s3cfg .boto
    .my.cnf .vault-token .dev.vars .secrets kubeconfig credentials`,
  generated: `package-lock.json npm-shrinkwrap.json yarn.lock pnpm-lock.yaml bun.lock bun.lockb deno.lock
    cargo.lock go.sum go.work.sum poetry.lock pipfile.lock pdm.lock uv.lock pixi.lock conda-lock.yml
    gemfile.lock composer.lock packages.lock.json paket.lock podfile.lock package.resolved pubspec.lock
    mix.lock flake.lock gradle.lockfile .terraform.lock.hcl module.bazel.lock .pnp.cjs .pnp.loader.mjs`,
});

/** The binary endings only save reading the file: content decides for every other ending. */
const BY_ENDING = table({
  secret: "pem key p8 p12 pfx ppk jks keystore kdbx keytab tfstate",
  binary: `png jpg jpeg gif webp avif ico icns bmp tif tiff heic psd mp3 mp4 m4a mov avi mkv webm wav flac ogg
    woff woff2 ttf otf eot zip gz tgz bz2 xz zst 7z rar tar jar war whl apk dmg iso exe dll so dylib wasm
    class pyc pdf docx xlsx pptx sqlite sqlite3 parquet onnx safetensors npy npz`,
});

const SECRET_NAMES = [
  /^\.env[._-]|\.env$/,
  /^id_(?:rsa|dsa|ecdsa|ed25519)(?:[_-][\w-]*)?$/,
  /(?:^|[._-])(?:credentials|secrets?)(?:\.(?:local|dev|development|staging|prod|production))?\.(?:json|ya?ml|toml|ini|properties|xml|txt|csv|tfvars|tfrc\.json)$/,
  /^(?:client_secret|service[_-]?account[_-]?key)[\w.-]*\.json$|^service[_-]?account\.json$/,
  /\.tfstate\.backup$/,
];
const SECRET_PATH = /(?:^|\/)\.(?:docker\/config\.json|kube\/config)$/;
const MAY_BE_SECRET = /env|id_|credentials|secret|account|tfstate|config/;

const TEMPLATE = /[._-](?:example|sample|template|tmpl|tpl|dist|schema)\b|^(?:example|sample|template)[._-]/;
const SOURCE_OR_PROSE = /\.(?:[cm]?[jt]sx?|py|rb|go|rs|php|md)$/;
const MINIFIED_OR_MAP = /[.-]min\.(?:[cm]?js|css)$|\.(?:[cm]?[jt]s|css)\.map$/;

/** Why a file is left out whatever it holds, if its name says so. */
export function judgeName(path: string): NameVerdict | undefined {
  const name = path.slice(path.lastIndexOf("/") + 1).toLowerCase();
  const dot = name.lastIndexOf(".");
  const verdict = BY_NAME.get(name) ?? (dot < 0 ? undefined : BY_ENDING.get(name.slice(dot + 1)));
  if (verdict) return verdict;
  if (MAY_BE_SECRET.test(name) && isSecretName(name, path)) return "secret";
  // Other languages use this ending for their sources.
  if (name.endsWith(".mo") && path.includes("LC_MESSAGES/")) return "binary";
  return MINIFIED_OR_MAP.test(name) ? "generated" : undefined;
}

function isSecretName(name: string, path: string): boolean {
  if (TEMPLATE.test(name) || SOURCE_OR_PROSE.test(name)) return false;
  return SECRET_NAMES.some((pattern) => pattern.test(name)) || SECRET_PATH.test(path);
}

const DEPENDENCY_FOLDERS = new Set(
  `node_modules bower_components jspm_packages .pnpm-store .yarn .next .nuxt .svelte-kit .venv site-packages
  __pycache__ .tox .nox .mypy_cache .pytest_cache .ruff_cache .gradle .terraform .dart_tool .hg .svn`.split(
    /\s+/,
  ),
);

/** Names that people also give their own code, with the files beside them that mark them as a tool's. */
const FOLDERS_BESIDE_MANIFEST = new Map([
  ["vendor", ["go.mod", "composer.json", "Gemfile", "Cargo.toml"]],
  ["target", ["Cargo.toml", "pom.xml"]],
  ["Pods", ["Podfile"]],
  [".build", ["Package.swift"]],
]);

/** Files by which a virtual environment or a cache marks its own folder. */
const DEPENDENCY_MARKERS = ["pyvenv.cfg", "CACHEDIR.TAG"];

export function isDependencyFolder(name: string, siblings: ReadonlySet<string>): boolean {
  if (DEPENDENCY_FOLDERS.has(name)) return true;
  return FOLDERS_BESIDE_MANIFEST.get(name)?.some((manifest) => siblings.has(manifest)) ?? false;
}

export function holdsDependencyMarker(names: ReadonlySet<string>): boolean {
  return DEPENDENCY_MARKERS.some((marker) => names.has(marker));
}
