import { formatCount } from "../../../core/base/printable.ts";
import { useAnswer } from "../../state/answers.ts";
import { useCell } from "../../state/cell.ts";
import { parameter, type Route } from "../../state/route.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { formatBytes } from "../../ui/parts.tsx";
import { Answered } from "../../ui/states.tsx";
import { Languages } from "./languages.tsx";
import { LeftOut } from "./left-out.tsx";
import { SystemMap } from "./map.tsx";
import { System } from "./system.tsx";

export function OverviewView({ route }: { route: Route }) {
  return (
    <main class="page overview">
      <SystemMap route={route} />
      {!parameter(route, "in") && <Whole />}
    </main>
  );
}

function Whole() {
  const workspace = useWorkspace();
  const receipt = useCell(workspace.receipt);
  const asked = useAnswer("wiki", { write: false });
  if (!receipt) return null;
  const { indexedFiles, parsedFiles, bytesOnDisk, languages, skipped, partial } = receipt;
  const figures = [
    ["Files indexed", formatCount(indexedFiles)],
    ["Parsed", formatCount(parsedFiles)],
    ["Skipped", formatCount(skipped.length)],
    ["Stored index", bytesOnDisk > 0 ? formatBytes(bytesOnDisk) : "None"],
  ];
  return (
    <>
      <dl class="figures">
        {figures.map(([label, value]) => (
          <div class="card" key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <Languages languages={languages} total={indexedFiles} />
      <Answered asked={asked} wait="Mapping repositories, endpoints and tables">
        {({ overview }) => <System overview={overview} />}
      </Answered>
      <LeftOut
        title="Skipped"
        files={skipped}
        none="Nothing was skipped, other than what the ignore files name."
      />
      <LeftOut title="Partly understood" files={partial} none="Every source file was parsed in full." opens />
    </>
  );
}
