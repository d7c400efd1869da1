import { isProduct } from "../../base/file-role.ts";
import { folderOf } from "../../base/folders.ts";
import { groupBy, isFirst } from "../../base/groups.ts";
import { isVariableName } from "../../extract/mentions/environment.ts";
import { yamlDocumentsReader } from "../../manifests/yaml.ts";
import type { IndexedFile, Snapshot } from "../../store/snapshot.ts";
import { defineReaders } from "../reading/readers.ts";
import { composeServices } from "./compose.ts";
import { kubernetesServices, type Resource } from "./kubernetes.ts";
import type { Service } from "./types.ts";

const COMPOSE = /(?:^|\/)(?:[\w.-]{0,60}[.-])?compose(?:[./-][\w.-]{1,60})?\.ya?ml$/;
const PROCFILE = /(?:^|\/)Procfile(?:\.\w{1,20})?$/;
const SERVICE_NAME = /^\w[\w.-]*$/;

export const SERVICE_READERS = defineReaders<Service[]>([
  {
    name: "services",
    filters: [
      { languages: ["yaml"], path: COMPOSE },
      { languages: ["yaml"], spells: ["apiversion"], needs: { languages: ["yaml"], spells: ["containers"] } },
      { languages: ["text", "unknown"], path: PROCFILE },
    ],
    async read(files, { snapshot }) {
      const services: Service[][] = [];
      const products = files.filter(({ path }) => isProduct(path));
      for (const own of groupBy(products, ({ repo }) => repo).values())
        services.push(await servicesIn(snapshot, own));
      return services.flat();
    },
  },
]);

/** Those of Compose, Kubernetes and Procfiles. */
export async function servicesOf(snapshot: Snapshot): Promise<Service[]> {
  return (await SERVICE_READERS.findings(snapshot)).flat();
}

async function servicesIn(snapshot: Snapshot, files: readonly IndexedFile[]): Promise<Service[]> {
  const parse = await yamlDocumentsReader();
  const found: Service[][] = [];
  const resources: Resource[][] = [];
  for (const file of files) {
    const [text, { path }] = [(await snapshot.read(file)) ?? "", file];
    if (PROCFILE.test(path)) found.push(processesIn(text, path));
    else if (COMPOSE.test(path))
      found.push(parse(text).flatMap((document) => composeServices(document, path)));
    else if (
      /^kind: *["']?(?:Deployment|StatefulSet|DaemonSet|(?:Cron)?Job|Rollout|Service|ConfigMap)/m.test(text)
    )
      resources.push(parse(withoutHelm(text)).map((document) => ({ file: path, document })));
  }
  const services = [...found.flat(), ...kubernetesServices(resources.flat())].filter(({ name }) =>
    SERVICE_NAME.test(name),
  );
  const names = new Set(services.map(({ name }) => name));
  return services.map((service) => {
    const seen = new Set([service.name]);
    return {
      ...service,
      sets: service.sets.filter(({ name }) => isVariableName(name)),
      depends: service.depends.filter(({ name }) => names.has(name) && isFirst(seen, name)),
    };
  });
}

function processesIn(text: string, file: string): Service[] {
  return text.split("\n").flatMap((written, at) => {
    const name = /^([\w-]+):/.exec(written)?.[1];
    return name ? { name, file, line: at + 1, folder: folderOf(file), sets: [], depends: [] } : [];
  });
}

/** Leaves a chart's template as YAML. What it fills in becomes a value that is no name. */
function withoutHelm(text: string): string {
  return text.replace(/^ *\{\{.*$/gm, "").replace(/\{\{[^{}\n]*\}\}/g, "$$");
}
