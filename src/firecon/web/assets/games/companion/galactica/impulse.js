// An impulse: who moves, what the side can do, and the way on.

import { html } from "../../../../../draw/assets/dom.js";
import { several } from "../../../../../draw/assets/format.js";
import { button } from "../../../ui/widgets.js";
import { block, captioned, chips, closing, confirm, form, hint } from "../controls.js";
import { dive, land, launch, plotter, popIn, switchOn } from "./activity.js";
import { askHex, pose, tagOf, titleOf, unitButton } from "./controls.js";
import { declareFire } from "./fire.js";
import { cardButtons } from "./sheets.js";

/** @import { Choice, Context, Counter, MakeScreen } from "./types.js" */

/** @type {(units: Counter[]) => (HTMLElement | string)[]} */
const tags = (units) => units.flatMap((unit) => [tagOf(unit), " "]);

/** @type {<T, K>(items: T[], keyOf: (item: T) => K) => Map<K, T[]>} */
const grouped = (items, keyOf) =>
  new Map(items.map(keyOf).map((key) => [key, items.filter((item) => keyOf(item) === key)]));

/** @param {Context} context */
function moves({ play, units }) {
  const groups = grouped(play.moves, ({ unit, hexes }) => {
    const { card, speed, turn_mode } = units[unit];
    return `${card.kind === "ship"} ${speed} ${turn_mode} ${hexes}`;
  });
  const rows = [...groups.values()].map((group) => {
    const [{ hexes, unit }] = group;
    const { speed, turn_mode } = units[unit];
    const far = html("b", "", hexes ? `${hexes} ${hexes > 1 ? "hexes" : "hex"}` : "may pivot");
    const who = html("span", "", ...tags(group.map(({ unit }) => units[unit])));
    return html("li", "", who, far, hint(`speed ${speed}, turn mode ${turn_mode}`));
  });
  const title = html("h2", "", rows.length ? "Move, in this order" : "No counter moves");
  return block(title, ...(rows.length ? [html("ol", "moves", ...rows)] : []));
}

/** @param {Context} context */
function chart({ play, units, impulses }) {
  const bySpeed = grouped(
    units.filter(({ place }) => place === "on map"),
    ({ speed }) => speed ?? 0,
  );
  const rows = [...bySpeed]
    .sort(([a], [b]) => a - b)
    .flatMap(([speed, group]) => {
      const { moves_on } = group[0];
      const cells = Array.from({ length: impulses }, (_, n) => {
        const look = `${moves_on.includes(n + 1) ? "moves" : ""} ${n + 1 === play.impulse ? "now" : ""}`;
        return html("i", look);
      });
      const track = Object.assign(html("div", "track", ...cells), {
        role: "img",
        ariaLabel: `Moves on impulses ${moves_on.join(", ") || "none"}`,
      });
      return [hint(`Speed ${speed}: `, ...tags(group)), track];
    });
  return rows;
}

/**
 * Anyone who is not ready may be in the middle of a shot.
 * @type {(context: Context, to: number) => unknown}
 */
function goOn({ play, view, act }, to) {
  if (view.seat === null) {
    const [first, ...rest] = play.awaited; // all are at this phone, so none is left behind
    for (const seat of rest) act({ do: "done" }, seat);
    return act({ do: "next", to }, first);
  }
  const names = play.awaited.filter((n) => n !== view.seat).map((n) => view.seats[n].name);
  const go = () => act({ do: "next", to });
  const warning = `Not ready yet: ${names.join(", ")}. Ask whether they mean to fire.`;
  return names.length ? confirm("Move everyone on?", warning, "Move on", go) : go();
}

/** @param {Context} context */
function offerChart(context) {
  const { play, impulses } = context;
  const options = Array.from({ length: impulses }, (_, n) =>
    closing(`${n + 1}`, () => goOn(context, n + 1), {
      label: `Go to impulse ${n + 1}`,
      disabled: n < play.impulse,
    }),
  );
  const advice = hint("Tap an impulse to go there. The moves on the way are added up.");
  form("Impulse chart", () => ({
    body: [...chart(context), advice, chips("Impulses", options, "big-boxes")],
  }))();
}

/** @param {Context} context */
function declared({ play, units, act }) {
  return play.shots.map(({ unit, target, range, guns }) => {
    const aim = `${units[unit].card.tag} at ${units[target].card.tag}`;
    const weapons = units[unit].card.kind === "flight" ? "" : `, ${several(guns.length, "weapon")}`;
    const withdraw = button("Withdraw", () => act({ do: "fire", unit, target, guns: [] }), {
      label: `Withdraw ${aim}`,
    });
    return html("div", "job", `Declared: ${aim}, range ${range}${weapons}`, withdraw);
  });
}

