import { roleOf } from "../../base/file-role.ts";
import { groupBy } from "../../base/groups.ts";
import { usedBy } from "../../extract/code.ts";
import { declaredHandler } from "../reading/handlers.ts";
import type { Connection, WiringReader } from "../wiring/types.ts";

const SETTINGS_FILE = /(?:^|\/)(?:\w{0,40}settings\w{0,40}|settings\/\w{1,40})\.py$/;
const MODULE = "django.conf";

/** `settings.PAGE_SIZE` is the variable of that name in the module that the deployment chooses. */
export const djangoSettings: WiringReader = {
  name: "django-settings",
  filters: [{ languages: ["python"], imports: [MODULE] }],
  read(files, flow) {
    const { snapshot, binder } = flow;
    const declared = groupBy(
      snapshot
        .filesMatching(SETTINGS_FILE)
        .flatMap((file) =>
          snapshot
            .declarations(file)
            .flatMap(({ name }, declaration) =>
              /^[A-Z][A-Z\d_]*$/.test(name) ? { name, file, declaration } : [],
            ),
        ),
      ({ name }) => name,
    );
    const connections = files.flatMap((file) => {
      const { facts } = flow.code(file);
      return facts.references.flatMap((reference): Connection[] => {
        const { name = "", holder } = flow.memberAt({ file, expr: usedBy(facts, reference) }) ?? {};
        const isSettings = () =>
          holder &&
          binder
            .evaluate(file, holder.expr)
            .some(
              (it) => it.kind === "external" && [it.module, ...it.path].join(".") === `${MODULE}.settings`,
            );
        const sites = declared.get(name)?.filter((it) => it.file.repo === file.repo) ?? [];
        if (sites.length === 0 || !isSettings()) return [];
        // Each module of the product may be the one in use. Those of tests only override them.
        const own = sites.filter((it) => roleOf(it.file.path) !== "test");
        const meant = own.length > 0 ? own : sites;
        const doubt =
          new Set(meant.map((it) => it.file)).size > 1 &&
          ({ basis: "possible", reason: "ambiguous" } as const);
        const { line, column, owner } = reference;
        return meant.map((site) => ({
          file: file.path,
          line,
          column,
          owner,
          to: declaredHandler(flow, site),
          relation: "references",
          basis: "proven",
          ...doubt,
        }));
      });
    });
    return { connections };
  },
};
