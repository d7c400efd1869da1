import { inFolder } from "../../../base/folders.ts";
import type { IndexedFile } from "../../../store/snapshot.ts";
import type { ResolutionContext } from "../../context.ts";

const TYPESCRIPT = [".ts", ".tsx"];
const JAVASCRIPT = [".js", ".jsx"];
const OTHERS = [".mts", ".cts", ".mjs", ".cjs", ".d.ts", ".vue", ".svelte", ".json"];
const TYPESCRIPT_FIRST = [...TYPESCRIPT, ...JAVASCRIPT, ...OTHERS];
const JAVASCRIPT_FIRST = [...JAVASCRIPT, ...TYPESCRIPT, ...OTHERS];
const extensionsFor = (fromJavaScript: boolean) => (fromJavaScript ? JAVASCRIPT_FIRST : TYPESCRIPT_FIRST);

/** What a specifier's extension may stand for. Code comes before a file that only declares it. */
const COMPILED_FROM: Record<string, string[]> = {
  ".js": [".ts", ".tsx", ".js", ".jsx", ".d.ts"],
  ".jsx": [".tsx", ".ts", ".jsx", ".d.ts"],
  ".mjs": [".mts", ".mjs", ".d.mts"],
  ".cjs": [".cts", ".cjs", ".d.cts"],
};

export const DECLARATION_FILE = /\.d\.[cm]?ts$/;

/** The file that a path names, with its extension left out or spelt as it is after compiling. */
export function findFile(
  context: ResolutionContext,
  path: string,
  fromJavaScript = false,
): IndexedFile | undefined {
  const exact = context.fileAt(path);
  if (exact && fromJavaScript) return exact;
  const extension = /\.\w{2,3}$/.exec(path)?.[0] ?? "";
  return (
    withExtension(context, path.slice(0, path.length - extension.length), COMPILED_FROM[extension] ?? []) ??
    (extension === "" ? undefined : exact) ??
    withExtension(context, path, extensionsFor(fromJavaScript)) ??
    exact
  );
}

export function findIndex(
  context: ResolutionContext,
  folder: string,
  fromJavaScript = false,
): IndexedFile | undefined {
  return withExtension(context, inFolder(folder, "index"), extensionsFor(fromJavaScript));
}

/** The hand-written declarations beside a JavaScript file. */
export function findDeclarations(context: ResolutionContext, { path }: IndexedFile): IndexedFile | undefined {
  return /\.[cm]?js$/.test(path) ? context.fileAt(path.replace(/\.([cm]?)js$/, ".d.$1ts")) : undefined;
}

function withExtension(
  context: ResolutionContext,
  stem: string,
  extensions: string[],
): IndexedFile | undefined {
  for (const extension of extensions) {
    const file = context.fileAt(stem + extension);
    if (file) return file;
  }
  return undefined;
}
