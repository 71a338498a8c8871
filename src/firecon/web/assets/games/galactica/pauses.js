// Why the game has paused: what has happened since the last decision, and what there is to decide.

import { capital, sum } from "../../../../draw/assets/format.js";
import { hexName } from "../../../../draw/galactica/assets/hexes.js";
import { marksSince } from "../../../../draw/galactica/assets/units.js";
import { recall, remember } from "../../ui/storage.js";
import { nameOf } from "./controls.js";
import { mostUrgent } from "./draft.js";
import { allCommanded } from "./standing.js";
import { troubleOf } from "./wording.js";

/** @import { Bookmark, Mark, Moment } from "../../../../draw/galactica/assets/units.js" */
/** @import { Editor } from "./types.js" */

const MOST_NEWS = 6;
const MOST_NAMED = 2; // more units than this go by their tags
const MOST_NAMED_NEWS = 3; // and all do in more news than this, to leave a phone room for the form

/** Where the story stood at a side's last two decisions. It outlasts a reload. */
export class Bookmarks {
  /** @type {(Bookmark & {key: string})[]} the latest first */
  #kept;
  #name;

  /** @param {number | null} side */
  constructor(side) {
    this.#name = `paused ${location.pathname} ${side}`;
    this.#kept = JSON.parse(recall(this.#name) ?? "[]");
  }

