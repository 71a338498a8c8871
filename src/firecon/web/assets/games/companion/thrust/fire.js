// A shot: the ship, the target, the range and the arc, and then Fire.

import { html } from "../../../../../draw/assets/dom.js";
import { percent, several, tallied } from "../../../../../draw/assets/format.js";
import { messageOf } from "../../../ui/api.js";
import { button } from "../../../ui/widgets.js";
import {
  bringIntoView,
  captioned,
  closing,
  commander,
  hint,
  isOwn,
  NumberPad,
  pick,
  twoLines,
  unitLabel,
} from "../controls.js";
import { nearButtons, withRange } from "./forms.js";

/** @import { FireChoices, ShotAnswer, WeaponAnswer } from "#api" */
/** @import { Context, MakeScreen, Screen } from "./types.js" */

const ARCS = {
  FP: "Fore port",
  F: "Fore",
  FS: "Fore starboard",
  AP: "Aft port",
  A: "Aft",
  AS: "Aft starboard",
};

const ONE_SHOTS = "Weapons that use something up fire only if you tap them below.";

/** @param {ShotAnswer} answer */
function odds({ weapons, mean, any_damage, threshold, kill }) {
  const chances = Object.entries({ hit: any_damage, threshold, kill }).flatMap(([name, chance]) =>
    chance ? [`${name} ${percent(chance)}`] : [],
  );
  const firing = tallied(weapons.filter(({ chosen }) => chosen).map(({ name }) => name));
  const kept = weapons.some(({ one_shot, chosen, why_not }) => one_shot && !chosen && !why_not);
  return [
    html("b", "", firing),
    hint([`${mean.toFixed(1)} damage on average`, ...chances].join(" · ")),
    ...(kept ? [hint(ONE_SHOTS)] : []),
  ];
}

class Shot {
  ship = "";
  target = "";
  arc = "";
  dust = false;
  astern = false;
  /** @type {number | null} the spinal mount, if it is that which fires */
  strip = null;
  /** @type {import("#api").DistanceView[]} what is in its strip */
  near = [];
  /** @type {{system: number, aim: number | null, load: number}[] | null} null for the usual ones */
  weapons = null;
  /** @type {ShotAnswer | null} */
  answer = null;
  fault = "";
  asked = "";
  fired = ""; // the ship's weapons that had fired when this was begun
  sending = false;

  /** @param {() => void} draw */
  constructor(draw) {
    this.range = new NumberPad("Range in mu", () => {
      this.weapons = null;
      draw();
    });
  }

  /** Null until all of it is given. */
  get solution() {
    const { ship, target, arc, dust, astern, weapons } = this;
    const range = this.range.value;
    return ship && target && arc && range !== null
      ? { ship, target, range, arc, dust, astern, weapons }
      : null;
  }
}

/** @type {(context: Context, shot: Shot, answer: ShotAnswer) => HTMLElement[]} */
function weaponList({ draw, fleets }, shot, { weapons }) {
  /** @type {(weapon: WeaponAnswer, chosen: boolean, aim?: number | null, load?: number) => void} */
  const choose = (weapon, chosen, aim = weapon.aim, load = weapon.load) => {
    const held = shot.weapons ?? weapons.filter((each) => each.chosen);
    const others = held.filter(({ system }) => system !== weapon.system);
    shot.weapons = [...others, ...(chosen ? [{ ...weapon, aim, load }] : [])].map(
      ({ system, aim, load }) => ({ system, aim, load }),
    );
    draw();
  };
  const { systems } = fleets.card(shot.target);
  const bearing = weapons
    .filter(({ why_not }) => !why_not)
    .flatMap((weapon) => {
      const { system, name, dice, mean, aims, aim, must_aim, loads, cost } = weapon;
      const chosen = shot.weapons?.some((each) => each.system === system) ?? weapon.chosen;
      const facts = `${dice} ${dice === 1 ? "die" : "dice"} · ${mean.toFixed(1)}${cost && ` · ${cost}`}`;
      const toggle = button(
        twoLines(`${name} #${system + 1}`, facts),
        () => choose(weapon, !chosen),
        { key: `weapon ${system}`, pressed: chosen },
      );
      if (loads.length) {
        const options = () =>
          loads.map(({ load, label }) =>
            closing(label, () => choose(weapon, true, aim, load), { key: `load ${load}` }),
          );
        const now = loads.find(({ load }) => load === weapon.load)?.label ?? "";
        const change = () => pick(`${name} #${system + 1}`, options());
        return [toggle, button(twoLines("Change…", now), change, { key: `loads ${system}` })];
      }
      if (!aims.length) return [toggle];
      const marks = () => [
        ...(must_aim ? [] : [closing("No system", () => choose(weapon, true, null))]),
        ...aims.map((mark) =>
          closing(`${systems[mark].name} #${mark + 1}`, () => choose(weapon, true, mark)),
        ),
      ];
      const aimed = aim === null ? "No system" : systems[aim].name;
      return [toggle, button(twoLines("Aim…", aimed), () => pick(`Aim the ${name}`, marks()))];
    });
  const idle = weapons
    .filter(({ why_not }) => why_not)
    .map(({ system, name, why_not }) => hint(`${name} #${system + 1}: ${why_not}`));
  const summary = html("summary", "hint", `${several(idle.length, "weapon")} cannot fire`);
  const reasons = html("details", "", summary, ...idle);
  reasons.dataset.key = "idle";
  return [
    captioned("Dice and average damage. Tap one to fire it or hold it", bearing, "halves"),
    ...(idle.length ? [reasons] : []),
  ];
}

