// Test files share a process, so a helper is loaded once, and a hook of its own would run for the first file only.
const steps: (() => unknown)[] = [];

/** Runs the step after every test file from now on, before the steps of the helpers that this one imports. */
export function afterEachFile(step: () => unknown): void {
  steps.unshift(step);
}

export async function cleanUp(): Promise<void> {
  for (const step of steps) await step();
}
