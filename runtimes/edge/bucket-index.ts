import { RepociteError } from "../../core/base/errors.ts";
import { formatBytes } from "../../core/operations/render/receipt-text.ts";
import { type Backend, backendOf } from "../../core/operations/served.ts";
import { Session } from "../../core/operations/session/session.ts";
import type { WasmPort } from "../../core/ports.ts";
import { decodeListing, EXPORT_LISTING, MAX_EDGE_INDEX_BYTES } from "../../core/store/export-format.ts";
import type { ReadObject } from "../../core/store/export-sources.ts";
import { exportedHost } from "./exported-index.ts";

/** The part of an R2 binding that is used. */
export interface Bucket {
  get(
    key: string,
    options?: { range?: { offset: number; length: number } },
  ): Promise<{ arrayBuffer(): Promise<ArrayBuffer> } | null>;
}

export interface BucketOptions {
  bucket: Bucket;
  prefix: string;
  wasm: WasmPort;
  maxIndexBytes?: number;
  recheckMs?: number;
}

const RECHECK_MS = 30_000;
/** These may decode much of the workspace. A local server keeps that for the next query, but a worker has no room. */
const SWELLING = ["impact", "graph", "unused", "diagram", "wiki"];

/** The newest export in a bucket. */
export class BucketIndex implements Backend {
  readonly isFixed = true;
  readonly #options: BucketOptions;
  #loaded: { listing: string; session: Session } | undefined;
  #check: Promise<Session> | undefined;
  #checkAgainAt = 0;
  #running = 0;
  #isSwollen = false;

  constructor(options: BucketOptions) {
    this.#options = options;
  }

  async perform(...call: Parameters<Backend["perform"]>): ReturnType<Backend["perform"]> {
    this.#running++;
    try {
      return await this.#answer(...call);
    } finally {
      this.#isSwollen ||= SWELLING.includes(call[0].name);
      if (--this.#running === 0 && this.#isSwollen) {
        this.#isSwollen = false;
        // The session opens again from the blobs in memory, without what it had worked out.
        await this.#loaded?.session.close();
      }
    }
  }

  async #answer(...call: Parameters<Backend["perform"]>): ReturnType<Backend["perform"]> {
    const session = await this.#session();
    try {
      return await backendOf(session).perform(...call);
    } catch (error) {
      if (!(error instanceof RepociteError && error.code === "no-index")) throw error;
      // A newer export may have replaced an object that this one needs, or mended one.
      if (this.#loaded?.session === session) {
        this.#loaded.listing = "";
        if (Number.isFinite(this.#checkAgainAt)) this.#check = undefined;
      }
      return backendOf(await this.#session()).perform(...call);
    }
  }

  #session(): Promise<Session> {
    if (this.#check && Date.now() < this.#checkAgainAt) return this.#check;
    this.#checkAgainAt = Number.POSITIVE_INFINITY;
    this.#check = this.#load().then(
      (session) => {
        this.#checkAgainAt = Date.now() + (this.#options.recheckMs ?? RECHECK_MS);
        return session;
      },
      (error: unknown) => {
        this.#check = undefined;
        throw error;
      },
    );
    return this.#check;
  }

  async #load(): Promise<Session> {
    const { wasm, maxIndexBytes = MAX_EDGE_INDEX_BYTES } = this.#options;
    const text = new TextDecoder().decode(await this.#read(EXPORT_LISTING));
    if (text !== "" && text === this.#loaded?.listing) return this.#loaded.session;

    const listing = decodeListing(text);
    const size = listing.blobs.reduce((sum, blob) => sum + blob.size, 0);
    if (size > maxIndexBytes) {
      const sizes = `The index takes ${formatBytes(size)}, and this worker holds ${formatBytes(maxIndexBytes)}.`;
      throw new RepociteError("no-index", `${sizes} Export less, or raise REPOCITE_MAX_INDEX_MB.`);
    }
    // There may be no room for two.
    await this.#loaded?.session.close();
    this.#loaded = undefined;
    const session = new Session(await exportedHost(listing, this.#read, wasm));
    this.#loaded = { listing: text, session };
    return session;
  }

  readonly #read: ReadObject = async (name, range) => {
    const key = this.#options.prefix + name;
    const object = await this.#options.bucket.get(key, { range });
    if (object) return new Uint8Array(await object.arrayBuffer());
    throw new RepociteError(
      "no-index",
      `The bucket has no ${key}. Upload all that \`repocite export\` wrote.`,
    );
  };
}
