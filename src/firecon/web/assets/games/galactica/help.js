// The game UI's teaching: why the game has paused, and how each decision goes.

import { foremost } from "./draft.js";

/** @import { Moment } from "../../../../draw/galactica/assets/units.js" */
/** @import { Editor } from "./types.js" */

/** @type {Record<string, string>} */
const NEWS = {
  launch: "launched",
  land: "landed",
  dive: "sent a Death Squad",
  switch: "began to phase",
  reveal: "appeared",
  sighting: "came in sight",
};

/** @type {Record<string, string>} */
const CHANCES = {
  dive: "can send Death Squads",
  plot: "can plot a phased move",
  move: "can move",
  cloak: "can switch QSE",
  land: "can land",
  launch: "can use the bays",
  fire: "can fire",
};

/** @param {string[]} tags */
const listed = (tags) =>
  tags.length > 4 ? `${tags.slice(0, 3).join(", ")} and ${tags.length - 3} more` : tags.join(", ");

/**
 * @param {Editor} editor
 * @param {Moment[]} recent the moments that may hold news
 */
export function whyPaused({ name, choices, page }, recent) {
  const { tags, nearest } = choices;
  if (name === "deploy") return "Only you see this set-up. It is filled in: change it, or commit.";
  if (name === "energy") return "A turn begins: set speeds and orders, then run.";
  const paused = `Paused in impulse ${choices.impulse}`;
  if (name in CHANCES) {
    const who = listed(foremost(choices).map(({ index }) => tags[index]));
    if (name === "fire" && who && !choices.units.some(({ direct }) => direct.planned?.length))
      return `${paused}: an enemy is close, but no standing order fires. ${who} still could.`;
    return who
      ? `${paused}: ${who} ${CHANCES[name]}.`
      : `${paused}, though no unit of yours can act: running on would tell the enemy so.`;
  }
  /** @type {Map<string, Set<string>>} */
  const news = new Map();
  /** @type {(what: string, unit: number) => unknown} */
  const note = (what, unit) => news.set(what, (news.get(what) ?? new Set()).add(tags[unit]));
  for (const { units, before, marks } of recent) {
    for (const { kind, unit, on } of name === "rebrief" ? marks : []) {
      // Switching off is told as appearing, and one's own craft are no sighting.
      const own = units[unit].card.side === page.side;
      if (kind in NEWS && on !== false && !(own && kind === "sighting")) note(NEWS[kind], unit);
    }
    units.forEach(({ place }, unit) => {
      const gone = ["destroyed", "safe", "disengaged"].includes(place);
      if (gone && before[unit].place !== place) note(place, unit);
    });
  }
  const told = [...news].map(([what, who]) => `${listed([...who])} ${what}`);
  if (!told.length && nearest !== null) told.push(`the nearest enemy is at range ${nearest}`);
  return `${paused}${name === "rebrief" ? ", before fire" : ""}: ${told.join("; ") || "as you asked"}.`;
}

const ORDERS =
  "Select a unit (keys N and P, or G for all flights), then click an enemy to pursue, a friend " +
  "to escort or a hex to go to. It follows that order until you change it.";
const PACE =
  "A turn has 32 impulses. “Run until something happens” stops for news and close shots, and " +
  "“Step” wherever a unit can act. Each of the three buttons commits your orders.";

/** @type {Record<string, string[]>} */
const HELP = {
  deploy: [],
  energy: [
    "New here? At every pause, press Suggest and then “Run until something happens”.",
    "Speed is the hexes moved this turn. A ship pays for it in energy, which repeats from last " +
      "turn. Sheets and tables are house values.",
    ORDERS,
  ],
  brief: [ORDERS, PACE],
  rebrief: ["The guns are about to fire, and you may change standing orders first.", PACE],
  dive: [
    "A Raider flight in a carrier's hex can send its Death Squads at a bay. Each is spent, " +
      "hit or miss. You are asked even when the flight holds none, so a pause reveals nothing.",
  ],
  plot: [
    "Phased craft move in secret. Click a marked hex, or leave the move to the standing order.",
    "If moves are plotted ahead, each click sets the next one. Unset moves go straight on.",
  ],
  move: [
    "Click a marked hex to move there, and again for another facing in the same hex.",
    "A unit must go straight for its turn mode before it turns. A fighter may snap once a turn.",
  ],
  cloak: [
    "A QSE switch takes effect on the next impulse, and the enemy sees it coming.",
    "A phased craft cannot fire on normal space, or be hit from it. The standing order " +
      "“Pop in” appears when an enemy is close ahead, and phases again after firing.",
  ],
  land: ["A flight in its ship's hex can land. After a turn aboard it is repaired and refuelled."],
  launch: [
    "A bay handles one flight, and then needs 8 impulses. “Launch when ready” does this for you.",
    "Flights that have been aboard for a turn can regroup instead.",
  ],
  fire: [
    "Each unit shows what its standing order will fire. Select it and click an enemy to change that.",
    "A weapon fires once a turn, and does more at short range. Both sides' shots land together.",
  ],
};

/** @param {string} decision */
export const help = (decision) => HELP[decision] ?? [ORDERS, PACE];
