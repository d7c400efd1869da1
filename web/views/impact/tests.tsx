import type { ImpactTest } from "../../../core/api/index.ts";
import { counted, formatCount, printableName } from "../../../core/base/printable.ts";
import { linkTo } from "../../state/route.ts";
import { Basis, Citation, Disclosure, Rows } from "../../ui/parts.tsx";

const NAMED = 3;

/** A test file with its nearest cases, and the rest on demand. */
export function TestFile({ test: { path, basis, cases, caseCount } }: { test: ImpactTest }) {
  const rest = cases.slice(NAMED);
  const linkFor = ({ name, line }: ImpactTest["cases"][number]) => (
    <a key={line} href={linkTo("file", { path, line })}>
      {printableName(name)}
    </a>
  );
  return (
    <>
      <span class="grows">
        <Citation path={path} line={cases[0]?.line} />
      </span>
      {caseCount > 0 && <span class="faint">{counted(caseCount, "case")}</span>}
      <Basis basis={basis} />
      {cases.length > 0 && (
        <div class="below cases">
          {cases.slice(0, NAMED).map(linkFor)}
          {rest.length > 0 && (
            <Disclosure name={path} summary={`${formatCount(caseCount - NAMED)} more`}>
              <Rows items={rest} first={30}>
                {linkFor}
              </Rows>
              {caseCount > cases.length && (
                <p class="none">{formatCount(caseCount - cases.length)} more are not listed.</p>
              )}
            </Disclosure>
          )}
        </div>
      )}
    </>
  );
}
