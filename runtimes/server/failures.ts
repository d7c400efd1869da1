import { asRepociteError, type ErrorCode } from "../../core/base/errors.ts";

const STATUS_OF_ERROR: Record<ErrorCode, number> = {
  usage: 400,
  "not-indexed": 404,
  "source-changed": 409,
  "repository-snapshot-mismatch": 409,
  "limit-exceeded": 413,
  "invalid-root": 422,
  "invalid-settings": 422,
  // Nobody is left to read it. The number is the one that proxies log for a client that hung up.
  cancelled: 499,
  "write-failed": 500,
  internal: 500,
  "no-index": 503,
  "git-unavailable": 503,
  "model-unavailable": 503,
};

/** Every code that a response can carry. */
export const STATUS = {
  unauthorized: 401,
  forbidden: 403,
  "not-found": 404,
  "method-not-allowed": 405,
  "not-configured": 503,
  timeout: 504,
  ...STATUS_OF_ERROR,
};

export function failure(
  code: keyof typeof STATUS,
  message: string,
  headers?: Record<string, string>,
): Response {
  return Response.json({ error: { code, message } }, { status: STATUS[code], headers });
}

export function failureOf(error: unknown): Response {
  const { code, message } = asRepociteError(error);
  return failure(code, message);
}
