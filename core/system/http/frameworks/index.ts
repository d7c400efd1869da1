import type { LoadingRouteReader, RouteReader } from "../framework.ts";
import { aspnet } from "./aspnet/index.ts";
import { razorPages } from "./aspnet/razor-pages.ts";
import { django } from "./django/index.ts";
import { jaxRs } from "./jvm/jax-rs.ts";
import { micronaut } from "./jvm/micronaut.ts";
import { spring } from "./jvm/spring.ts";
import { ktor } from "./ktor/index.ts";
import { laravel, laravelAttributes } from "./laravel/index.ts";
import { nestjs } from "./nestjs.ts";
import { nextjs } from "./nextjs.ts";
import { slim } from "./php/slim.ts";
import { rails } from "./rails/index.ts";
import { routers } from "./routers/index.ts";
import { grape } from "./ruby/grape.ts";
import { rackup } from "./ruby/rackup.ts";
import { sinatra } from "./ruby/sinatra.ts";
import { rust } from "./rust/index.ts";
import { symfony } from "./symfony/index.ts";

/** A framework with router objects is a row in `routers/`. Any other is a file and a line here. */
export const READERS: readonly (RouteReader | LoadingRouteReader)[] = [
  routers,
  rust,
  ktor,
  nestjs,
  spring,
  jaxRs,
  micronaut,
  aspnet,
  razorPages,
  nextjs,
  django,
  rails,
  rackup,
  // After those that mount them.
  grape,
  sinatra,
  laravel,
  laravelAttributes,
  symfony,
  slim,
];
