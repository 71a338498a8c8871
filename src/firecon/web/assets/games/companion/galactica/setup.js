// The secret set-up: Death Squads, craft that start phased, ambushes and the captive.

import { html } from "../../../../../draw/assets/dom.js";
import { several, sum } from "../../../../../draw/assets/format.js";
import { hexName } from "../../../../../draw/galactica/assets/hexes.js";
import { stepper, tick } from "../../../ui/forms.js";
import { button } from "../../../ui/widgets.js";
import { drawAmbusher } from "../../galactica/controls.js";
import { block, hint } from "../controls.js";
import { askHex, oneOf, pose, titleOf } from "./controls.js";

/** @import { Context, MakeScreen } from "./types.js" */

/** @param {Context} context */
export function startingPlaces({ units }) {
  const placed = units.filter(({ place, hex }) => place === "on map" && hex);
  const lines = placed.map((unit) => html("p", "", `${titleOf(unit)}: ${pose(unit)}`));
  return block(html("h2", "", "Counters on the map"), ...lines);
}

/** @type {MakeScreen} */
export function setUp(context) {
  /** @type {Map<number, number>} */
  const squads = new Map();
  /** @type {Set<number>} */
  const phased = new Set();
  /** @type {Map<number, {hex: number, facing: number, fighters: number}>} */
  const lurking = new Map();
  /** @type {number | null} */
  let captive = null;
  /** @type {<T>(change: (value: T) => unknown) => (value: T) => void} */
  const drawn = (change) => (value) => {
    change(value);
    context.draw();
  };

  async function send() {
    /** @param {number} unit */
    const tag = (unit) => context.units[unit].card.tag;
    const lines = [
      ...[...squads].map(([unit, count]) => `${tag(unit)} squads ${count}`),
      ...[...phased].map((unit) => `${tag(unit)} start phased`),
      ...[...lurking].map(
        ([unit, { hex, facing, fighters }]) =>
          `${tag(unit)} start at ${hex} facing ${"ABCDEF"[facing]} fighters ${fighters}`,
      ),
      ...(captive === null ? [] : [`hide at ${context.play.set_up?.captive[captive]}`]),
    ];
    const text = lines.join("; ") || "pass";
    if (await context.act({ do: "deploy", text })) await context.act({ do: "done" });
  }

  /** @type {(ambush: {units: number[], distance: number}, largest: number) => HTMLElement} */
  function ambushForm({ units, distance }, largest) {
    const left = units.length - sum(units.map((unit) => lurking.get(unit)?.fighters ?? 0));
    const rows = units.flatMap((unit) => {
      const flight = lurking.get(unit);
      if (!flight) return [];
      const { tag } = context.units[unit].card;
      const set = drawn((/** @type {number} */ fighters) =>
        fighters ? lurking.set(unit, { ...flight, fighters }) : lurking.delete(unit),
      );
      const most = Math.min(largest, flight.fighters + left);
      const count = stepper(`${tag} fighters`, flight.fighters, [0, most], set);
      return html("div", "job", `${tag}: ${pose(flight)}`, count);
    });
    const free = drawAmbusher(units.filter((unit) => !lurking.has(unit)));
    const fighters = Math.min(left, largest);
    const place = () =>
      askHex("Where the flight waits", "Place it", (at) => {
        lurking.set(free, { ...at, fighters });
        context.draw();
      });
    return block(
      html("h2", "", `Ambush: ${several(left, "fighter")} to place`),
      hint(`Each flight starts phased, ${distance} or more hexes from every enemy ship.`),
      ...rows,
      button("Place a flight…", place, { key: "ambush", disabled: !left }),
    );
  }

  return () => {
    const { play, units, view } = context;
    const terms = play.set_up;
    if (!terms || !play.awaited.includes(view.seat ?? -1)) {
      return { body: [startingPlaces(context)], foot: [] };
    }
    const left = terms.squads - sum([...squads.values()]);
    const holders = terms.holders.map(({ unit, most }) => {
      const now = squads.get(unit) ?? 0;
      const set = drawn((/** @type {number} */ count) => squads.set(unit, count));
      const key = `${units[unit].card.tag} Death Squads`;
      const count = stepper(key, now, [0, Math.min(most, now + left)], set);
      return html("div", "job", titleOf(units[unit]), count);
    });
    const title = html("h2", "", `Death Squads: ${left} of ${terms.squads} to hide`);
    const phasing = terms.may_phase.map((unit) => {
      const set = drawn((/** @type {boolean} */ on) => phased[on ? "add" : "delete"](unit));
      return tick(`phased ${unit}`, `${titleOf(units[unit])} starts phased`, phased.has(unit), set);
    });
    const hide = drawn((/** @type {number} */ chosen) => (captive = chosen));
    const body = [
      html("p", "prompt", "Put out the counters, and set up your side in secret."),
      ...(terms.squads ? [block(title, ...holders)] : []),
      ...phasing,
      ...terms.ambushes.map((ambush) => ambushForm(ambush, terms.largest)),
      oneOf("Where the captive is held", terms.captive.map(hexName), captive, hide),
      startingPlaces(context),
    ];
    return { body, foot: [button("Ready", send, { key: "done", className: "primary" })] };
  };
}
