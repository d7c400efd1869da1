import { cached } from "../../../../base/remember.ts";
import { TERMS } from "../../../../extract/terms.ts";
import type { Flow } from "../../../../link/flow/flow.ts";
import type { IndexedFile } from "../../../../store/snapshot.ts";
import { filesWithAny } from "../../../../store/term-lookups.ts";
import { snakeCase } from "../../../naming.ts";
import { constantName } from "../ruby/rack.ts";

/** An engine that calls `isolate_namespace`, and so has controllers and route names of its own. */
export interface IsolatedEngine {
  file: IndexedFile;
  /** What the paths of its files start with. One in an application's `lib` has no folder of its own. */
  folder: string | undefined;
  /** Of its controllers, such as `acme/blog`. */
  module: string;
  /** What other code reaches its routes through, as in `acme_blog.posts_path`. */
  name: string;
}

const known = new WeakMap<Flow, IsolatedEngine[]>();

export function isolatedEngines(flow: Flow): IsolatedEngine[] {
  return cached(known, flow, () =>
    filesWithAny(flow.snapshot, "structure", [TERMS.mention("isolate_namespace")]).flatMap((file) => {
      const { calls } = flow.code(file);
      const [constant] = calls.find(({ name }) => name === "isolate_namespace")?.positional ?? [];
      if (!constant) return [];
      const module = constantName(flow, constant).split("::").map(snakeCase).join("/");
      const root = file.path.slice(0, Math.max(0, `/${file.path}`.lastIndexOf("/lib/")));
      const folder = flow.snapshot.fileAt(`${root}config/application.rb`) ? undefined : root;
      const name = flow.literalAt(calls.find((it) => it.name === "engine_name")?.positional[0]);
      return { file, folder, module, name: name ?? module.replaceAll("/", "_") };
    }),
  );
}

/** The innermost one that a file belongs to. An application kept inside an engine for its tests is not part of it. */
export function engineAround(flow: Flow, { repo, path }: IndexedFile): IsolatedEngine | undefined {
  return isolatedEngines(flow)
    .filter(({ file, folder }) => file.repo === repo && folder !== undefined && path.startsWith(folder))
    .filter(() => !path.includes("/dummy/"))
    .sort((a, b) => (b.folder?.length ?? 0) - (a.folder?.length ?? 0))[0];
}
