import { withPaths } from "./arguments.ts";
import { pathsFrom } from "./packages.ts";
import { globs } from "./patterns.ts";
import type { Runner } from "./runner.ts";

/** In an umbrella, each application has a `mix.exs` of its own and runs its own tests. */
export const mix: Runner = {
  name: "mix",
  languages: ["elixir"],
  suites: (context) =>
    context.foldersWith("mix.exs").map((folder) => {
      const hasName = globs(folder, ["{test,lib}/**/*_test.exs"]);
      return {
        folder,
        takes: ({ path }) => hasName(path),
        loads: pathsFrom(folder, [
          "test/test_helper.exs",
          "config/config.exs",
          "config/test.exs",
          "config/runtime.exs",
        ]),
        commands: withPaths(folder, ["mix", "test"]),
      };
    }),
};
