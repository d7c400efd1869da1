// Paths here are relative to the root, which is ".". These run for every file and import, so they avoid the path
// library, which also takes a backslash in a name for a separator.

export function folderOf(path: string): string {
  const slash = path.lastIndexOf("/");
  return slash < 0 ? "." : path.slice(0, slash);
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** `name` must hold no `.` or `..` part. */
export function inFolder(folder: string, name: string): string {
  if (name === "") return folder;
  return folder === "." ? name : `${folder}/${name}`;
}

/** Where a path written in a source or manifest leads from `folder`. Undefined if it is absolute or leaves the root. */
export function follow(folder: string, written: string): string | undefined {
  if (/^([a-zA-Z]:)?[\\/]/.test(written)) return undefined;
  const parts = folder === "." ? [] : folder.split("/");
  for (const part of written.split(/[\\/]/)) {
    if (part === "..") {
      if (parts.pop() === undefined) return undefined;
    } else if (part !== "." && part !== "") parts.push(part);
  }
  return parts.join("/") || ".";
}

/** `folder` and those above it, ending with the root. */
export function foldersUpFrom(folder: string): string[] {
  const folders = [folder];
  for (let current = folder; current !== "."; ) {
    current = folderOf(current);
    folders.push(current);
  }
  return folders;
}

/** The entry for `folder`, or for the nearest folder above it. */
export function nearest<T>(byFolder: ReadonlyMap<string, T>, folder: string): T | undefined {
  for (let current = folder; ; current = folderOf(current)) {
    const found = byFolder.get(current);
    if (found !== undefined || current === ".") return found;
  }
}
