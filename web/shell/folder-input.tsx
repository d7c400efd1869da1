import { createRef } from "preact";
import { fromInput } from "../folders/picked.ts";
import { openPicked } from "../state/session.ts";

const input = createRef<HTMLInputElement>();

/** Opens the browser's dialog, which it allows only just after a click or key. */
export const askForFolder = () => input.current?.click();

export function FolderInput() {
  return (
    <input
      ref={input}
      type="file"
      hidden
      aria-label="Folder"
      {...{ webkitdirectory: true }}
      onChange={({ currentTarget }) => {
        const files = [...(currentTarget.files ?? [])];
        currentTarget.value = "";
        void openPicked(() => fromInput(files));
      }}
    />
  );
}
