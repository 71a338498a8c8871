// Talking to the server.

import { address, SERVERLESS } from "./address.js";
import { forgetAll, recall, remember } from "./storage.js";

export class ApiError extends Error {
  explained = false; // the message is the server's own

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

/** Cookies would go to every port of this host. What is stored belongs to this address alone. */
const held = { device: recall("device"), host: recall("host") };

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} body sent as JSON, unless it is a file
 * @param {AbortSignal} [signal]
 */
async function send(method, path, body, signal) {
  const headers = new Headers();
  for (const name of /** @type {const} */ (["device", "host"])) {
    const secret = recall(name) ?? held[name]; // another tab may have signed in
    if (secret) headers.set(`firecon-${name}`, secret);
  }
  /** @type {RequestInit} */
  const init = { method, headers, signal };
  if (body !== undefined) {
    headers.set("content-type", "application/json");
    init.body = body instanceof Blob ? body : JSON.stringify(body);
  }
  const answer = await fetch(address(path), init).catch(unreachable);
  if (answer.ok) return answer;
  const said = await answer.json().catch(() => null);
  const error = new ApiError(said?.error ?? `Firecon answered ${answer.status}.`, answer.status);
  error.explained = Boolean(said?.error);
  throw error;
}

/** @returns {never} */
function unreachable() {
  throw new ApiError(`${SERVERLESS ? "Firecon" : "The server"} cannot be reached.`, 0);
}

/** @param {string} token a host link's, or "" to be known only as this browser */
async function takeCredentials(token) {
  const answer = await send("POST", "/api/credentials", { token });
  const { device, host } = await answer.json().catch(unreachable);
  held.device = recall("device") ?? device;
  held.host = host ?? held.host;
  for (const [name, secret] of Object.entries(held)) if (secret) remember(name, secret);
  if (recall("device")) await send("DELETE", "/api/cookies", undefined);
}

/** @type {Promise<void> | undefined} */
let arriving;

async function arrive() {
  if (!held.device && !SERVERLESS)
    arriving ??= takeCredentials("").finally(() => (arriving = undefined));
  await arriving;
}

/** @param {string} token */
export async function signIn(token) {
  await arrive();
  await takeCredentials(token);
}

/** For a member. The browser may be shared, so it keeps none of their drafts. */
export async function signOut() {
  await request("DELETE", "/api/membership");
  forgetAll();
}

/**
 * The answer itself, for a file or a stream.
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body] sent as JSON, unless it is a file
 * @param {AbortSignal} [signal]
 */
export async function request(method, path, body, signal) {
  await arrive();
  return send(method, path, body, signal);
}

/**
 * @template {string} Method
 * @template {string} Path
 * @param {Method} method
 * @param {Path} path
 * @param {unknown} [body] sent as JSON, unless it is a file
 * @returns {Promise<import("#answer").Answer<Method, Path>>} the answer's JSON, or null if it has none
 */
export async function call(method, path, body) {
  const answer = await request(method, path, body);
  const text = await answer.text().catch(unreachable);
  return JSON.parse((answer.headers.get("content-type")?.includes("json") && text) || "null");
}

/**
 * A file as the API takes it. The server decodes the bytes, as it does for the command line.
 * @param {File} file
 * @returns {Promise<{name: string, base64: string}>}
 */
async function encoded(file) {
  // The server refuses it too, but a browser should not read a film to find that out.
  if (file.size > 5e6) throw new Error(`${file.name}: is over the limit of 5 MB`);
  const buffer = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name}: has changed or moved since you chose it. Choose it again.`);
  });
  const bytes = new Uint8Array(buffer);
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return { name: file.name.slice(-200), base64 };
}

/** @param {HTMLInputElement} picker */
export const readFiles = (picker) => Promise.all(Array.from(picker.files ?? [], encoded));
