import { folderOf } from "../../base/folders.ts";
import { groupBy } from "../../base/groups.ts";
import { relativeTo } from "../../base/paths.ts";
import { pubspecReader } from "../../manifests/pub.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import { argument } from "./arguments.ts";
import type { Runner, Suite } from "./runner.ts";

export const dart: Runner = {
  name: "dart",
  runsAnyFile: true,
  languages: ["dart"],
  suites: (context) =>
    context.named("pubspec.yaml").map((pubspec): Suite => {
      const folder = folderOf(pubspec.path);
      const topOf = ({ path }: IndexedFile) => relativeTo(folder, path).split("/", 1)[0] ?? "";
      return {
        folder,
        takes: (file) => file.path.endsWith("_test.dart") && /^(?:integration_)?test$/.test(topOf(file)),
        loads: [context.fileAt(folder, "test/flutter_test_config.dart")?.path ?? []].flat(),
        async commands(all) {
          const { usesFlutter } = (await context.manifest(pubspec, await pubspecReader())) ?? {};
          // Flutter refuses to run integration tests along with others.
          return Array.from(groupBy(all, topOf).values(), (tests) => ({
            tests,
            folder,
            words: [
              usesFlutter ? "flutter" : "dart",
              "test",
              ...tests.map(({ path }) => argument(folder, path)),
            ],
          }));
        },
      };
    }),
};
