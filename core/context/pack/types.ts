import type { LineRange } from "../../api/index.ts";
import type { IndexedFile } from "../../store/snapshot.ts";
import type { OpenedFile } from "./opened.ts";

/** What a trace says happened in a passage. */
interface TraceEvent {
  what: "raised" | "reported" | "failing test";
  line: number;
  /** False if the trace is from another version, so that only its function could be found. */
  isExact: boolean;
}

/** A passage that could go in the pack. */
export interface PassageCandidate extends LineRange {
  file: OpenedFile;
  declaration: number | undefined;
  /** The chance that it is the place to read. */
  value: number;
  /** Indexes of the request's terms that it has. */
  terms: readonly number[];
  /** For one of several passages that belong together, its part among them. */
  label?: string;
  /** Set where a trace demands it. */
  event?: TraceEvent;
}

/** A passage that the pack must have, and what its header says of it. */
export interface RequiredPassage extends LineRange {
  file: IndexedFile;
  declaration: number | undefined;
  label: string;
  /** It is the first to go where the budget is short. */
  isOptional?: boolean;
}

/** A passage that was chosen, whole or in part. */
export interface ChosenPassage extends LineRange {
  passage: PassageCandidate;
}
