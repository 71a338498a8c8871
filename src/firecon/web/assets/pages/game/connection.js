// One viewer's connection to a game. It mends itself, and says so while it is down.

import { ApiError } from "../../ui/api.js";
import { retry, Subscription } from "../../ui/connection.js";

/** @import { Step } from "../../games/contract.js" */
/** @import { GameState } from "#api" */

/** @param {unknown} error */
export const isStale = (error) => error instanceof ApiError && error.status === 409;

/**
 * Makes a request that the game may have overtaken, and says whether it was in time.
 * @type {(method: string, path: string, body?: object) => Promise<boolean>}
 */
export const unlessStale = (method, path, body) =>
  retry(method, path, body).then(
    () => true,
    (error) => (isStale(error) ? false : Promise.reject(error)),
  );

/** @type {(id: string, number?: number) => Promise<GameState>} a seat's or a spectator's, with no steps */
export const stateOf = (id, number) =>
  retry("GET", `/api/games/${id}?${number === undefined ? "" : `side=${number}&`}story=false`);

/**
 * @typedef {object} Watcher
 * @property {(state: GameState, number: number | null) => void} heard
 * @property {(number: number | null) => void} [rewound] the story is shorter, and must be opened afresh
 */

/** @type {Watcher[]} */
const watchers = [];

/**
 * For a part of the page that outlasts its viewers: it hears from every connection.
 * @param {Watcher} watcher
 */
export const watch = (watcher) => watchers.push(watcher);

/**
 * Nothing more can happen once a game is over, unless another player may yet ask for a rematch.
 * @param {GameState} state
 */
const isSettled = ({ summary: { result, rematch, seats } }) =>
  result &&
  (rematch || seats.every((seat) => seat.yours || seat.captain) || !seats.some((s) => s.yours));

/** @extends {Subscription<GameState>} */
export class Connection extends Subscription {
  /**
   * @param {string} id
   * @param {number | null} number
   * @param {object} events
   * @param {(state: GameState, steps: Step[], first: number) => void} events.heard steps are new or
   *   grown from `first`
   * @param {(error: unknown) => void} events.failed for good
   */
  constructor(id, number, events) {
    const path = /** @type {const} */ (`/api/games/${id}`);
    const query = number === null ? "" : `side=${number}`;
    /** @type {Step[]} */
    let steps = [];
    /** @type {number | undefined} */
    let takeBacks;
    const last = () => Math.max(0, steps.length - 1);
    super(`${path}/changes?${query}`, {
      fetch: () => retry("GET", `${path}?since=${last()}&${query}`),
      heard: (state) => {
        takeBacks ??= state.summary.take_backs;
        if (state.summary.take_backs !== takeBacks) {
          this.close();
          for (const { rewound } of watchers) rewound?.(number);
          return;
        }
        const since = last();
        const same = JSON.stringify(steps[since]) === JSON.stringify(state.steps[0]);
        steps = [...steps.slice(0, state.first_step), .../** @type {Step[]} */ (state.steps)];
        if (isSettled(state)) this.close();
        for (const { heard } of watchers) heard(state, number);
        events.heard(state, steps, same ? since + 1 : since);
      },
      failed: events.failed,
    });
  }
}
