import type { Graph } from "../../core/api/index.ts";
import { formatCount } from "../../core/base/printable.ts";
import { Citation, Rows, Scope } from "./parts.tsx";

/** The lines that spell a node's name where nothing binds it, which its edges may have missed. */
export function Mentions({ graph: { mentions = [], mentionCount = 0 } }: { graph: Graph }) {
  if (mentionCount === 0) return null;
  return (
    <section class="mentions" aria-label="Unbound mentions">
      <h3>
        Unbound mentions <span class="count">{formatCount(mentionCount)}</span>
      </h3>
      <Scope.Provider value="mentions">
        <Rows items={mentions} first={8}>
          {({ path, line, in: context }) => (
            <>
              <Citation path={path} line={line} />
              <span class="faint last">{context}</span>
            </>
          )}
        </Rows>
      </Scope.Provider>
    </section>
  );
}
