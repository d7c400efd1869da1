/** A set that is written as words with spaces between them. */
export const words = (list: string): ReadonlySet<string> => new Set(list.split(" "));
