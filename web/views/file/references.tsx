import type { Place, Refs } from "../../../core/api/index.ts";
import { formatCount, printableName } from "../../../core/base/printable.ts";
import { unsearchedNotes } from "../../../core/operations/render/unsearched.ts";
import { useAnswer } from "../../state/answers.ts";
import { linkTo } from "../../state/route.ts";
import { Icon } from "../../ui/icon.tsx";
import { nameOfKey } from "../../ui/node-names.ts";
import { Basis, Citation, Disclosure, Rows, Scope } from "../../ui/parts.tsx";
import { QuotedLine } from "../../ui/quote.tsx";
import { Answered } from "../../ui/states.tsx";
import { Panel } from "./panel.tsx";

const MOST = 5000;

/** Every place that spells a name, sorted for the declaration that it means at `clicked`. */
export function References({ name, clicked }: { name: string; clicked: Place }) {
  const isClicked = ({ path, line }: Place) => path === clicked.path && line === clicked.line;
  const byName = useAnswer("refs", { key: name, limit: MOST });
  const first = byName.isOld ? undefined : byName.answer;
  const isFirstMeant = first?.sites.some(isClicked);
  const meant = isFirstMeant
    ? undefined
    : first?.elsewhere.find((place) => place.key && isClicked(place))?.key;
  const byKey = useAnswer("refs", meant ? { key: meant, limit: MOST } : undefined);
  const asked = meant ? byKey : byName;
  const refs = asked.isOld ? undefined : asked.answer;
  const isDeclared = refs !== undefined && refs.matches.length > 0;
  return (
    <Panel
      label="References"
      heading={
        <>
          References to <code>{isDeclared ? nameOfKey(refs.key) : printableName(name)}</code>
        </>
      }
      count={refs && `${formatCount(refs.sites.length)}${refs.truncated ? "+" : ""}`}
      tools={
        isDeclared && (
          <a class="button quiet" href={linkTo("graph", { key: refs.key })}>
            <Icon name="graph" /> Graph
          </a>
        )
      }
    >
      <Answered asked={asked} wait="Finding references">
        {(answer) => <Places refs={answer} isBound={answer.sites.some(isClicked)} />}
      </Answered>
    </Panel>
  );
}

function Places({ refs, isBound }: { refs: Refs; isBound: boolean }) {
  const { name, matches, sites, mentions, elsewhere, omitted, unsearched } = refs;
  const row = ({ path, line }: Place, note: string) => (
    <>
      <Citation path={path} line={line} />
      <QuotedLine path={path} line={line} />
      <span class="faint">{note}</span>
    </>
  );
  return (
    <>
      {matches.length > 0 && !isBound && (
        <p class="none">
          This line's <code>{printableName(name)}</code> could not be bound to the declaration below. It may
          be a local, or something else.
        </p>
      )}
      <Rows items={sites} first={20} none="Nothing in the workspace declares it, other than as a local.">
        {(site) => (
          <>
            {row(site, site.role)}
            <Basis basis={site.basis} />
          </>
        )}
      </Rows>
      {mentions.length > 0 && (
        <section class="mentions" aria-label="Unbound mentions">
          <h3>
            Unbound mentions <span class="count">{formatCount(mentions.length)}</span>
          </h3>
          <Scope.Provider value="mentions">
            <Rows items={mentions} first={8}>
              {(mention) => row(mention, mention.in)}
            </Rows>
          </Scope.Provider>
        </section>
      )}
      {elsewhere.length > 0 && (
        <Disclosure
          name="elsewhere"
          class="connections"
          isOpen={sites.length === 0}
          summary={`${formatCount(elsewhere.length)} spelt alike, and bound to something else`}
        >
          <Rows items={elsewhere}>
            {(place) => row(place, place.key ? nameOfKey(place.key) : "local or external")}
          </Rows>
        </Disclosure>
      )}
      {omitted > 0 && <p class="none">{formatCount(omitted)} more places are not listed.</p>}
      {unsearchedNotes(unsearched).map((note) => (
        <p key={note} class="none">
          {note}
        </p>
      ))}
    </>
  );
}
