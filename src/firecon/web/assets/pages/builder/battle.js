// The battle that is being built: its draft, what the server last said of it, and what is chosen.

import { Draft } from "../../ui/draft.js";
import { entriesOf, find } from "./keys.js";
import { updateUsualOrders } from "./orders.js";
import { followUnits } from "./references.js";

/** @import { BattleReview } from "#api" */
/** @import { Keys } from "../../ui/draft.js" */

/** @type {Record<string, {title: string, about: string, limit: number}>} */
export const GAMES = {
  galactica: { title: "Main game", about: "Ships and flights", limit: 500 },
  "galactica-duel": { title: "Duel", about: "Single fighters", limit: 20 },
  "galactica-quick": { title: "Quick game", about: "No sheets", limit: 50 },
};

/** @param {string} game */
export function blank(game) {
  const sides = ["Colonial", "Cylon"].map((name) => ({ name, units: [] }));
  return { keys: { name: "My battle", game, limit: GAMES[game].limit, sides }, rules: [] };
}

export class Battle {
  /** Its keys are a scenario as the API takes it: `keys`, and any files of `rules`. */
  draft = new Draft("battle", blank("galactica"));
  /** A line or a goal, and which of its hexes. */
  chosen = { place: "", nth: 0 };
  /** @type {(() => void)[]} */
  onChoosing = [];
  /** @type {BattleReview} */
  review = /** @type {any} */ (null); // nothing is drawn until the first has come

  /** @returns {Keys} a copy */
  get keys() {
    return this.draft.keys.keys;
  }

  get catalogue() {
    return this.review.catalogue;
  }

  /** Whether the server has said what this game is built from. */
  get isReady() {
    return this.review?.catalogue.game === this.keys.game;
  }

  entries(keys = this.keys) {
    return entriesOf(keys, this.catalogue);
  }

  /**
   * @param {(keys: Keys) => string | void} edit it may give the place to choose afterwards
   * @param {string} [field] the one typed in, which must then not be redrawn
   */
  change(edit, field) {
    const before = this.chosen;
    this.draft.change(({ keys }) => {
      const editAndChoose = () => {
        const place = edit(keys);
        if (place !== undefined) this.chosen = { place, nth: 0 };
      };
      followUnits(keys, this.catalogue, () =>
        updateUsualOrders(keys, this.catalogue, editAndChoose),
      );
    }, field);
    if (this.chosen !== before) this.choose(this.chosen.place);
  }

  /**
   * Changes one side, line or goal.
   * @param {string} place
   * @param {(part: Keys, keys: Keys) => string | void} edit
   * @param {string} [field]
   */
  changeAt(place, edit, field) {
    this.change((keys) => edit(find(keys, place), keys), field);
  }

  /** @param {string} place "" for nothing */
  choose(place, nth = 0) {
    this.chosen = { place, nth };
    for (const listener of this.onChoosing) listener();
  }

  /** @param {Keys} source */
  open(source) {
    this.chosen = { place: "", nth: 0 };
    this.draft.open(source);
  }
}
