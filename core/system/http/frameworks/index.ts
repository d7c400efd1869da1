import type { RouteReader } from "../framework.ts";
import { aspnet } from "./aspnet.ts";
import { django } from "./django/index.ts";
import { ktor } from "./ktor/index.ts";
import { laravel, laravelAttributes } from "./laravel/index.ts";
import { nestjs } from "./nestjs.ts";
import { nextjs } from "./nextjs.ts";
import { rails } from "./rails/index.ts";
import { routers } from "./routers/index.ts";
import { rust } from "./rust/index.ts";
import { spring } from "./spring.ts";

/** A framework with router objects is a row in `routers/`. Any other is a file and a line here. */
export const READERS: readonly RouteReader[] = [
  routers,
  rust,
  ktor,
  nestjs,
  spring,
  aspnet,
  nextjs,
  django,
  rails,
  laravel,
  laravelAttributes,
];
