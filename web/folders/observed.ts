interface Observer {
  observe(handle: FileSystemHandle, options: { recursive: boolean }): Promise<void>;
  disconnect(): void;
}

declare global {
  interface Window {
    FileSystemObserver?: new (report: (records: { relativePathComponents?: string[] }[]) => void) => Observer;
  }
}

/** Calls `onChange` when something in the folder is written, in a browser that can tell. */
export function observe(folder: FileSystemDirectoryHandle, life: AbortSignal, onChange: () => void): void {
  if (!window.FileSystemObserver || life.aborted) return;
  const observer = new window.FileSystemObserver((records) => {
    if (records.some((record) => !record.relativePathComponents?.includes(".git"))) onChange();
  });
  // The system may have no watches to spare. Every action still checks the folder.
  observer.observe(folder, { recursive: true }).catch(() => undefined);
  life.addEventListener("abort", () => observer.disconnect());
}
