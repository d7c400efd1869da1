import { isFixture } from "../../base/file-role.ts";
import { withPaths } from "./arguments.ts";
import type { Runner, Suite } from "./runner.ts";

const takes: Suite["takes"] = ({ path }) => path.endsWith(".bats") && !isFixture(path);

export const bats: Runner = {
  name: "bats",
  languages: ["shell"],
  suites: (context) =>
    [...context.repos]
      .filter((repo) => context.linked.snapshot.files.some((file) => file.repo === repo && takes(file)))
      .map((folder) => ({
        folder,
        takes,
        loadsAlso: (path) => /(?:^|\/)setup_suite\.bash$/.test(path) && !isFixture(path),
        commands: withPaths(folder, ["bats"]),
      })),
};
