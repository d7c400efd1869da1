/** The hosts that a setting's value may name: in a URL, before a port, or alone if the setting is named like a host. */
export function hostsIn(variable: string, value: unknown): string[] {
  if (typeof value !== "string" || value.length > 1000) return [];
  if (/^[\w.-]+$/.test(value)) return /HOST|SERVER|ADDR/i.test(variable) ? value.split(".", 1) : [];
  const hosts = value.matchAll(
    /(?:\/\/|@)([\w-]{1,63})(?![\w-]|:[^\s/@]{0,200}@)|(?:^|[,=;])([\w-]{1,63})(?:\.[\w.-]{1,200})?:\d/g,
  );
  return Array.from(hosts, ([, inUrl, bare]) => inUrl ?? bare ?? "");
}

export const imageName = (image: string | undefined) => image?.split("/").at(-1)?.split(/[:@]/)[0];
