// The controls of one unit's order. Each has a `data-key`, so that focus outlives a redraw.

import { html } from "../../../../draw/assets/dom.js";
import { toward } from "../../../../draw/assets/figures.js";
import { percent } from "../../../../draw/assets/format.js";
import { ask, button, para } from "../../ui/widgets.js";
import { aimAt, figureOf, targetsByWorth } from "./aiming.js";
import { placement, pointIn } from "./areas.js";
import { nudge } from "./gestures.js";
import { clashText } from "./help.js";
import { isRolling, moveText, nudged, setRolling, writeMove } from "./moves.js";
import { powerLine } from "./power.js";
import { copyToAll, formUp, setPart, stationOf } from "./stations.js";

/** @import { Child } from "../../../../draw/assets/dom.js" */
/** @import { ButtonOptions } from "../../ui/widgets.js" */
/** @import { Point } from "../../../../draw/assets/types.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Slot, Station, Unit } from "./types.js" */
/** @typedef {{draft: Draft, unit: Unit, changed: () => void}} Hand */

/**
 * Each button's face and name, and the turn and drive that it adds.
 * @type {(unit: Unit) => [string, string, Point][]}
 */
const nudgesOf = ({ vector }) => [
  ["◀ Port", "Turn a point to port", [-1, 0]],
  ["Starboard ▶", "Turn a point to starboard", [1, 0]],
  vector ? ["− Burn", "Less burn", [0, -1]] : ["− Slower", "Slower: less speed", [0, -1]],
  vector ? ["+ Burn", "More burn", [0, 1]] : ["+ Faster", "Faster: more speed", [0, 1]],
];

/**
 * Replacing controls that have not changed would close a menu, or swallow a click.
 * @type {(box: HTMLElement) => (parts: HTMLElement[], state?: string) => void}
 */
export function filler(box) {
  let drawn = "";
  return (parts, state = "") => {
    const look = parts.map((part) => part.outerHTML).join("") + state;
    if (look !== drawn) box.replaceChildren(...parts);
    drawn = look;
  };
}

/** @type {(hand: Hand, key: string, text: Child, act: () => void, more?: ButtonOptions) => HTMLButtonElement} */
function control({ unit, changed }, key, text, act, more) {
  const press = () => {
    act();
    changed();
  };
  return button(text, press, { key: `${unit.tag} ${key}`, ...more });
}

/** @type {(hand: Hand, label: string, on: boolean, set: (on: boolean) => void, disabled?: boolean) => HTMLElement} */
const toggle = (hand, label, on, set, disabled = false) =>
  control(hand, label, `${on ? "✓ " : ""}${label}`, () => set(!on), { pressed: on, disabled });

/**
 * There is none while it would hold only one choice.
 * @type {(hand: Hand, slot: Slot) => HTMLElement[]}
 */
function menu({ draft, unit, changed }, slot) {
  if (!slot.options.length && !draft.lines.get(slot.key)) return [];
  const select = html("select", "", new Option(slot.idle, ""));
  select.dataset.key = slot.key;
  for (const option of slot.options) {
    // The figure goes first, since a narrow menu cuts off the end of a long name.
    const mean = option.mean === undefined || option.emp ? "" : `${option.mean.toFixed(1)} at `;
    const item = new Option(mean + option.label, option.text);
    item.disabled = !draft.allows(unit, slot, option);
    if (item.disabled && option.needs?.length) item.append(` (screened by ${option.needs})`);
    select.append(item);
  }
  const line = draft.lines.get(slot.key) ?? "";
  if (line && !draft.chosen(slot)) {
    select.append(new Option(line.slice(unit.tag.length + 1), line));
  }
  select.value = line;
  select.selectedIndex = Math.max(0, select.selectedIndex);
  select.addEventListener("change", () => {
    draft.set(unit, slot.key, select.value);
    changed();
  });
  return [html("label", "ft-slot", html("span", "", slot.label), select)];
}

/** @type {(hand: Hand, slot: Slot) => HTMLElement} */
function rack(hand, { key, label }) {
  const { draft, unit } = hand;
  const at = pointIn(draft.lines.get(key));
  const open = draft.slot === key;
  const unplaced = draft.name === "stage" ? "straight on" : "not launched";
  const state = at ? `at ${at.map((value) => value.toFixed(1)).join(", ")}` : unplaced;
  const pick = toggle(hand, label, open, () => {
    draft.slot = key;
  });
  pick.textContent = `${open ? "▸ " : ""}${label}`;
  const row = html("div", "ft-rack", pick, html("span", "ft-dim", state));
  if (at) row.append(control(hand, `keep ${key}`, "Remove", () => draft.set(unit, key, "")));
  return row;
}

