// Talking to the server.

export class ApiError extends Error {
  /**
   * @param {string} message
   * @param {number} status 0 if no answer came
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * Whether the request may never have reached the server. A proxy answers for one that is down.
 * @param {unknown} error
 */
export const isOutage = (error) =>
  error instanceof ApiError && [0, 502, 503, 504].includes(error.status);

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : `${error}`);

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body] sent as JSON, unless it is a file
 * @returns {Promise<any>} the answer's JSON, or null if it has none
 */
export async function call(method, path, body) {
  /** @type {RequestInit} */
  const request = { method };
  if (body !== undefined) {
    request.headers = { "content-type": "application/json" };
    request.body = body instanceof Blob ? body : JSON.stringify(body);
  }
  let answer;
  let text;
  try {
    answer = await fetch(path, request);
    text = await answer.text();
  } catch {
    throw new ApiError("The server cannot be reached.", 0);
  }
  const data =
    text && answer.headers.get("content-type")?.includes("json") ? JSON.parse(text) : null;
  if (answer.ok) return data;
  throw new ApiError(data?.error ?? `The server answered ${answer.status}.`, answer.status);
}

/** A seat's share of the dice's key. */
export function randomValue() {
  const bytes = crypto.getRandomValues(new Uint8Array(32));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
