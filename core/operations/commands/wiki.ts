import * as z from "zod/mini";
import type { Wiki } from "../../api/wiki.ts";
import { RepociteError } from "../../base/errors.ts";
import { counted, printableName } from "../../base/printable.ts";
import * as fields from "../fields.ts";
import { defineOperation } from "../operation.ts";
import { freshnessOf } from "../session/receipt.ts";

export const wiki = defineOperation({
  name: "wiki",
  summary: "Describe each repository and the whole workspace, in cited Markdown pages",
  example: "--out docs/wiki",
  localOnly: ["out"],
  input: z.strictObject({
    out: fields.optionalText(
      "The folder to write to. By default .repocite/wiki/ after init, else they are printed",
    ),
    write: fields.flag("Write the pages, where there is a folder for them", true),
    refresh: fields.refresh,
  }),

  async run({ out, write, refresh }, invocation): Promise<Wiki> {
    const { host } = invocation.session;
    const folder = write && !invocation.served ? await host.pageFolder?.(out) : undefined;
    if (out !== undefined && !folder) {
      const cause = write ? "this workspace is not a folder on disk" : "writing is turned off";
      throw new RepociteError("usage", `The pages cannot go to ${printableName(out)}: ${cause}.`);
    }
    const { overviewOf } = await import("../../wiki/overview.ts");
    const { pagesOf } = await import("../../wiki/pages.ts");
    const overview = await invocation.session.query(invocation, refresh, async (snapshot) => {
      const { discovery, repos } = snapshot.catalog;
      const states = await freshnessOf(
        repos,
        discovery === "filesystem" ? undefined : snapshot.services.ports.git,
      );
      return overviewOf(snapshot, host.name || "workspace", states);
    });
    if (!folder) return { pages: pagesOf(overview, { from: invocation.from }), overview };
    const pages = pagesOf(overview, { from: ".", pathTo: folder.pathTo });
    return { pages, overview, written: { folder: folder.path, removed: folder.replace(pages) } };
  },

  render({ pages, written }, view) {
    if (!written) return pages.map(({ markdown }) => markdown).join("\n---\n\n");
    const first = view.paint("citation", printableName(`${written.folder}/${pages[0]?.name}`));
    const removed =
      written.removed.length > 0 ? ` and removed ${counted(written.removed.length, "outdated one")}` : "";
    return `Wrote ${counted(pages.length, "page")}${removed}. Start at ${first}\n`;
  },
});
