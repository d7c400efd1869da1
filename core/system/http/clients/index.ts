import type { ClientReader } from "./reader.ts";
import { libraryCalls } from "./requests.ts";

export const CLIENT_READERS: readonly ClientReader[] = [libraryCalls];