/** @param {Counter} craft */
function phasedNews(craft) {
  const { place, hidden, phased, switching, secrets } = craft;
  if (place !== "on map") return [];
  if (switching && phased) return [popIn(craft)];
  if (switching)
    return [hint(`${titleOf(craft)} is phasing. Lift its counter after this impulse.`)];
  const sighted = `Phased craft see each other: ${titleOf(craft)} is at ${pose(craft)}.`;
  return hidden && !secrets ? [html("p", "prompt waiting", sighted)] : [];
}

/** @param {Context} context */
export const news = (context) => [...context.units.flatMap(phasedNews), moves(context)];

/** @param {Context} context */
function areas({ play, units, act }) {
  /** @param {number} unit */
  const place = (unit) =>
    askHex(`Where ${titleOf(units[unit])} is`, "Put it there", (at) =>
      act({ do: "hex", unit, ...at }),
    );
  return play.areas.map(({ text, units: able }) => {
    const buttons = able.map((unit) => unitButton(units[unit], "hex", () => place(unit)));
    return captioned(`${text}, give its hex`, buttons, "units");
  });
}

/** @type {(context: Context) => string} */
function nextStop({ play, impulses }) {
  const stop = play.next_stop ?? 0;
  return stop > impulses ? "Ready to end turn" : `Ready for impulse ${stop}`;
}

/**
 * A shared phone, face up between the players. It shows only what both sides know.
 * @type {MakeScreen}
 */
export const onTheTable = (context) => () => {
  const { play, view, units, act } = context;
  const phased = view.sides.filter((_, side) =>
    units.some(({ card, place }) => card.side === side && place === "unseen"),
  );
  const body = [
    ...news(context),
    ...phased.map((side) => hint(`Any phased ${side} craft fly straight on, unless plotted.`)),
    hint("To fire, dive, launch, land or use a QSE, pick up the phone and tap your name."),
  ];
  const allReady = () => Promise.all(play.awaited.map((seat) => act({ do: "done" }, seat)));
  const foot = [
    button("Chart…", () => offerChart(context), { key: "chart" }),
    button(nextStop(context), allReady, { key: "done", className: "primary" }),
  ];
  return { body, foot };
};

/** @type {MakeScreen} */
export const impulse = (context) => () => {
  const { play, view, units, before, act, putDown } = context;
  /** @param {Choice} choice */
  const others = ({ unit }) => Number(units[unit].seat !== view.seat);
  const choices = play.choices.toSorted((a, b) => others(a) - others(b));
  /** @type {(label: string, key: string, able: (choice: Choice) => unknown, open: import("./activity.js").Activity) => HTMLElement} */
  const offer = (label, key, able, open) => {
    const buttons = choices
      .filter(able)
      .map((choice) => unitButton(units[choice.unit], key, () => open(context, choice)));
    return captioned(label, buttons, "units");
  };
  const damaged = units.filter((unit, n) => unit !== before[n]);
  const body = [
    offer("Dive, before anything moves", "dive", ({ dives }) => dives.length, dive),
    ...news(context),
    ...choices.flatMap((choice) => plotter(context, choice)),
    offer("Fire", "fire", ({ targets }) => targets.length, declareFire),
    ...declared(context),
    offer("Switch the QSE on", "phase", (each) => each.switch && !each.plot, switchOn),
    offer("Land", "land", ({ landings }) => landings.length, land),
    offer("Launch", "launch", (each) => each.launch !== null, launch),
    ...areas(context),
    ...(damaged.length ? [hint("Last changed"), ...cardButtons(context, damaged)] : []),
  ];
  if (putDown) {
    const options = { key: "put down", className: "primary" };
    return { body, foot: [button("Put the phone down", putDown, options)] };
  }
  const foot = play.done
    ? [
        button("Not ready", () => act({ do: "not_done" }), { key: "done", className: "aside" }),
        button("Move on…", () => goOn(context, play.next_stop ?? 0), {
          key: "move on",
          className: "aside",
        }),
      ]
    : [
        button("Chart…", () => offerChart(context), { key: "chart" }),
        button(nextStop(context), () => act({ do: "done" }), { key: "done", className: "primary" }),
      ];
  return { body, foot };
};
