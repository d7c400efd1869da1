// An input is something that a result was read from, together with what it was then. The result holds in any other
// snapshot of the lineage in which all its inputs are still the same.
import { partitionPoint } from "../base/binary-search.ts";
import { Dependency, dependOn, untracked } from "../base/dependencies.ts";
import { cached } from "../base/remember.ts";
import { isSameData } from "../base/same-data.ts";
import { decodeFacts, FACT_PARTS } from "../extract/encoding.ts";
import { describeOutward, type Entrance, type FileFacts } from "../extract/outward.ts";
import type { FileRecord } from "./file-table.ts";
import { keysOfFiles, type LayerName, structureKey } from "./keys.ts";
import type { SegmentLayer } from "./layer.ts";
import type { IndexedFile, Lineage, Revision } from "./lineage.ts";
import type { Segment } from "./segment.ts";

/** What inputs need of a snapshot. */
export interface InputView {
  readonly revision: Revision;
  readonly segments: readonly Segment[];
  readonly keepsResults: boolean;
  unobserved(layer: LayerName): SegmentLayer;
  service<T>(open: () => T): T;
  noteWhole(): void;
}

export abstract class Input extends Dependency {
  readonly #lineage: Lineage;
  readonly #madeIn: number;
  /** The latest revision that it is known to hold in. */
  #heldIn: number;
  #failedIn = -1;

  constructor({ lineage, number }: Revision) {
    super();
    this.#lineage = lineage;
    this.#madeIn = number;
    this.#heldIn = number;
  }