/** @type {MakeScreen} */
export function fire(context) {
  let shot = new Shot(context.draw);
  /** @type {Set<number>} that this seat fires for */
  const sides = new Set();

  /** @param {Partial<Shot>} change */
  function set(change) {
    Object.assign(shot, { weapons: null }, change);
    context.draw();
  }

  /** @type {(ship: string, target?: string) => void} a new pair needs a new measurement */
  function begin(ship, target = "") {
    const targets = context.play.choices.fire.find((each) => each.ship === ship)?.targets ?? [];
    const fired = `${context.fleets.ship(ship)?.fired}`;
    const only = targets.length === 1 ? targets[0] : "";
    shot = Object.assign(new Shot(context.draw), { ship, fired, target: target || only });
  }

  function askOdds() {
    const [mine, solution] = [shot, shot.solution];
    const asked = JSON.stringify([solution, context.view.steps.at(-1)?.id]);
    if (asked === mine.asked) return;
    mine.asked = asked;
    if (!solution) return void Object.assign(mine, { answer: null, fault: "" });
    context
      .ask({ ask: "shot", ...solution })
      .then(
        (answer) => ({ answer, fault: answer.refusal }),
        (error) => ({ answer: null, fault: messageOf(error) }),
      )
      .then((heard) => {
        if (mine.asked !== asked) return;
        Object.assign(mine, heard);
        context.draw();
      });
  }

  async function send() {
    const mine = shot;
    mine.sending = true;
    context.draw();
    await context.act({ do: "fire", ...mine.solution });
    mine.sending = false;
    context.draw();
  }

  /** @type {(ship: string, target?: string) => void} */
  function choose(ship, target) {
    begin(ship, target);
    context.draw();
    bringIntoView(".odds");
  }

  /** @type {(firer: FireChoices, system: number) => Screen} */
  function stripForm({ ship, strips }, system) {
    const mine = shot;
    const {
      name = "",
      instruction = "",
      units = [],
    } = strips.find((each) => each.system === system) ?? {};
    const asked = { title: ship, units, ranged: true, near: mine.near };
    const buttons = nearButtons(context, asked, (unit, range) =>
      set({ near: withRange(mine.near, unit, range) }),
    );
    const send = () => context.act({ do: "strip", ship, system, near: mine.near });
    return {
      body: [captioned(instruction, buttons, "units")],
      next: button(`Fire ${name}`, send, { id: "fire", key: "fire", className: "primary" }),
    };
  }

  /** @param {FireChoices} firer */
  function measurement({ arcs, reach, fire_controls, beta_arcs }) {
    const keys = Object.entries(ARCS).map(([arc, label]) => {
      const options = { key: `arc ${arc}`, label: `${arc}: ${label}`, pressed: arc === shot.arc };
      return button(arc, () => set({ arc }), { ...options, disabled: !arcs.includes(arc) });
    });
    const { answer, fault, dust, astern, range } = shot;
    const blind = button("Within a point of dead astern", () => set({ astern: !astern }), {
      key: "astern",
      pressed: astern,
    });
    const missing = [range.value === null ? "range" : "", shot.arc ? "" : "arc"].filter(Boolean);
    const ready = [
      `It reaches ${reach} mu, and has ${several(fire_controls, "fire control")} free`,
      ...context.fleets.ship(shot.ship).notes,
    ].join(". ");
    const wanted = missing.length
      ? [html("b", "", `Give the ${missing.join(" and the ")}`), hint(`${ready}.`)]
      : [];
    const bears = !answer || answer.weapons.some(({ why_not }) => !why_not);
    const why = html(
      "span",
      "error",
      bears ? fault : "No weapon can fire at that range in that arc.",
    );
    const unchosen = bears && answer && !answer.weapons.some(({ chosen }) => chosen);
    const ask = html("b", "", "Tap a weapon below to fire it");
    const said = unchosen ? [ask] : fault ? [why] : answer ? odds(answer) : wanted;
    return [
      html("div", "beside", range.box, captioned(`Arc from ${shot.ship}`, keys, "thirds")),
      ...(beta_arcs && shot.arc.startsWith("A") ? [blind] : []),
      range.keys,
      Object.assign(html("div", range.value === null ? "odds" : "odds measured", ...said), {
        role: "status",
      }),
      ...(answer ? weaponList(context, shot, answer) : []),
      button("Through dust", () => set({ dust: !dust, weapons: shot.weapons }), {
        key: "dust",
        pressed: dust,
      }),
    ];
  }

  return () => {
    const { play, fleets } = context;
    const firers = play.choices.fire;
    const unfired = firers.filter(({ ship, has_fired }) => !has_fired && isOwn(context, ship));
    const current = () => firers.find(({ ship }) => ship === shot.ship);
    // The form stays as it is until the shot has been rolled, since real dice may be cancelled.
    const spent = !current() || shot.fired !== `${fleets.ship(shot.ship).fired}`;
    if (spent) begin(unfired.length === 1 ? unfired[0].ship : "");
    if (shot.target && !current()?.targets.includes(shot.target)) begin(shot.ship);
    askOdds();
    const firer = current();
    // A ship keeps its place once it has nothing left to fire.
    for (const { ship } of firers) sides.add(fleets.ship(ship).side);
    const ships = play.ships
      .filter(({ side, fate }) => sides.has(side) && fate === "fighting")
      .sort((a, b) => Number(b.yours) - Number(a.yours))
      .map(({ tag }) => {
        const choices = firers.find(({ ship }) => ship === tag);
        const fired = choices ? choices.has_fired : fleets.ship(tag).fired.length > 0;
        const note = fired ? "fired" : choices ? commander(context, tag) : "cannot fire";
        const label = unitLabel(context, tag, note);
        return button(label, () => choose(tag), {
          key: `firer ${tag}`,
          pressed: tag === shot.ship,
          disabled: !choices,
        });
      });
    const targets = (firer?.targets ?? []).map((tag) => {
      const label = unitLabel(
        context,
        tag,
        fleets.ship(tag).fate === "hulk" ? "hulk" : fleets.hull(tag),
      );
      return button(label, () => choose(shot.ship, tag), {
        key: `target ${tag}`,
        pressed: tag === shot.target,
      });
    });
    const strips = (firer?.strips ?? []).map(({ system, name }) =>
      button(`${name} #${system + 1}`, () => set({ strip: system, target: "" }), {
        key: `strip ${system}`,
        pressed: system === shot.strip,
      }),
    );
    const body = [
      captioned("Which ship fires?", ships, "units"),
      captioned("At which target?", targets, "units"),
      captioned("Or fire a spinal mount", strips, "halves"),
    ];
    if (firer && shot.strip !== null) {
      const form = stripForm(firer, shot.strip);
      return { ...form, body: [...body, ...form.body] };
    }
    if (!firer || !shot.target)
      return {
        body,
        next: unfired.length
          ? button("Fire", send, { id: "fire", className: "primary", disabled: true })
          : undefined,
      };
    const disabled = !shot.solution || Boolean(shot.fault) || shot.sending;
    const next = button(`Fire at ${shot.target}`, send, {
      id: "fire",
      key: "fire",
      className: "primary",
      disabled,
    });
    return { body: [...body, ...measurement(firer)], next };
  };
}
