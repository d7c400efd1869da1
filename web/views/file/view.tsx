import { useState } from "preact/hooks";
import type { FileOutline, OutlineEntry } from "../../../core/api/index.ts";
import { counted, printable, printableName } from "../../../core/base/printable.ts";
import { useAnswer } from "../../state/answers.ts";
import { linkTo, linkWith, parameter, type Route } from "../../state/route.ts";
import { Icon } from "../../ui/icon.tsx";
import { CopyButton, Path } from "../../ui/parts.tsx";
import { Busy, Empty } from "../../ui/states.tsx";
import { Callers } from "./callers.tsx";
import { Outline } from "./outline.tsx";
import { Source } from "./source.tsx";

export function FileView({ route }: { route: Route }) {
  const path = parameter(route, "path") ?? "";
  const { answer, failure, pending } = useAnswer("outline", { path, source: true });
  if (failure) {
    return (
      <main class="page">
        <Empty icon="file" title="This file cannot be shown">
          <p role="alert">{printable(failure.message)}</p>
        </Empty>
      </main>
    );
  }
  if (answer && (!pending || answer.path === path))
    return <File key={answer.path} file={answer} route={route} />;
  return (
    <main class="workbench">
      <div class="pane">
        <Busy>Opening {printableName(path)}</Busy>
      </div>
    </main>
  );
}

function File({ file, route }: { file: FileOutline; route: Route }) {
  const [isOutlineOpen, setOutlineOpen] = useState(false);
  const { path, lines = [], declarations, language } = file;
  const line = Number(parameter(route, "line")) || 0;
  const end = Number(parameter(route, "end")) || line;
  const around = declarations.filter((item) => item.start <= line && line <= item.end);
  const subject = around.findLast((item) => item.key && !isLocal(item));
  const callersOf = parameter(route, "callers");

  return (
    <main class={`workbench file ${isOutlineOpen ? "with-outline" : ""}`}>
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
              <a class="button" href={linkWith({ callers: subject.key })}>
                <Icon name="callers" />
                <span>
                  Callers{" "}
                  <span class="wide-only">
                    of <code>{printableName(subject.name)}</code>
                  </span>
                </span>
              </a>
            )}
            <a class="button" href={linkTo("graph", { key: subject?.key ?? `file:${path}` })}>
              <Icon name="graph" /> Graph
            </a>
            <CopyButton text={line ? `${path}:${line}` : path} label="Cite" />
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
        <Source file={file} line={line} end={end} query={parameter(route, "q")} />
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
