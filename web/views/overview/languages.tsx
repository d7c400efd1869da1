import type { Receipt } from "../../../core/api/index.ts";
import { formatCount } from "../../../core/base/printable.ts";
import { linkTo } from "../../state/route.ts";
import { Card } from "../../ui/parts.tsx";

const COLOURS = ["accent", "function", "keyword", "number", "string", "property", "amber"];

export function Languages({ languages, total }: { languages: Receipt["languages"]; total: number }) {
  const known = languages.filter(({ language }) => language !== "unknown");
  const shares = known.slice(0, COLOURS.length).map((share, index) => ({ ...share, colour: COLOURS[index] }));
  const rest = total - shares.reduce((sum, { files }) => sum + files, 0);
  if (rest > 0) shares.push({ language: "", files: rest, colour: "border-strong" });
  if (total === 0) return null;
  return (
    <Card title="Languages" count={known.length}>
      <div class="languages">
        <div class="shares">
          {shares.map(({ language, files, colour }) => (
            <span key={language} style={{ flexGrow: String(files), "--colour": `var(--${colour})` }} />
          ))}
        </div>
        <ul>
          {shares.map(({ language, files, colour }) => (
            <li key={language} style={{ "--colour": `var(--${colour})` }}>
              {language ? <a href={linkTo("search", { lang: language })}>{language}</a> : "others"}{" "}
              <span class="faint">{formatCount(files)}</span>
            </li>
          ))}
        </ul>
      </div>
    </Card>
  );
}
