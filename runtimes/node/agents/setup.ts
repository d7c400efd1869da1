import { posix } from "node:path";
import { AGENT_NAMES, type AgentName } from "../../../core/api/receipt.ts";
import type { Agent } from "./agents.ts";
import type { Changes } from "./changes.ts";
import { entryPart, hasEntry, withEntry, writtenArguments } from "./entry.ts";
import { instructionsPart, withBlock } from "./instructions.ts";
import type { Launch } from "./launch.ts";
import { layoutBetween, withLayout } from "./layout.ts";
import type { Part } from "./part.ts";
import { parseRecord, recordText, type SetupRecord } from "./record.ts";

/** One workspace, or all of a user's projects. */
export interface Scope {
  agents: Record<AgentName, Agent>;
  changes: Changes;
  /** The file that says what `init` did here. */
  recordPath: string;
  warn(message: string): void;
}

/** The agents that are set up in a scope. It drafts changes, and writes nothing. */
export class Setup {
  readonly #scope: Scope;
  readonly #record: SetupRecord;

  constructor(scope: Scope) {
    this.#scope = scope;
    this.#record = parseRecord(scope.changes.peek(scope.recordPath)) ?? {
      agents: [],
      folders: [],
      files: {},
    };
  }

  get agents(): readonly AgentName[] {
    return this.#record.agents;
  }

  /**
   * Takes in the agents whose entries `init` wrote with no record, or with one that is lost. With `root`, an entry for
   * another folder does not count: it came with the repository. Of agents that share an entry, those in `first` get it.
   */
  discover(first: readonly AgentName[], root?: string): void {
    const { agents, changes } = this.#scope;
    for (const name of new Set([...first, ...AGENT_NAMES])) {
      const agent = agents[name];
      const [entry, block] = partsOf(agent);
      if (!entry || this.agents.includes(name) || this.#isUsed(entry, changes.choose(entry.place))) continue;
      const args = this.#look(changes.choose(entry.place), (text) => writtenArguments(text, agent));
      if (!args || (root !== undefined && !args.includes(root))) continue;
      const isShared = AGENT_NAMES.some(
        (other) => other !== name && agents[other].settings.path === entry.place.path,
      );
      if (!isShared || !block || this.#pathsWith(block).length > 0) this.#adopt(name);
    }
  }

  add(name: AgentName, launch: Launch): void {
    const { agents, warn } = this.#scope;
    const agent = agents[name];
    this.#put(entryPart(agent), (text) => withEntry(text, agent, launch, warn));
    if (agent.instructions) this.#put(instructionsPart(agent.instructions), withBlock);
    if (!this.agents.includes(name)) this.#record.agents.push(name);
  }

  remove(names: readonly AgentName[]): void {
    const { agents, changes, warn } = this.#scope;
    for (const name of names.filter((name) => !this.agents.includes(name))) {
      // A file that cannot be understood is refused here, and not passed over.
      for (const part of partsOf(agents[name])) {
        for (const path of pathsOf(part)) {
          if (changes.peek(path).includes("repocite")) changes.check(path, part.isIn);
        }
      }
      this.#adopt(name);
    }
    this.#record.agents = this.agents.filter((name) => !names.includes(name));
    for (const agent of names.map((name) => agents[name])) {
      for (const part of partsOf(agent)) {
        for (const path of pathsOf(part)) if (!this.#isUsed(part, path)) this.#take(part, path);
      }
      const path = changes.choose(agent.settings);
      if (!this.#isUsed(entryPart(agent), path) && this.#look(path, (text) => hasEntry(text, agent))) {
        warn(`${path} keeps an entry for repocite that init did not add.`);
      }
    }
  }

  /** Those that `init` created, which should go if nothing else is in them. */
  get folders(): readonly string[] {
    return this.#record.folders;
  }

  /** Adds the record to the scope's changes. */
  updateRecord(): void {
    const { changes, recordPath } = this.#scope;
    const record = this.#record;
    record.folders = [...new Set([...record.folders, ...changes.missingFolders(recordPath)])];
    if (record.agents.length === 0) changes.delete(recordPath);
    else changes.edit(recordPath, () => recordText(record), { isPrivate: true });
  }

  #put(part: Part, add: (text: string) => string): void {
    const { changes } = this.#scope;
    const { files, folders } = this.#record;
    const path = changes.choose(part.place);
    changes.edit(path, (text, isNew) => {
      const added = add(text || (part.place.seed ?? ""));
      const id = changes.idOf(path);
      const file = files[id];
      if (file?.parts[part.slot] && part.isIn(text)) return added;

      const earlier = part.earlierIn(text);
      if (file && !isNew && Object.keys(file.parts).some((slot) => slot !== part.slot)) {
        file.parts[part.slot] = earlier;
      } else {
        const layout = isNew ? undefined : layoutBetween(part.undo(added, earlier), text);
        files[id] = { created: isNew, layout, parts: { [part.slot]: earlier } };
      }
      folders.push(...changes.missingFolders(path));
      return added;
    });
  }

  #take(part: Part, path: string): void {
    const { changes } = this.#scope;
    const { files } = this.#record;
    const id = changes.idOf(path);
    const file = files[id];
    const earlier = file?.parts[part.slot];
    if (!file || !earlier) return;
    delete file.parts[part.slot];
    const isLast = Object.keys(file.parts).length === 0;
    if (isLast) delete files[id];
    if (!changes.exists(path)) return;

    changes.edit(path, (text) => {
      if (!part.isIn(text)) return text;
      const undone = part.undo(text, earlier);
      return isLast ? withLayout(undone, file.layout) : undone;
    });
    const bare = (text: string) => text.replace(/\s/g, "");
    const isEmpty = ["", "{}", bare(part.place.seed ?? "")].includes(bare(changes.peek(path)));
    if (isLast && file.created && isEmpty) changes.delete(path);
  }

  /** With no record of what was there before, a file or folder that holds nothing else counts as created. */
  #adopt(name: AgentName): void {
    const { agents, changes, recordPath } = this.#scope;
    const { files, folders } = this.#record;
    const found = partsOf(agents[name]).flatMap((part) =>
      this.#pathsWith(part).map((path) => ({ part, path })),
    );
    if (found.length === 0) return;
    for (const { part, path } of found) {
      const id = changes.idOf(path);
      files[id] ??= { created: true, parts: {} };
      files[id].parts[part.slot] ??= {};
      folders.push(...foldersAbove(id));
    }
    if (!changes.exists(recordPath)) folders.push(...foldersAbove(changes.idOf(recordPath)).slice(0, 1));
    this.#record.agents.push(name);
  }

  /** Whether an agent that is set up needs this part of this file. */
  #isUsed({ slot }: Part, path: string): boolean {
    const { agents, changes } = this.#scope;
    return this.agents
      .flatMap((name) => partsOf(agents[name]))
      .some((part) => part.slot === slot && changes.idOf(changes.choose(part.place)) === changes.idOf(path));
  }

  #pathsWith(part: Part): string[] {
    return pathsOf(part).filter((path) => this.#look(path, part.isIn));
  }

  /** Another agent's malformed file is no reason to stop. */
  #look<Found>(path: string, find: (text: string) => Found): Found | undefined {
    try {
      return find(this.#scope.changes.peek(path));
    } catch {
      return undefined;
    }
  }
}

function partsOf(agent: Agent): Part[] {
  return [entryPart(agent), ...(agent.instructions ? [instructionsPart(agent.instructions)] : [])];
}

function pathsOf({ place }: Part): string[] {
  return place.choices ?? [place.path];
}

/** The nearest first. A file outside the scope's folder has none. */
function foldersAbove(id: string): string[] {
  const folder = posix.dirname(id);
  return folder === "." || id.startsWith("../") || posix.isAbsolute(id)
    ? []
    : [folder, ...foldersAbove(folder)];
}
