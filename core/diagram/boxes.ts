// Which box a file, a table or a service belongs to, in the diagram of one folder.
import type { DiagramBox } from "../api/diagram.ts";
import { foldersUpFrom, nameOf } from "../base/folders.ts";
import { groupBy } from "../base/groups.ts";
import { isWithin } from "../base/paths.ts";
import { cached } from "../base/remember.ts";
import { identityOf } from "../system/database/database.ts";
import type { TableReference } from "../system/database/types.ts";
import { languagesOf } from "../wiki/code.ts";
import { type Part, type Partition, partition } from "./parts.ts";
import type { System } from "./system.ts";

export class Boxes {
  /** Those inside the folder, and any other that was asked for. */
  readonly byId = new Map<string, DiagramBox>();
  readonly inside: Partition;
  readonly #folder: string;
  readonly #system: System;
  readonly #whole: Partition;
  readonly #definitions: Map<string, TableReference[]>;

  constructor(folder: string, system: System) {
    this.#folder = folder;
    this.#system = system;
    this.inside = partition(folder, system.code, system.units);
    this.#whole = folder === "." ? this.inside : partition(".", system.code, system.units);
    this.#definitions = groupBy(
      system.tables.filter(({ act }) => act === "defines"),
      identityOf,
    );
    for (const part of this.inside.parts) this.byId.set(part.path, boxOf(part));
  }

  isInside(id: string): boolean {
    return this.byId.get(id)?.isOutside === undefined;
  }

  ofFile(path: string): string | undefined {
    if (isWithin(path, this.#folder)) return this.inside.holderOf(path)?.path;
    const far = this.#whole.holderOf(path);
    if (!far) return undefined;
    // Within one service, the box is the folder that branches off on the way down to this one.
    const id = isWithin(this.#folder, far.path)
      ? (foldersUpFrom(path).findLast((above) => !isWithin(this.#folder, above)) ?? path)
      : far.path;
    return cached(this.byId, id, (): DiagramBox => {
      const files = far.files.filter((file) => isWithin(file.path, id));
      const near: Part = { path: id, files, name: nameOf(id), kind: id === path ? "file" : "folder" };
      return {
        ...boxOf(id === far.path ? far : { ...near, ...this.#system.units.get(id) }),
        isOutside: true,
      };
    }).id;
  }

  /** A table is taken to lie in a database of the service that defines it. Another's use of it is only possible. */
  ofTable(use: TableReference): { id: string; isShared: boolean } {
    const user = this.#ownerOf(use);
    const definitions = this.#definitions.get(identityOf(use)) ?? [];
    const definition = definitions.find((it) => this.#ownerOf(it) === user) ?? definitions[0] ?? use;
    const owner = this.#ownerOf(definition);
    const id = `database:${owner?.path ?? "."}`;
    const { tables = [] } = cached(this.byId, id, () => ({
      id,
      name: owner ? `${owner.name} data` : "Database",
      kind: "database" as const,
      files: 0,
      endpoints: 0,
      tables: [],
      ...(this.#folder !== "." && { isOutside: true as const }),
    }));
    const { kind, name, file, line } = definition;
    const key = `${kind}:${name}`;
    if (!tables.some((table) => table.key === key)) tables.push({ key, name, path: file.path, line });
    return { id, isShared: owner !== user };
  }

  /** A service has the box of its folder. One without a folder of its own is shown with its repository. */
  ofService({ name, folder, repo, path, line }: System["services"][number]): string | undefined {
    if (folder !== undefined && this.#system.units.has(folder)) {
      const part = [this.inside, this.#whole].map((it) => it.holderOf(folder)).find(Boolean);
      return part && isWithin(folder, part.path) && folder !== this.#folder
        ? this.ofFile(part.files[0]?.path ?? "")
        : undefined;
    }
    if (!isWithin(repo, this.#folder)) return undefined;
    const id = `service:${repo}:${name}`;
    const box = { id, name, kind: "service", definedAt: { path, line }, files: 0, endpoints: 0 } as const;
    return cached(this.byId, id, () => box).id;
  }

  #ownerOf({ file }: TableReference): Part | undefined {
    const part = this.#whole.holderOf(file.path);
    return part && this.#system.units.has(part.path) ? part : undefined;
  }
}

function boxOf({ files, ...part }: Part): DiagramBox {
  // A small service has more scripts that build it than files of its own.
  const languages = languagesOf(files);
  const { language } =
    languages.find((it) => !/^(?:shell|groovy|protobuf)$/.test(it.language)) ?? languages[0] ?? {};
  return { id: part.path, ...part, files: files.length, ...(language && { language }), endpoints: 0 };
}
