import type { RouteReader } from "../../framework.ts";
import { astro } from "./astro.ts";
import { nextjs } from "./nextjs.ts";
import { nitro } from "./nitro.ts";
import { reactRouter } from "./react-router.ts";
import { sveltekit } from "./sveltekit.ts";

/** The frameworks in which a file's place gives its route. */
export const FILE_ROUTES: readonly RouteReader[] = [nextjs, sveltekit, nitro, reactRouter, astro];
