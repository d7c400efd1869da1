import { counted, printableName } from "../../core/base/printable.ts";
import { linkTo } from "../state/route.ts";
import { useWorkspace } from "../state/workspace.ts";
import { Icon } from "../ui/icon.tsx";
import { Empty } from "../ui/states.tsx";

const OTHER_VIEWS = [
  ["context", "What must I read?", "The passages for a task or a trace, within a token budget."],
  ["graph", "What is connected?", "Callers, imports and subtypes, with a citation on every edge."],
  ["impact", "What would it reach?", "The tests and endpoints behind a diff or a declaration."],
] as const;

export function SearchTips() {
  const { name, receipt } = useWorkspace();
  const files = receipt.value?.indexedFiles ?? 0;
  if (files === 0) {
    return (
      <Empty icon="folder" title={`${printableName(name)} has nothing to search`}>
        <p>
          It is empty, or all of its files are ignored or skipped.{" "}
          <a href={linkTo("overview")}>See what was skipped</a>
        </p>
      </Empty>
    );
  }
  return (
    <>
      <Empty icon="search" title={`Search ${counted(files, "file")} in ${printableName(name)}`}>
        <p>
          Type words, a name in any style such as <code>getUser</code> or <code>get_user</code>, or a{" "}
          <code>"quoted phrase"</code>.
        </p>
        <p class="keys">
          <kbd>/</kbd> search <kbd>↑</kbd>
          <kbd>↓</kbd> move <kbd>Enter</kbd> open
        </p>
      </Empty>
      <div class="signposts">
        {OTHER_VIEWS.map(([view, question, answer]) => (
          <a class="card" key={view} href={linkTo(view)}>
            <strong>
              <Icon name={view} /> {question}
            </strong>
            <span class="faint">{answer}</span>
          </a>
        ))}
      </div>
    </>
  );
}
