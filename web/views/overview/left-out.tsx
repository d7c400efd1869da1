import type { Receipt } from "../../../core/api/index.ts";
import { formatCount } from "../../../core/base/printable.ts";
import { Card, Citation, Disclosure, Path, Rows } from "../../ui/parts.tsx";
import { explainReason } from "../../ui/reasons.ts";

interface LeftOutProps {
  title: string;
  files: Receipt["skipped"];
  none: string;
  /** Whether the files are in the index, and so can be opened. */
  opens?: boolean;
}

/** Files by the reason that they were skipped, or only partly understood. */
export function LeftOut({ title, files, none, opens }: LeftOutProps) {
  const reasons = [...new Set(files.map(({ reason }) => reason))];
  const groups = reasons
    .map((reason) => ({
      reason,
      paths: files.filter((file) => file.reason === reason).map(({ path }) => path),
    }))
    .sort((a, b) => b.paths.length - a.paths.length);
  return (
    <Card title={title} count={files.length}>
      <Rows items={groups} none={none}>
        {({ reason, paths }) => (
          <Disclosure
            name={reason}
            class="reason"
            summary={
              <>
                <strong>{reason}</strong>
                <span class="faint grows">{explainReason(reason)}</span>
                <span class="count">{formatCount(paths.length)}</span>
              </>
            }
          >
            <Rows items={paths}>{(path) => (opens ? <Citation path={path} /> : <Path path={path} />)}</Rows>
          </Disclosure>
        )}
      </Rows>
    </Card>
  );
}
