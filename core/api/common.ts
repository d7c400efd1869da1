/** What a caller may pass beside a command's own arguments. */
export interface CallOptions {
  /** The folder, relative to the root, that path arguments and printed citations are relative to. */
  from?: string;
  signal?: AbortSignal;
  /** Called while files are being indexed, or with `step` while an embedding model reads them. */
  onProgress?: (progress: { done: number; total: number; step?: "embedding" }) => void;
}

/** What every result carries. */
export interface Answer {
  /** The workspace's absolute path, where it has one. */
  root?: string;
  /** Reasons to trust the answer less, such as a repository that could not be listed. */
  warnings?: string[];
}

/** What every query takes. */
export interface QueryInput {
  /** With `false`, the stored index answers as it is. The default is to bring it up to date first. */
  refresh?: boolean;
}

/** Lines are numbered from 1, and both ends are included. */
export interface LineRange {
  start: number;
  end: number;
}
