// One viewer's connection to a game. It mends itself, and says so while it is down.

import { byId } from "../../../draw/assets/dom.js";
import { ApiError, call, isOutage } from "../api.js";

/** @import { Step } from "../contract.js" */
/** @import { State } from "./shapes.js" */

const RETRY = 1000; // milliseconds
const GLANCE = 5000;

/** @param {boolean} lost */
function showOutage(lost) {
  byId("offline", HTMLElement).hidden = !lost;
}

/**
 * Makes a request until the server answers. It must be safe to repeat.
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 */
export async function insist(method, path, body) {
  for (let failed = false; ; failed = true) {
    try {
      const answer = await call(method, path, body);
      if (failed) showOutage(false);
      return answer;
    } catch (error) {
      if (failed || isOutage(error)) showOutage(isOutage(error));
      if (!isOutage(error)) throw error;
      await new Promise((wake) => setTimeout(wake, RETRY));
    }
  }
}

/** @param {unknown} error */
export const isStale = (error) => error instanceof ApiError && error.status === 409;

export class Line {
  /** @type {Step[]} */
  #steps = [];
  /** @type {EventSource | undefined} */
  #stream;
  #timer = 0;
  #leaving = new AbortController();
  #mark = "";
  #closed = false;
  #queue = Promise.resolve();
  #path;
  #query;
  #events;

  /**
   * @param {string} id
   * @param {number | null} side
   * @param {object} events
   * @param {(state: State, steps: Step[], first: number) => void} events.heard steps are new or
   *   grown from `first`
   * @param {(error: unknown) => void} events.failed for good
   */
  constructor(id, side, events) {
    this.#path = `/api/games/${id}`;
    this.#query = side === null ? "" : `side=${side}`;
    this.#events = events;
    this.refresh();
    this.#listen();
    const { signal } = this.#leaving;
    document.addEventListener("visibilitychange", () => this.#listen(), { signal });
  }

  /** Requests go one at a time, so that an old state never follows a newer one. */
  refresh() {
    this.#queue = this.#queue.then(() => this.#fetch()).catch((error) => this.#fail(error));
    return this.#queue;
  }

  close() {
    this.#closed = true;
    this.#leaving.abort();
    this.#stream?.close();
  }

  /** @param {unknown} error */
  #fail(error) {
    if (this.#closed) return;
    this.close();
    showOutage(false);
    this.#events.failed(error);
  }

  async #fetch() {
    if (this.#closed) return;
    const since = Math.max(0, this.#steps.length - 1);
    /** @type {State} */
    const state = await insist("GET", `${this.#path}?since=${since}&${this.#query}`);
    if (this.#closed || state.mark === this.#mark) return;
    this.#mark = state.mark;
    const same = JSON.stringify(this.#steps[since]) === JSON.stringify(state.steps[0]);
    this.#steps = [...this.#steps.slice(0, state.first_step), ...state.steps];
    if (state.summary.result) this.close();
    this.#events.heard(state, this.#steps, same ? since + 1 : since);
  }

  /** A browser allows one server six connections, so a hidden tab holds none. */
  #listen() {
    this.#stream?.close();
    clearTimeout(this.#timer);
    if (this.#closed) return;
    if (document.hidden) {
      this.#timer = setTimeout(() => this.refresh().then(() => this.#listen()), GLANCE);
      return;
    }
    const stream = new EventSource(`${this.#path}/changes?${this.#query}`);
    this.#stream = stream;
    stream.onmessage = ({ data }) => {
      showOutage(false);
      if (data !== this.#mark) this.refresh();
    };
    // A browser gives up on a stream after a proxy's error page, so the retrying is done here.
    stream.onerror = async () => {
      stream.close();
      await this.refresh();
      this.#timer = setTimeout(() => this.#listen(), RETRY);
    };
  }
}