/**
 * A spinal mount may aim at a point instead, straight ahead until the player moves it.
 * @type {(hand: Hand, slot: Slot) => HTMLElement[]}
 */
function pointer(hand, { key, label, area, options }) {
  if (!area?.strip) return [];
  const { draft, unit } = hand;
  const open = draft.slot === key && pointIn(draft.lines.get(key)) !== null;
  const pick = toggle(hand, `Aim ${label} at a point`, open, (on) => {
    draft.slot = on ? key : "";
    const ahead = toward([0, 0], area.sectors?.[0] ?? 0, area.reach / 2);
    /** @type {Point} */
    const at = [unit.at[0] + ahead[0], unit.at[1] - ahead[1]];
    draft.set(unit, key, on ? placement(unit.at, area, at) : "");
  });
  const hint = "Pick a point or a group on the table. The ship can then use no thrust next turn.";
  const hints = open || !options.length ? [html("p", "ft-dim", hint)] : [];
  return [html("div", "ft-buttons", pick), ...hints];
}

/** @param {number} course */
function clockPoint(course) {
  const needle = html("span", "ft-needle", "↑");
  needle.style.rotate = `${course * 30}deg`;
  return html("span", "", needle, `${course}`);
}

/** @param {Hand} hand */
function wheel(hand) {
  const { draft, unit } = hand;
  const buttons = nudgesOf(unit).map(([face, label, by]) => {
    const ariaDisabled = `${!nudged(draft, unit, by)}`;
    return control(hand, label, face, () => nudge(draft, unit, by), { label, ariaDisabled });
  });
  const ghost = draft.ghosts.get(unit.tag);
  const parts = [html("div", "ft-buttons wide ft-wheel", ...buttons)];
  if (ghost && ghost.facings.length > 1) {
    const faces = [...ghost.facings]
      .sort((a, b) => a[0] - b[0])
      .map(([course, text]) => {
        const more = { pressed: course === ghost.course, ariaLabel: `Face ${course}`, title: text };
        const face = () => writeMove(draft, unit, text);
        return control(hand, `face ${course}`, clockPoint(course), face, more);
      });
    parts.push(html("p", "ft-dim", "Then face:"), html("div", "ft-clock", ...faces));
  }
  return parts;
}

/** @type {(hand: Hand, station: Station) => HTMLElement[]} */
function starting(hand, { slowest, fastest }) {
  const { draft, unit } = hand;
  const { course, velocity } = stationOf(draft, unit);
  const courses = Array.from({ length: 12 }, (_, index) => {
    const point = index + 1;
    const more = { pressed: point === course, label: `Course ${point}` };
    const set = () => setPart(draft, unit, "course", point);
    return control(hand, `course ${point}`, clockPoint(point), set, more);
  });
  /** @type {(face: string, label: string, to: number) => HTMLElement} */
  const step = (face, label, to) => {
    const legal = to >= slowest && to <= fastest;
    const set = () => legal && setPart(draft, unit, "velocity", to);
    return control(hand, label, face, set, { label, ariaDisabled: `${!legal}` });
  };
  const speed = html("span", "ft-velocity", "Velocity ", html("b", "", `${velocity}`));
  speed.append(html("span", "ft-dim", ` (${slowest} to ${fastest})`));
  const steps = [
    step("− Slower", "Slower: less speed", velocity - 1),
    step("+ Faster", "Faster: more speed", velocity + 1),
  ];
  const fleet = [
    control(hand, "all", "Same for all", () => copyToAll(draft, unit), {
      title: "Give all ships this course and velocity",
    }),
    control(hand, "form up", "Form up on this ship", () => formUp(draft, unit), {
      title: "Bring all ships round this one, with its course and velocity",
    }),
  ];
  return [
    html("div", "ft-clock", ...courses),
    html("div", "ft-buttons wide", speed, ...steps),
    ...(draft.own.length > 1 ? [html("div", "ft-buttons wide", ...fleet)] : []),
  ];
}

/**
 * What the player should know of the move that is chosen.
 * @param {Hand} hand
 */
function cautions({ draft, unit }) {
  const { danger, safe } = draft.ghosts.get(unit.tag) ?? {};
  const jumping = draft.lines.has(`${unit.tag} jump`);
  return [
    ...(jumping ? [html("p", "ft-dim", draft.choices.jumping ?? "")] : []),
    ...(danger ? [html("p", "ft-warning", `⚠ ${danger}.`)] : []),
    ...(safe ? [html("p", "ft-safe", "✓ Leaves by your safe edge, at no cost.")] : []),
  ];
}

