import type { Impact, ImpactEndpoint, ImpactPath, ImpactStep } from "../../../core/api/index.ts";
import { counted, formatCount, printable, printableName } from "../../../core/base/printable.ts";
import { channelGroups, withoutKind } from "../../../core/operations/render/impact-words.ts";
import { Picture } from "../../picture/picture.tsx";
import { go, linkTo } from "../../state/route.ts";
import { nameOfKey } from "../../ui/node-names.ts";
import { Basis, Card, Citation, Disclosure, Path, Rows } from "../../ui/parts.tsx";
import { Empty } from "../../ui/states.tsx";
import { drawReach } from "./drawing.ts";
import { TestFile } from "./tests.tsx";

export function Report({ impact }: { impact: Impact }) {
  const { changes, tests, untracedTests, endpoints, paths, boundaries, omitted } = impact;
  if (changes.length === 0 && boundaries.length === 0) {
    return (
      <Empty icon="impact" title="Nothing changed">
        <p>No indexed file differs, so there is nothing to trace.</p>
      </Empty>
    );
  }
  return (
    <>
      <p class="summary" role="status">
        {counted(changes.length, "change")} may reach{" "}
        {counted(tests.length + untracedTests.length, "test file")} and{" "}
        {counted(endpoints.length, "endpoint")}. This is read from the source: nothing was run.
      </p>
      <Reach impact={impact} />
      <Card title="Changes" count={changes.length}>
        <Rows items={changes} first={6} none="No declaration of the index changed.">
          {(change) => (
            <>
              <code>{printableName(change.symbol ?? change.kind)}</code>
              <Place {...change} />
              <span class="tag last">{change.status}</span>
            </>
          )}
        </Rows>
      </Card>
      <Card title="Tests" count={tests.length}>
        <Rows items={tests} first={8} none="No test can be shown to reach the change.">
          {(test) => <TestFile test={test} />}
        </Rows>
      </Card>
      {untracedTests.length > 0 && (
        <Card title="Untraced tests" count={untracedTests.length}>
          <Rows items={untracedTests} first={4} none="">
            {({ path, boundary }) => (
              <>
                <Citation path={path} />
                <span class="faint grows">past {printableName(boundaries[boundary]?.path ?? "")}</span>
                <span class="tag last">{boundaries[boundary]?.reason}</span>
              </>
            )}
          </Rows>
        </Card>
      )}
      <Entries title="Endpoints" items={endpoints} none="No endpoint can be shown to reach the change." />
      {channelGroups(impact.channels).map(({ title, items }) => (
        <Entries key={title} title={title} items={items} />
      ))}
      <Card title="Paths" count={paths.length + omitted.paths}>
        <Rows items={paths} first={5} none="There is no path to a test or an endpoint.">
          {(path) => <Trail path={path} isOpen={path === paths[0]} />}
        </Rows>
        <Omitted count={omitted.paths} />
      </Card>
      <Card title="Boundaries" count={boundaries.length + omitted.boundaries}>
        <Rows items={boundaries} first={6} none="Nothing on the way hides further reach.">
          {({ path, line, reason, detail }) => (
            <>
              <Citation path={path} line={line} />
              <span class="tag last">{reason}</span>
              <span class="faint below">{printable(detail)}</span>
            </>
          )}
        </Rows>
        <Omitted count={omitted.boundaries} />
      </Card>
    </>
  );
}

function Reach({ impact }: { impact: Impact }) {
  const { links, ends, ...drawing } = drawReach(impact);
  const all = impact.paths.length + impact.omitted.paths;
  if (ends === 0) return null;
  return (
    <Card title="Reach">
      <Picture drawing={drawing} isInPage onOpen={(id) => go(links.get(id) ?? location.hash)} />
      {ends < all && (
        <p class="none">
          {ends} of {formatCount(all)} paths are drawn.
        </p>
      )}
    </Card>
  );
}

function Entries({ title, items, none = "" }: { title: string; items: ImpactEndpoint[]; none?: string }) {
  return (
    <Card title={title} count={items.length}>
      <Rows items={items} first={8} none={none}>
        {({ key, path, line, basis }) => (
          <>
            <a href={linkTo("graph", { key })}>
              <code>{nameOfKey(key)}</code>
            </a>
            <span class="grows">
              <Citation path={path} line={line} />
            </span>
            <Basis basis={basis} />
          </>
        )}
      </Rows>
    </Card>
  );
}

function Trail({ path: { to, basis, evidence }, isOpen }: { path: ImpactPath; isOpen: boolean }) {
  return (
    <Disclosure
      name={to}
      class="trail"
      isOpen={isOpen}
      summary={
        <>
          <span class="grows">
            {withoutKind(to) !== to ? <code>{nameOfKey(to)}</code> : <Path path={to} />}
          </span>
          <span class="faint">{counted(evidence.length, "step")}</span>
          <Basis basis={basis} />
        </>
      }
    >
      <ol>
        {evidence.map((step, index) => (
          <li key={index} class={step.doubt ? "possible" : ""}>
            <span class="faint relation">{step.relation}</span>
            {step.symbol && <code>{printableName(step.symbol)}</code>}
            <Place {...step} />
            {step.doubt && <span class="tag possible">{printableName(step.doubt)}</span>}
          </li>
        ))}
      </ol>
    </Disclosure>
  );
}

/** A line of the old text or of the patch is not where the file has it, so only the file is linked. */
function Place({ path, line, lineIn }: Pick<ImpactStep, "path" | "line" | "lineIn">) {
  return <Citation path={path} line={lineIn ? undefined : line} />;
}

function Omitted({ count }: { count: number }) {
  return count > 0 ? <p class="none">{formatCount(count)} more are not listed.</p> : null;
}
