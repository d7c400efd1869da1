import { groupBy } from "../../base/groups.ts";
import { listAt, type Table, tableAt, textAt } from "../../manifests/data.ts";
import type { Document } from "../../manifests/document.ts";
import { hostsIn, imageName } from "./addresses.ts";
import type { NamedPlace, Service } from "./types.ts";

const WORKLOAD = /^(?:Deployment|StatefulSet|DaemonSet|Job|CronJob|DeploymentConfig|Rollout)$/;

export interface Resource {
  file: string;
  document: Document;
}

/** The workloads of one repository. Their config maps and Service objects may lie in other files. */
export function kubernetesServices(resources: readonly Resource[]): Service[] {
  const nameOf = ({ document }: Resource) => document.nameIn(tableAt(document.fields, "metadata"));
  const byKindAndName = groupBy(
    resources,
    (it) => `${textAt(it.document.fields, "kind")} ${nameOf(it)?.name}`,
  );
  const workloads = resources.filter(({ document }) => WORKLOAD.test(textAt(document.fields, "kind") ?? ""));
  const byLabel = groupBy(
    workloads.flatMap((workload) =>
      Object.entries(tableAt(podOf(workload), "metadata", "labels")).map((label) => ({ label, workload })),
    ),
    ({ label }) => label.join("="),
  );

  /** An address names a Service object, which selects workloads by their labels. */
  const behind = (host: string): string[] => {
    const [service] = byKindAndName.get(`Service ${host}`) ?? [];
    const [first = [], ...others] = Object.entries(tableAt(service?.document.fields, "spec", "selector")).map(
      (label) => (byLabel.get(label.join("=")) ?? []).flatMap(({ workload }) => nameOf(workload)?.name ?? []),
    );
    const selected = first.filter((name) => others.every((names) => names.includes(name)));
    return selected.length > 0 ? [...new Set(selected)] : [host];
  };
  const settingsOf = (
    { file, document }: Resource,
    container: unknown,
  ): (NamedPlace & { value: unknown })[] => [
    ...listAt(container, "env").flatMap((entry) => {
      const named = document.nameIn(tableAt(entry));
      return named ? { ...named, file, value: textAt(entry, "value") } : [];
    }),
    ...listAt(container, "envFrom")
      .flatMap(
        (source) => byKindAndName.get(`ConfigMap ${textAt(source, "configMapRef", "name")}`)?.[0] ?? [],
      )
      .flatMap(({ file, document }) =>
        document.entries(tableAt(document.fields, "data")).map((it) => ({ ...it, file })),
      ),
  ];

  return workloads.flatMap((workload) => {
    const named = nameOf(workload);
    if (!named) return [];
    const containers = listAt(podOf(workload), "spec", "containers");
    const settings = containers.flatMap((container) => settingsOf(workload, container));
    return {
      ...named,
      file: workload.file,
      image: imageName(textAt(containers[0], "image")),
      sets: settings.map(({ name, file, line }) => ({ name, file, line })),
      depends: settings.flatMap(({ name, value, file, line }) =>
        hostsIn(name, value)
          .flatMap(behind)
          .map((host) => ({ name: host, file, line })),
      ),
    };
  });
}

function podOf({ document: { fields } }: Resource): Table {
  const job = tableAt(fields, "spec", "jobTemplate");
  return tableAt("spec" in job ? job : fields, "spec", "template");
}
