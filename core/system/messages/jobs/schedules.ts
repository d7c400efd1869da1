import { JAVASCRIPT, languagesOfFamily } from "../../../base/languages.ts";
import { words } from "../../http/names.ts";
import type { WiringReader } from "../../wiring/types.ts";
import { annotationsOf, sitesIn } from "../code.ts";
import { Topics } from "../topics.ts";

const MARKS = [
  { languages: languagesOfFamily("jvm"), signs: words("Scheduled Schedules Schedule") },
  {
    languages: JAVASCRIPT,
    signs: words("Cron Interval Timeout"),
    needs: { languages: JAVASCRIPT, imports: ["@nestjs/schedule"] },
  },
  { languages: ["python"] as const, signs: words("scheduled_job repeat_every") },
  { languages: ["php"] as const, signs: words("AsCronTask AsPeriodicTask") },
];

/** Methods that an annotation puts on a schedule. */
export const schedules: WiringReader = {
  name: "schedules",
  filters: MARKS,
  read(files, flow) {
    const topics = new Topics(flow, "schedule");
    for (const file of files) {
      const signs = MARKS.find(({ languages }) => languages.some((it) => it === file.language))?.signs;
      for (const site of sitesIn(flow, file))
        for (const mark of annotationsOf(flow, site))
          if (signs?.includes(mark.name)) topics.schedule(site, mark);
    }
    return topics;
  },
};