/**
 * It keeps its place while the server works, so that the controls below do not jump.
 * @type {(draft: Draft, tag: string) => HTMLElement}
 */
function oddsLine({ odds }, tag) {
  const found = odds?.[tag];
  const waiting = odds ? "no exact odds for this shot" : "working out the odds…";
  const lead = found ? `${found.hull_mean.toFixed(1)} hull lost, kill ${percent(found.kill)}` : "";
  const rows = found?.thresholds.map(({ row, chance }) => `row ${row}: ${percent(chance)}`) ?? [];
  const detail = html(
    "span",
    "ft-dim",
    rows.length ? `Threshold at ${rows.join(" · ")}` : "\u00a0",
  );
  return html("p", "ft-odds", html("b", "", tag), ` ${lead || waiting}`, html("br", ""), detail);
}

/** @param {Hand} hand */
function targetList(hand) {
  const { draft, unit } = hand;
  const aimed = new Set(draft.allChosen(unit).map(({ target }) => target));
  const targets = targetsByWorth(unit);
  const chips = targets.map(({ tag, name, note, figure }) => {
    const title = `${tag} ${name}: ${note}, expected damage ${figure}`;
    const more = { className: "ft-target", title, pressed: aimed.has(tag) };
    const chip = control(
      hand,
      `aim ${tag}`,
      aimed.has(tag) ? "◎ " : "",
      () => aimAt(draft, unit, tag),
      more,
    );
    chip.append(html("b", "", tag), ` ${figure}`);
    return chip;
  });
  const blocked = (unit.blocked ?? []).map(({ tag, name, note }) => `${tag} ${name} is ${note}. `);
  if (!chips.length) {
    const why = unit.idle ?? "Nothing that it can hurt is in its arcs.";
    return [html("p", "ft-dim", `${why} `, ...blocked)];
  }
  const hold = toggle(hand, "Hold", !draft.linesOf(unit).length, (on) =>
    on ? draft.clear(unit) : aimAt(draft, unit),
  );
  const chosen = targets.filter(({ tag }) => aimed.has(tag));
  const notes = chosen.map(({ tag, name, note }) => `${tag} ${name}: ${note}. `);
  return [
    html("div", "ft-buttons", ...chips, hold),
    ...chosen.map(({ tag }) => oddsLine(draft, tag)),
    html("p", "ft-dim ft-later", ...notes, ...blocked, `${unit.note}.`),
  ];
}

/** @param {Unit} unit */
const groupsOf = ({ slots }) => slots.filter(({ key }) => key.includes(" launch "));

/** @param {Unit} unit */
function launchesAll(unit) {
  const groups = groupsOf(unit);
  const tubed = groups.filter(({ options }) => options[0].claim);
  return groups.length > 1 && tubed.length <= (unit.limit ?? 0);
}

/**
 * A jump is for good, so it is explained first.
 * @type {(hand: Hand, slot: Slot) => HTMLElement}
 */
function flip(hand, slot) {
  const { key, label, options } = slot;
  const { draft, unit, changed } = hand;
  const act = () => {
    draft.set(unit, key, options[0].text);
    changed();
  };
  const noTube =
    !draft.lines.has(key) && Boolean(options[0].claim) && !draft.allows(unit, slot, options[0]);
  // Beside "Launch all", a group goes by its tag.
  const face = launchesAll(unit) ? label.replace(/^Launch /, "") : label;
  const made = toggle(
    hand,
    face,
    draft.lines.has(key),
    (on) => {
      const jump = [{ title: "Plot the jump", act, look: "primary" }];
      if (!on) draft.set(unit, key, "");
      else if (!key.endsWith(" jump")) act();
      else ask(`Jump ${unit.tag} ${unit.name} away?`, [para(draft.choices.jumping ?? "")], jump);
    },
    noTube,
  );
  if (face !== label) made.ariaLabel = label;
  return made;
}

/** @param {Hand} hand */
function switches(hand) {
  const { draft, unit } = hand;
  const found = unit.slots
    .filter(({ idle, area }) => !idle && !area)
    .map((slot) => flip(hand, slot));
  const ghost = draft.ghosts.get(unit.tag);
  if (unit.helm && ghost) {
    const rolling = isRolling(draft, unit);
    const barred = !rolling && !ghost.mayRoll;
    found.push(toggle(hand, "Roll", rolling, (on) => setRolling(draft, unit, on), barred));
    for (const [label, on, text] of ghost.trims) {
      found.push(toggle(hand, label, on, () => writeMove(draft, unit, text ?? ""), text === null));
    }
  }
  const groups = groupsOf(unit);
  if (launchesAll(unit)) {
    const all = groups.every(({ key }) => draft.lines.has(key));
    const launch = (/** @type {boolean} */ on) => {
      for (const { key, options } of groups) draft.set(unit, key, on ? options[0].text : "");
    };
    found.unshift(toggle(hand, "Launch all", all, launch));
  }
  return found.length ? [html("div", "ft-buttons", ...found)] : [];
}

