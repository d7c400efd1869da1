// How tabs share a stored index. A page that is not served securely has no locks and goes without them, which
// costs only repeated work: the index itself is safe with two writers.
const locks: LockManager | undefined = navigator.locks;
const forgetting = new BroadcastChannel("repocite-forget");

/** Marks the folder as open in this tab until `life` ends. Resolves to whether another tab has it open too. */
export async function markOpen(id: string, life: AbortSignal): Promise<boolean> {
  if (!locks) return false;
  const name = `repocite-open-${id}`;
  const { held = [] } = await locks.query();
  if (life.aborted) return false;
  const ended = new Promise((resolve) => life.addEventListener("abort", resolve));
  void locks.request(name, { mode: "shared" }, () => ended);
  return held.some((lock) => lock.name === name);
}

/** One tab indexes at a time. The next then finds the work done. */
export async function inTurn<T>(
  id: string,
  life: AbortSignal,
  onWait: () => void,
  work: () => Promise<T>,
): Promise<T> {
  if (!locks) return work();
  const name = `repocite-index-${id}`;
  const { held = [] } = await locks.query();
  if (held.some((lock) => lock.name === name)) onWait();
  return locks.request(name, { signal: life }, work);
}

/** Has every other tab close the folder first, so that none writes to it again. */
export async function afterClosingEverywhere<T>(id: string, work: () => Promise<T>): Promise<T> {
  forgetting.postMessage(id);
  return locks ? locks.request(`repocite-open-${id}`, work) : work();
}

export function onForgottenElsewhere(listener: (id: string) => void): void {
  forgetting.addEventListener("message", ({ data }) => listener(data));
}
