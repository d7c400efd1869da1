import { useLayoutEffect, useState } from "preact/hooks";
import type { FileOutline, OutlineEntry } from "../../../core/api/index.ts";
import { counted, printableName } from "../../../core/base/printable.ts";
import { useAnswer } from "../../state/answers.ts";
import { type Anchor, anchorIn, relocate } from "../../state/cited-line.ts";
import { go, linkTo, linkWith, parameter, type Route } from "../../state/route.ts";
import { Icon } from "../../ui/icon.tsx";
import { CopyButton, Path } from "../../ui/parts.tsx";
import { Busy, Empty, Failed, Notice } from "../../ui/states.tsx";
import { Callers } from "./callers.tsx";
import { Outline } from "./outline.tsx";
import { NO_PANEL } from "./panel.tsx";
import { References } from "./references.tsx";
import { Source } from "./source.tsx";

export function FileView({ route }: { route: Route }) {
  const path = parameter(route, "path") ?? "";
  const { answer, failure, pending } = useAnswer("outline", { path, source: true });
  if (failure) {
    return (
      <main class="page">
        <h1 class="unseen">{printableName(path)}</h1>
        <Empty icon="file" title="This file cannot be shown">
          <Failed failure={failure} />
        </Empty>
      </main>
    );
  }
  if (answer && (!pending || answer.path === path))
    return <File key={answer.path} file={answer} route={route} isCurrent={!pending} />;
  return (
    <main class="workbench">
      <div class="pane">
        <Busy>Opening {printableName(path)}</Busy>
      </div>
    </main>
  );
}

/** The cited lines in the text as it is now, or 0 if they are gone. The URL follows them. */
function useCitedLines(file: FileOutline, route: Route, isCurrent: boolean) {
  const written = Number(parameter(route, "line")) || 0;
  const span = (Number(parameter(route, "end")) || written) - written;
  const anchor = route.visit.get("anchor") as Anchor | undefined;
  const line = anchor ? (relocate(anchor, file) ?? 0) : written;
  useLayoutEffect(() => {
    if (!isCurrent || line === 0) return;
    route.visit.set("anchor", anchorIn(file, line));
    if (line !== written) go(linkWith({ line, end: span > 0 ? line + span : undefined }), "replace");
  }, [file, route, isCurrent]);
  return { line, end: line && line + span, lost: line === 0 ? written : 0 };
}

function File({ file, route, isCurrent }: { file: FileOutline; route: Route; isCurrent: boolean }) {
  const [isOutlineOpen, setOutlineOpen] = useState(false);
  const { path, lines = [], declarations, language } = file;
  const { line, end, lost } = useCitedLines(file, route, isCurrent);
  const around = declarations.filter((item) => item.start <= line && line <= item.end);
  const subject = around.findLast((item) => item.key && !isLocal(item));
  const [callersOf, refsOf] = [parameter(route, "callers"), parameter(route, "refs")];

  return (
    <main class={`workbench file ${isOutlineOpen ? "with-outline" : ""}`} aria-busy={!isCurrent}>
      <div class="pane">
        <div class="pane-bar">
          <h1>
            <Path path={path} />
          </h1>
          <span class="faint facts">
            {language} · {counted(lines.length, "line")}
          </span>
          <div class="tools">
            {subject && (
              <a class="button" href={linkWith({ ...NO_PANEL, callers: subject.key })}>
                <Icon name="callers" />
                <span>
                  Callers{" "}
                  <span class="wide-only">
                    of <code>{printableName(subject.name)}</code>
                  </span>
                </span>
              </a>
            )}
            {subject && (
              <a
                class="button"
                href={linkTo("file", { path, line: subject.line, refs: subject.name })}
                title="Or click any name in the source"
              >
                <Icon name="search" /> References
              </a>
            )}
            <a class="button" href={linkTo("graph", { key: subject?.key ?? `file:${path}` })}>
              <Icon name="graph" /> Graph
            </a>
            <CopyButton text={line ? `${path}:${line}` : path} label="Cite" disabled={!isCurrent} />
            <button
              type="button"
              class="button narrow-only"
              aria-expanded={isOutlineOpen}
              onClick={() => setOutlineOpen(!isOutlineOpen)}
            >
              <Icon name="outline" /> Outline
            </button>
          </div>
        </div>
        {lost > 0 && (
          <Notice>
            This file has changed since line {lost} was cited, and that line could not be found again.
          </Notice>
        )}
        <Source
          file={file}
          line={line}
          end={end}
          query={parameter(route, "q")}
          name={refsOf}
          hasPanel={Boolean(callersOf ?? refsOf)}
        />
        {refsOf && <References key={refsOf} name={refsOf} clicked={{ path, line }} />}
        {callersOf && <Callers key={callersOf} nodeKey={callersOf} />}
      </div>
      <Outline file={file} current={around.at(-1)} onChoose={() => setOutlineOpen(false)} />
    </main>
  );
}

/** On such a line, it is the function around it whose callers are wanted. */
function isLocal({ kind, depth }: OutlineEntry): boolean {
  return depth > 0 && (kind === "variable" || kind === "constant");
}