  holdsIn(snapshot: InputView): boolean {
    const { lineage, number } = snapshot.revision;
    if (lineage !== this.#lineage || number === this.#failedIn) return false;
    if (number === this.#heldIn) return true;
    // A check may work something out again that leads back here.
    this.#failedIn = number;
    if (!this.check(snapshot, this.#heldIn)) return false;
    [this.#heldIn, this.#failedIn] = [number, -1];
    return true;
  }

  protected forgetChecks(): void {
    this.#heldIn = this.#madeIn;
  }

  protected abstract check(snapshot: InputView, heldIn: number): boolean;
}

/** The whole workspace, which any edit changes. It is the safe choice for what has no input of its own. */
export class WholeInput extends Input {
  protected check(): boolean {
    return false;
  }
}

/** A file's text and facts. */
export class ContentInput extends Input {
  readonly #id: number;
  readonly #hash: string | undefined;

  constructor(revision: Revision, id: number) {
    super(revision);
    this.#id = id;
    this.#hash = revision.records[id]?.hash;
  }

  protected check({ revision }: InputView): boolean {
    return revision.records[this.#id]?.hash === this.#hash;
  }
}

/** A use of a file from outside, which names each place where it enters. */
export interface OutwardUse extends Dependency {
  enter(entrance: Entrance): void;
}

/** What other files have seen of one. It outlasts an edit of any code that they did not reach. */
export class OutwardInput extends Input implements OutwardUse {
  readonly #file: IndexedFile;
  readonly #entrances = new Set<Entrance>();
  readonly #original: FileRecord;
  /** The latest content that looked the same. The index has let go of much older ones. */
  #latest: FileRecord;

  constructor(revision: Revision, file: IndexedFile) {
    super(revision);
    this.#file = file;
    this.#original = revision.records[file.id] as FileRecord;
    this.#latest = this.#original;
  }

  enter(entrance: Entrance): void {
    if (this.#entrances.has(entrance)) return;
    this.#entrances.add(entrance);
    this.#latest = this.#original;
    this.forgetChecks();
  }

  protected check(snapshot: InputView): boolean {
    const now = snapshot.revision.records[this.#file.id] as FileRecord;
    if (now.hash === this.#latest.hash) return true;
    const [was, is] = [this.#latest, now].map((content) => {
      const facts = cached(snapshot.service(factsByContent), structureKey(content), () =>
        storedFacts(snapshot, content),
      );
      return facts && describeOutward(facts, content.language, this.#entrances);
    });
    if (was === undefined || was !== is) return false;
    this.#latest = now;
    return true;
  }
}

const factsByContent = () => new Map<string | undefined, FileFacts | undefined>();

/** The facts of a content that the index still has, whether a file has it or not. */
function storedFacts({ segments }: InputView, content: FileRecord): FileFacts | undefined {
  if (structureKey(content) === undefined) return decodeFacts([]);
  const [high, low] = keysOfFiles([content], "structure");
  for (const segment of segments.filter(({ layer }) => layer === "structure")) {
    const { keys, lengths } = segment.documents;
    const document = lengths.findIndex((_, at) => keys[2 * at] === high && keys[2 * at + 1] === low);
    if (document >= 0)
      return decodeFacts(Object.values(FACT_PARTS).map((part) => segment.record(document, part)));
  }
  return undefined;
}

const editsSince = () => new Map<number, { ids: number[] | undefined }>();

function editedSince(snapshot: InputView, revision: number): number[] | undefined {
  const { lineage, number } = snapshot.revision;
  return cached(snapshot.service(editsSince), revision, () => ({
    ids: lineage.editedBetween(revision, number),
  })).ids;
}

/** Which files have a term. Only the edited ones are looked at again. */
export class TermInput extends Input {
  readonly #layer: LayerName;
  readonly #term: string;
  readonly #files: readonly number[];

  constructor(revision: Revision, layer: LayerName, term: string, files: readonly number[]) {
    super(revision);
    this.#layer = layer;
    this.#term = term;
    this.#files = files;
  }

  protected check(snapshot: InputView, heldIn: number): boolean {
    const layer = snapshot.unobserved(this.#layer);
    const isSame = (id: number) => layer.hasTerm(id, this.#term) === this.#files.includes(id);
    return editedSince(snapshot, heldIn)?.every(isSame) ?? false;
  }
}

/** The terms with a prefix. They may include some that no file has, so only a new one counts. */
export class PrefixInput extends Input {
  readonly #layer: LayerName;
  readonly #prefix: string;
  readonly #terms: readonly string[];

  constructor(revision: Revision, layer: LayerName, prefix: string, terms: readonly string[]) {
    super(revision);
    this.#layer = layer;
    this.#prefix = prefix;
    this.#terms = terms;
  }

  protected check(snapshot: InputView, heldIn: number): boolean {
    const layer = snapshot.unobserved(this.#layer);
    const isKnown = (term: string) => this.#terms[partitionPoint(this.#terms, (it) => it < term)] === term;
    const addsNone = (id: number) => layer.termsBeside(id, this.#prefix).every(isKnown);
    return editedSince(snapshot, heldIn)?.every(addsNone) ?? false;
  }
}

/** Several inputs as one, so that results which share them check them once. */
export class AllInputs extends Input {
  readonly #inputs: readonly Input[] | undefined;

  constructor(revision: Revision, inputs: readonly Dependency[]) {
    super(revision);
    // Any other read cannot be checked, and may keep its whole snapshot in memory.
    this.#inputs = inputs.every((input) => input instanceof Input) ? inputs : undefined;
  }

  protected check(snapshot: InputView): boolean {
    return this.#inputs?.every((input) => input.holdsIn(snapshot)) ?? false;
  }
}

/** Lets a later layer declare inputs that it answers from something of its own, such as the import table. */
export class InputSource<Context> {
  readonly #slot = () => ({ context: undefined as Context | undefined });

  provide(snapshot: InputView, context: Context): void {
    snapshot.service(this.#slot).context = context;
  }

  /**
   * Whoever calls the resulting function depends on its answer, which must be plain data, and not on how that was
   * worked out. Before `provide` there is no answer, and the caller depends on the whole workspace.
   */
  define<Key, Answer>(
    answerFor: (context: Context, key: Key) => Answer,
  ): (snapshot: InputView, key: Key) => Answer | undefined {
    const slot = this.#slot;
    const table = () => new Map<Key, AnswerInput>();
    const inputFor = (snapshot: InputView, key: Key): AnswerInput | undefined => {
      const { context } = snapshot.service(slot);
      if (context === undefined) return undefined;
      return cached(snapshot.service(table), key, () => {
        return new AnswerInput(
          snapshot.revision,
          key,
          untracked(() => answerFor(context, key)),
        );
      });
    };

    class AnswerInput extends Input {
      readonly key: Key;
      answer: Answer;

      constructor(revision: Revision, key: Key, answer: Answer) {
        super(revision);
        this.key = key;
        this.answer = answer;
      }

      protected check(snapshot: InputView): boolean {
        const now = inputFor(snapshot, this.key);
        if (!now || !isSameData(now.answer, this.answer)) return false;
        // Or each revision would keep a copy of its own alive.
        this.answer = now.answer;
        return true;
      }
    }

    return (snapshot, key) => {
      const input = inputFor(snapshot, key);
      if (!input) snapshot.noteWhole();
      else if (snapshot.keepsResults) dependOn(input);
      return input?.answer;
    };
  }
}
