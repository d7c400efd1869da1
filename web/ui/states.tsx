import type { ComponentChildren } from "preact";
import type { Answer } from "../../core/api/index.ts";
import { printable } from "../../core/base/printable.ts";
import type { Failure } from "../client/client.ts";
import type { Asked } from "../state/answers.ts";
import { useCell } from "../state/cell.ts";
import { useWorkspace } from "../state/workspace.ts";
import { Icon, type IconName } from "./icon.tsx";

export function Notice({
  tone = "info",
  children,
}: {
  tone?: "info" | "warning" | "error";
  children: ComponentChildren;
}) {
  return (
    <div class={`notice ${tone}`} role={tone === "info" ? "status" : "alert"}>
      <Icon name="info" />
      <div>{children}</div>
    </div>
  );
}

export function Empty({
  icon,
  title,
  children,
}: {
  icon: IconName;
  title: string;
  children?: ComponentChildren;
}) {
  return (
    <div class="empty">
      <span class="empty-icon">
        <Icon name={icon} />
      </span>
      <h2>{title}</h2>
      {children}
    </div>
  );
}

export function Busy({ children }: { children: ComponentChildren }) {
  return (
    <p class="busy" role="status">
      <span class="spinner" /> {children}
    </p>
  );
}

/** What is wrong with the whole workspace has a banner, and is not said twice. */
export function Failed({ failure }: { failure: Failure }) {
  const workspace = useWorkspace();
  const isOutdated = useCell(workspace.isOutdated) && failure.code === "source-changed";
  if (useCell(workspace.problem)?.code === failure.code || isOutdated)
    return <p class="none">This will be shown when the workspace can be read again.</p>;
  return <Notice tone="error">{printable(failure.message)}</Notice>;
}

/** Shows a question's failure, the wait for its first answer, or the answer. */
export function Answered<T extends Answer>({
  asked,
  wait,
  children,
}: {
  asked: Asked<T>;
  wait: string;
  children(answer: T): ComponentChildren;
}) {
  const workspace = useWorkspace();
  if (asked.failure) return <Failed failure={asked.failure} />;
  if (asked.answer === undefined) return asked.pending ? <Busy>{wait}</Busy> : null;
  return (
    <div class={asked.isOld ? "answer old" : "answer"} aria-busy={asked.pending}>
      {workspace.ownWarnings(asked.answer).map((warning) => (
        <Notice key={warning} tone="warning">
          {printable(warning)}
        </Notice>
      ))}
      {children(asked.answer)}
    </div>
  );
}
