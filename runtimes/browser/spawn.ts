import { cached } from "../../core/base/remember.ts";

const loaders = new Map<string, string>();

/**
 * A worker that starts from its own URL obeys only the headers that came with it, and a static host sends
 * none. One that starts from a blob inherits the page's Content-Security-Policy.
 */
export function spawn(program: URL): Worker {
  const source = `import ${JSON.stringify(program.href)};`;
  const loader = cached(loaders, program.href, () =>
    URL.createObjectURL(new Blob([source], { type: "text/javascript" })),
  );
  return new Worker(loader, { type: "module" });
}
