const NAME = /[\p{L}_$][\p{L}\p{M}\p{N}_$]*/gu;

/** The name that a plain click in the source fell on. A drag or a double click selects text instead. */
export function clickedName({ target }: MouseEvent): { name: string; line: number } | undefined {
  const caret = getSelection();
  const text = target instanceof Element && !target.closest(".t-keyword") && target.closest(".line > span");
  if (!text || !caret?.isCollapsed || !caret.focusNode || !text.contains(caret.focusNode)) return undefined;
  const before = document.createRange();
  before.setStart(text, 0);
  before.setEnd(caret.focusNode, caret.focusOffset);
  const at = before.toString().length;
  const [name] =
    [...text.textContent.matchAll(NAME)].find((it) => it.index <= at && at <= it.index + it[0].length) ?? [];
  const line = Number(text.previousElementSibling?.getAttribute("data-line"));
  return name ? { name, line } : undefined;
}

export function rangesOfName(text: string, name: string): [from: number, to: number][] {
  return [...text.matchAll(NAME)].flatMap((it) =>
    it[0] === name ? [[it.index, it.index + name.length]] : [],
  );
}
