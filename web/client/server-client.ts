import {
  type Client,
  type CommandName,
  cancelled,
  Failure,
  type InputOf,
  pause,
  type ResultOf,
  type RunOptions,
} from "./client.ts";

const RETRY_MS = 2000;

/** Whether `repocite serve` is what served this page. A site written for a static host does not even ask. */
export async function hasServer(): Promise<boolean> {
  if (!document.querySelector('meta[name="repocite-server"]')) return false;
  try {
    const health = await (await fetch("healthz")).json();
    return health.status === "ok" && typeof health.version === "string";
  } catch {
    return false;
  }
}

/** The workspace of the server that served this page. */
export function serverClient(token: string | undefined): Client {
  const life = new AbortController();

  async function send(path: string, input: object | undefined, options: RunOptions) {
    const signal = options.signal ? AbortSignal.any([life.signal, options.signal]) : life.signal;
    const headers = {
      "content-type": "application/json",
      ...(token && { authorization: `Bearer ${token}` }),
    };
    const response = await fetch(path, {
      headers,
      signal,
      ...(input && { method: "POST", body: JSON.stringify(input) }),
    }).catch(() => {
      if (signal.aborted) throw cancelled();
      throw new Failure("unreachable", "The server does not answer. Is `repocite serve` still running?");
    });
    const body = await response.json().catch(() => undefined);
    if (response.ok && body) return body;
    if (signal.aborted) throw cancelled();
    const { code = "internal", message = `The server answered ${response.status}.` } = body?.error ?? {};
    throw new Failure(code, message);
  }

  const post = (command: CommandName, input: object, options: RunOptions) =>
    send(`api/${command}`, input, options);

  /** With `since`, the server waits for a change. One that serves an export has no such route. */
  const version = (since?: string): Promise<string | undefined> =>
    send(since ? `changes?since=${since}` : "changes", undefined, {}).then(
      (answer) => answer.version,
      (error: Failure) => (error.code === "not-found" ? undefined : Promise.reject(error)),
    );

  async function watch(onChange: () => void) {
    for (let known: string | undefined; !life.signal.aborted; ) {
      // A browser allows six connections to a server, which hidden tabs must not use up.
      if (document.hidden)
        await new Promise((shown) => document.addEventListener("visibilitychange", shown, { once: true }));
      const latest = await version(known).catch(() => "");
      if (latest === undefined) return;
      if (latest !== known) onChange();
      if (latest === "") await pause(RETRY_MS);
      known = latest;
    }
  }

  return {
    version,
    watch,
    async run<Name extends CommandName>(
      command: Name,
      input: InputOf<Name>,
      options: RunOptions = {},
    ): Promise<ResultOf<Name>> {
      try {
        return await post(command, input, options);
      } catch (error) {
        // A server of an exported index has nothing to refresh.
        const isFixed = command === "index" && error instanceof Failure && error.code === "not-found";
        if (isFixed) return post("status", {}, options);
        throw error;
      }
    },
    close: () => life.abort(),
  };
}