  /**
   * @param {string} decision
   * @param {Moment[]} moments
   */
  open(decision, moments) {
    const here = { step: moments.length - 1, marks: moments[moments.length - 1].marks.length };
    const key = `${decision} ${here.step} ${here.marks}`;
    if (this.#kept[0]?.key === key) return;
    this.#kept = [{ key, ...here }, ...this.#kept.slice(0, 1)];
    remember(this.#name, JSON.stringify(this.#kept));
  }

  /** @type {(deciding: boolean) => Bookmark | undefined} of the last decision that was made */
  last = (deciding) => this.#kept[+deciding];
}

/** @type {(editor: Editor, units: number[], named?: number) => string} */
function listed(editor, units, named = MOST_NAMED) {
  if (units.length <= named) return units.map((unit) => nameOf(editor, unit)).join(" and ");
  const tags = units.toSorted((a, b) => a - b).map((unit) => editor.choices.tags[unit]);
  return tags.length > 4
    ? `${tags.slice(0, 3).join(", ")} and ${tags.length - 3} more`
    : tags.join(", ");
}

/**
 * A mark as news, after its rank: the lower, the more it matters.
 * @type {(editor: Editor, mark: Mark) => [number, string] | undefined}
 */
function asNews(editor, { kind, unit, target = 0, hex = 0, found, on }) {
  const { card, place, carrying } = editor.units[unit];
  const own = card.side === editor.page.side;
  /** @type {Record<string, [number, string] | false | undefined>} */
  const news = {
    search: [0, found ? `found ${carrying}` : `found nobody at ${hexName(hex)}`],
    dive: [1, `dived on ${nameOf(editor, target)}`],
    fate: [2, { safe: "got through", disengaged: "fled" }[place] ?? "destroyed"],
    arrival: [3, "arrived"],
    reveal: [3, "appeared"],
    sighting: !own && [3, "came in sight"],
    empty: [own ? 3 : 6, "ran out of ammunition"],
    launch: [own ? 6 : 5, "launched"],
    land: [6, "landed"],
    switch: on && [7, "phased"],
  };
  return news[kind] || undefined;
}

/**
 * @param {Editor} editor
 * @param {Moment[]} moments
 * @param {Bookmark} [since]
 */
export function newsOf(editor, moments, since = { step: 0, marks: 0 }) {
  const marks = marksSince(moments, since, moments.length - 1).map(({ mark }) => mark);
  /** @type {Map<string, {rank: number, what: string, who: Set<number>}>} */
  const news = new Map();
  for (const mark of marks) {
    const [rank, what] = asNews(editor, mark) ?? [];
    if (rank === undefined || !what) continue;
    const key = `${editor.units[mark.unit].card.side} ${what}`;
    news.set(key, { rank, what, who: (news.get(key)?.who ?? new Set()).add(mark.unit) });
  }
  const named = news.size > MOST_NAMED_NEWS ? 0 : MOST_NAMED;
  const told = [...news.values()].map(({ rank, what, who }) => {
    return { rank, text: `${listed(editor, [...who], named)} ${what}` };
  });
  const [taken, dealt] = [true, false].map((own) =>
    sum(
      marks
        .filter(({ unit }) => own === (editor.units[unit].card.side === editor.page.side))
        .map(({ kind, damage = 0 }) => (kind === "harm" ? damage : 0)),
    ),
  );
  if (taken + dealt) told.push({ rank: 4, text: `you dealt ${dealt} damage and took ${taken}` });
  const [old, now] = [moments[since.step], moments.at(-1)].map((at) => at?.standings ?? []);
  for (const { side, text } of now.slice(old.length).filter(({ met }) => met)) {
    told.push({ rank: 0, text: `${editor.setup.sides[side]} met a goal: ${text}` });
  }
  const first = told.sort((a, b) => a.rank - b.rank).slice(0, MOST_NEWS);
  return first.length ? `Since your last orders: ${first.map(({ text }) => text).join("; ")}.` : "";
}

/** @type {Record<string, string>} */
const CHANCES = {
  dive: "can dive now. Choose the Squads and the bay, or keep them hidden",
  plot: "can plot a phased move",
  move: "can move",
  land: "can land",
  launch: "can launch or regroup",
};

/** @type {Record<string, string>} Pauses rest on public facts, so a side may have no choice. */
const NO_CHOICE = {
  dive: "You have no Death Squad in a carrier's hex. Play pauses anyway, to keep that secret",
  fire: "An enemy is in range, but you have no energy to fire. Play pauses anyway, to keep that secret",
};

/** @type {(editor: Editor, who: number[]) => string} */
function shotsToDecide(editor, who) {
  const [{ direct }] = mostUrgent(editor.choices);
  const planned = mostUrgent(editor.choices).flatMap((own) => own.direct.planned ?? []);
  if (planned.length) {
    const targets = listed(editor, [...new Set(planned.map(({ target }) => target))]);
    return `${listed(editor, who)} will fire at ${targets}. Pick another target, hold fire for a closer shot, or go on.`;
  }
  const [target = 0, range] = direct.nearest ?? [];
  const shot = `${nameOf(editor, who[0])} has a shot at ${nameOf(editor, target)}, range ${range}`;
  return `${shot}, which its standing orders would not take. Pick the target to fire now, or go on.`;
}

/**
 * What there is to decide.
 * @param {Editor} editor
 * @param {string} news
 */
export function question(editor, news) {
  const { name, choices, units } = editor;
  if (name === "deploy") return "Only you see this set-up. It is filled in: change it, or commit.";
  const troubled = allCommanded(editor).filter((own) => troubleOf(editor, own));
  const needy = listed(
    editor,
    troubled.map(({ index }) => index),
  );
  const attend = needy && ` ⚠ Check the orders of ${needy}.`;
  if (name === "energy") return `A turn begins. Set speeds, change any orders, then run.${attend}`;
  const range = choices.nearest === null ? "" : `the nearest enemy is at range ${choices.nearest}`;
  if (name === "brief" || name === "rebrief") {
    const choice = attend || " Change any orders that no longer suit, or go on.";
    const closing = range && !news && name === "rebrief";
    if (closing) return `The sides have closed to range ${choices.nearest}.${choice}`;
    return `${capital(range || "no enemy is in sight")}.${choice}`;
  }
  const who = mostUrgent(choices).map(({ index }) => index);
  if (!who.length) {
    return `${NO_CHOICE[name] ?? "None of your units can act. Play pauses anyway, to keep that secret"}. Go on.${attend}`;
  }
  if (name === "fire") return shotsToDecide(editor, who) + attend;
  if (name !== "cloak") return `${listed(editor, who)} ${CHANCES[name]}.${attend}`;
  const ways = new Set(who.map((unit) => (units[unit].phased ? "appear" : "phase")));
  return `${listed(editor, who)} can ${[...ways].join(" or ")} now${range && `; ${range}`}.`;
}