/** @type {(draft: Draft, unit: Unit) => string} */
function missileWords(draft, unit) {
  const [, side, points, far] = moveText(draft, unit).match(/^(?:([PS])(\d) )?fly (.+)$/i) ?? [];
  const turn = side ? `Turns ${points} to ${/p/i.test(side) ? "port" : "starboard"}, f` : "F";
  return far ? `${turn}lies ${far} mu.` : "Flies straight on.";
}

/**
 * The chosen move in words. It keeps its height, so that the buttons below stay under the finger.
 * @param {Hand} hand
 */
export function outcome(hand) {
  const { draft, unit } = hand;
  if (!unit.helm) return [];
  const { clash } = draft;
  const words = draft.ghosts.get(unit.tag)?.words ?? missileWords(draft, unit);
  const note = clash
    ? html("span", "ft-warning", `⚠ ${clashText(clash)}`)
    : html("span", "ft-dim", unit.note ?? "");
  const undo = clash
    ? [control(hand, "undo", "Undo", () => draft.undo(), { className: "ft-undo" })]
    : [];
  return [html("p", "", html("span", "ft-words", words), " ", note), ...undo];
}

/** @param {Hand} hand */
export function controls(hand) {
  const { unit } = hand;
  const noted = unit.note && !unit.targets && !unit.helm;
  const note = noted
    ? [html("p", `ft-dim${unit.station ? " ft-later" : ""}`, unit.note ?? "")]
    : [];
  if (unit.station) return [...note, ...starting(hand, unit.station), ...cautions(hand)];
  return [
    ...note,
    ...(unit.helm ? wheel(hand) : []),
    ...(unit.targets ? targetList(hand) : []),
    ...powerLine(hand.draft, unit),
    ...unit.slots.flatMap((slot) =>
      slot.idle
        ? [...menu(hand, slot), ...pointer(hand, slot)]
        : slot.area
          ? [rack(hand, slot)]
          : [],
    ),
    ...switches(hand),
    ...(unit.deck ? [html("p", "ft-dim", unit.deck)] : []),
    ...(unit.helm ? cautions(hand) : []),
  ];
}

/** @type {(draft: Draft, unit: Unit) => string} */
export function summaryOf(draft, unit) {
  if (draft.handed.has(unit.tag)) return "captain's orders";
  const ghost = draft.ghosts.get(unit.tag);
  if (unit.station) {
    const { course, velocity } = stationOf(draft, unit);
    return `${ghost?.danger ? "⚠ " : ""}course ${course}, velocity ${velocity}`;
  }
  if (unit.helm && ghost) {
    const extras = unit.slots.flatMap(({ key }) =>
      draft.lines.has(key) ? [key.split(" ")[1]] : [],
    );
    if (ghost.safe && !ghost.danger) return "✓ leaves safely";
    const heading = `${unit.vector ? "facing" : "course"} ${ghost.course}`;
    const move = [...new Set(extras)].join(", ") || `${heading}, velocity ${ghost.velocity}`;
    return `${ghost.danger ? "⚠ " : ""}${move}`;
  }
  if (unit.targets) {
    const shots = draft.allChosen(unit);
    const worth = targetsByWorth(unit)[0]?.figure ?? "0.0";
    if (unit !== draft.unit) return unit.partial ? `nearest: ${worth}` : `up to ${worth}`;
    if (shots.length) return `expect ${figureOf(shots)} damage`;
    return draft.linesOf(unit).length ? "fires at a point" : "holds fire";
  }
  const lines = draft.linesOf(unit);
  if (draft.name === "launch") {
    const racks = unit.slots.filter(({ key }) => !key.includes(" fuse "));
    return `launches ${racks.filter(({ key }) => draft.lines.has(key)).length} of ${racks.length}`;
  }
  if (unit.slots[0]?.area) return lines[0]?.slice(unit.tag.length + 1) ?? "";
  if (draft.isOpen(unit)) return "";
  const targets = new Set(draft.allChosen(unit).map(({ target, label }) => target ?? label));
  return [...targets].join(", ");
}
