export { memoryCache } from "./cache.ts";
export { memoryFiles } from "./files.ts";
