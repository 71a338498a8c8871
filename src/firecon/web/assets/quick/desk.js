// The desk of the Galactica quick game.

import { reveal } from "../../../draw/assets/dom.js";
import { Roster } from "../../../draw/assets/roster.js";
import { framed } from "../../../draw/assets/viewport.js";
import { notice } from "../../../draw/galactica/assets/board.js";
import { centre, hexUnder, mapCorners } from "../../../draw/galactica/assets/hexes.js";
import { drawMap, unitsNear } from "../../../draw/galactica/assets/map.js";
import { momentsOf } from "../../../draw/galactica/assets/moments.js";
import { sheetsOf } from "../../../draw/galactica/assets/sheet.js";
import { castOf } from "../../../draw/galactica/assets/units.js";
import { Draft } from "./draft.js";
import { formOf } from "./form.js";
import { drawDraft } from "./overlay.js";

/** @import { MakeDesk } from "../contract.js" */
/** @import { Scene } from "../../../draw/galactica/assets/moments.js" */
/** @import { Moment, Setup } from "../../../draw/galactica/assets/units.js" */
/** @import { Offer } from "./draft.js" */

const CLOSE_UP = 9; // hex radii in sight while attacks are chosen

/** @type {Record<string, string[]>} */
const HELP = {
  move: [
    "Pick one of your units, then a lit hex. Enemies that it could attack from there show the odds.",
    "To join a friend's hex, choose it in the list. N picks the next unit. Commit when all are placed; the rest stay where they are.",
  ],
  attack: [
    "Pick one of your units, then a ringed enemy. Commit to roll the dice.",
    "You are asked again while attacks are left. Commit an empty order to end the phase.",
  ],
};

/** @type {MakeDesk} */
export const makeDesk = (page) => {
  /** @type {Setup} */
  let setup;
  /** @type {Roster} */
  let roster;
  /** @type {Moment[]} */
  let moments = [];
  /** @type {Draft | null} */
  let draft = null;
  /** @type {number | null} */
  let selected = null;
  let current = 0;
  let hovered = 0;

  function refresh() {
    const moment = moments[current];
    roster.show(sheetsOf(moment), selected, castOf(moment.marks));
    const focused = document.activeElement;
    const name =
      focused instanceof HTMLElement && page.form.contains(focused) && focused.dataset.name;
    const actions = { select, edit, handOver: page.handOver };
    page.form.replaceChildren(...(draft ? formOf(draft, moment.units, selected, actions) : []));
    const controls = [...page.form.querySelectorAll("button, select")];
    const again = controls.find((control) => control.getAttribute("data-name") === name);
    if (again instanceof HTMLElement) again.focus({ preventScroll: true });
    page.redraw();
  }

  /** @param {number | null} unit */
  function select(unit) {
    selected = unit;
    refresh();
    const [open, panel] = [page.form.querySelector(".open"), page.form.parentElement];
    if (open && panel) reveal(panel, open);
  }

  /** @param {() => void} change */
  function edit(change) {
    change();
    page.draft(draft?.text(moments[current].units) ?? "");
    refresh();
  }

  /** @param {number} step */
  function cycle(step) {
    const units = draft?.offers.map(({ unit }) => unit) ?? [];
    select(units.at((units.indexOf(selected ?? -1) + step) % units.length) ?? null);
  }

  /**
   * Whether a click gave the chosen unit an order.
   * @param {Draft} open
   * @param {number} hex
   * @param {number[]} near units
   */
  function command(open, hex, near) {
    const offer = open.offer(selected);
    if (!offer) return false;
    const units = moments[current].units;
    // A click on a friend picks it. A move into a friend's hex is chosen from the list.
    const friend = near.some((unit) => units[unit].hex === hex && open.offer(unit));
    if (offer.reach.includes(hex) && !friend) {
      edit(() => open.move(offer.unit, hex));
      return true;
    }
    const strike = offer.strikes.find(
      ({ verb, target }) => verb === "attack" && target === near[0],
    );
    if (!strike) return false;
    edit(() => open.strike(offer, strike));
    if (open.isSpent(offer)) select(open.offers.find((next) => !open.isSpent(next))?.unit ?? null);
    return true;
  }

  return {
    extend(steps) {
      const scenes = steps.map((step) => /** @type {Scene} */ (step.scene));
      moments = momentsOf(scenes);
      if (setup) return;
      setup = /** @type {Setup} */ (scenes[0].setup);
      roster = new Roster(page.roster, setup.sides, (n) => select(n === selected ? null : n));
      page.roster.prepend(notice("To win", setup.goals));
    },
    corners: () => mapCorners(setup),
    show(step) {
      current = step;
      refresh();
      return mapCorners(setup);
    },
    isRoutine(step) {
      const { units, before, marks } = moments[step];
      return !marks.length && units.every((unit, index) => unit.hex === before[index].hex);
    },
    draw(lens, progress) {
      const moment = moments[current];
      if (!draft) return drawMap(lens, setup, moment, selected, progress);
      // The last step's shots would be mistaken for the order's.
      const still = { ...moment, before: moment.units, marks: [] };
      const map = drawMap(lens, setup, still, selected);
      return [...map, ...drawDraft(lens, still, draft, selected, hovered)];
    },
    pick(lens, pixel) {
      const near = pixel ? unitsNear(lens, moments[current], pixel) : [];
      if (pixel && draft && command(draft, hexUnder(lens, setup, pixel), near)) return;
      // Tapping a heap again goes on to the next.
      select(near[near.indexOf(selected ?? -1) + 1] ?? null);
    },
    hover(lens, pixel) {
      const hex = pixel ? hexUnder(lens, setup, pixel) : 0;
      if (hex !== hovered && draft) page.redraw();
      hovered = hex;
    },
    key({ key, shiftKey }) {
      if (!draft || key.toLowerCase() !== "n") return false;
      cycle(shiftKey ? -1 : 1);
      return true;
    },
    open(decision) {
      const offers = /** @type {{units: Offer[]} | undefined} */ (decision?.choices)?.units ?? [];
      draft = decision && new Draft(decision.name === "move", offers, decision.handed);
      select(draft && !draft.moving ? (offers[0]?.unit ?? null) : null);
      const engaged = offers.flatMap(({ unit, strikes }) =>
        strikes.flatMap((s) => [unit, s.target]),
      );
      const places = engaged.map((unit) => centre(moments[current].units[unit].hex));
      if (places.length) page.frame(framed(places, CLOSE_UP));
    },
    previewed(preview, adopt) {
      if (!draft) return;
      const { instructions, done, prospects } = /** @type {Draft} */ (preview);
      draft.prospects = prospects;
      if (adopt) {
        Object.assign(draft, { instructions, done });
        refresh();
      }
      page.redraw();
    },
    help: (decision) => HELP[decision] ?? [],
  };
};
