// Versions stored data by a hash of what makes it, so that nobody has to remember to raise a number.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { BINARIES } from "../../wasm/binaries.mjs";
import { ROOT } from "./project.mjs";

const DECLARES_DERIVED_DATA = /\bdefine(Derived|Deferred|Domain|Readers)\b/;

/** @type {Promise<Record<string, string>> | undefined} */
let definitions;

/** What a bundler's or test runner's `define` option needs for `core/store/versions.ts`. */
export function versionDefinitions() {
  definitions ??= versionsIn(ROOT).then((versions) => ({ REPOCITE_VERSIONS: JSON.stringify(versions) }));
  return definitions;
}

/** @type {import("esbuild").Plugin} */
export const defineVersions = {
  name: "define-versions",
  async setup({ initialOptions }) {
    initialOptions.define = { ...initialOptions.define, ...(await versionDefinitions()) };
  },
};

/** @param {string} root A checkout of this project. */
export async function versionsIn(root) {
  const read = (/** @type {string} */ path) => readFileSync(join(root, path), "utf8");
  const { packages } = JSON.parse(read("package-lock.json"));

  /**
   * Hashes the modules with all that they import. They are minified first, so comments and layout do not count.
   * @param {string[]} modules
   * @param {string[]} assets Files of libraries that are used without being imported.
   */
  const hashOf = async (modules, assets = []) => {
    const contents = modules.map((path, at) => `export * as m${at} from "./${path}";`).join("\n");
    const { outputFiles, metafile } = await build({
      absWorkingDir: root,
      stdin: { contents, resolveDir: root },
      bundle: true,
      packages: "external",
      format: "esm",
      platform: "node",
      minify: true,
      metafile: true,
      write: false,
    });
    const imported = Object.values(metafile.outputs).flatMap(({ imports }) =>
      imports.map(({ path }) => path),
    );
    const libraries = new Set([...imported, ...assets].map((path) => /^(@[^/]+\/)?[^/]+/.exec(path)?.[0]));
    const hash = createHash("sha256").update(outputFiles[0]?.text ?? "");
    for (const name of libraries) {
      const { version, dependencies = {} } = packages[`node_modules/${name}`] ?? {};
      hash.update(`\0${name}@${version}`);
      for (const dependency of Object.keys(dependencies)) libraries.add(dependency);
    }
    return hash.digest("hex").slice(0, 16);
  };

  const declaring = readdirSync(join(root, "core"), { recursive: true, encoding: "utf8" })
    .map((path) => `core/${path.replaceAll("\\", "/")}`)
    .filter((path) => path.endsWith(".ts") && DECLARES_DERIVED_DATA.test(read(path)))
    .sort();
  const indexing = ["core/store/indexer.ts", "core/store/worker.ts", "wasm/prepare.mjs"];
  const [index, derived, history, vectors] = await Promise.all([
    hashOf(indexing, Object.values(BINARIES)),
    hashOf([...indexing, ...declaring], Object.values(BINARIES)),
    hashOf(["core/history/update.ts"]),
    hashOf(["store", "chunks", "vector"].map((name) => `core/context/meaning/${name}.ts`)),
  ]);
  return { index, derived, history, vectors };
}
