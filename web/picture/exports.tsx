import { Icon } from "../ui/icon.tsx";
import { CopyButton } from "../ui/parts.tsx";
import { asMermaid, type Drawing } from "./drawing.ts";
import { arrange, type Layout } from "./layout.ts";
import { asSvg } from "./svg.ts";

export function Exports({ drawing, layout }: { drawing: Drawing; layout?: Layout }) {
  function save() {
    const svg = asSvg(drawing.name, layout ?? arrange(drawing, "TB"));
    const href = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
    const download = `${
      drawing.name
        .replace(/[^\p{L}\p{N}]+/gu, "-")
        .replace(/^-|-$/g, "")
        .slice(0, 80) || "picture"
    }.svg`;
    Object.assign(document.createElement("a"), { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
  return (
    <div class="tools exports">
      <button type="button" class="button" onClick={save}>
        <Icon name="save" /> Save SVG
      </button>
      <CopyButton text={asMermaid(drawing)} label="Copy Mermaid" />
    </div>
  );
}
