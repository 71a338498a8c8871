// The game page: who is at the screen, and the curtain between two who share it.

import { byId, html } from "../../draw/assets/dom.js";
import { ApiError, messageOf } from "./api.js";
import { explainDice, getReady } from "./play/dice.js";
import { offerResignation } from "./play/ending.js";
import { loadDesk } from "./play/games.js";
import { openHandover } from "./play/handover.js";
import { wireControls } from "./play/keys.js";
import { insist } from "./play/line.js";
import { OrderPanel } from "./play/order.js";
import { openSharing } from "./play/sharing.js";
import { Sitting } from "./play/sitting.js";
import { Stage } from "./play/stage.js";
import { showHeading } from "./play/standing.js";
import { anchor, button, para } from "./play/widgets.js";

/** @import { About, Summary } from "./play/shapes.js" */
/** @import { Room } from "./play/sitting.js" */

const id = location.pathname.split("/")[2];
/** @type {Sitting | undefined} */
let sitting;

/** @param {HTMLElement[]} parts none to lift it */
function curtain(...parts) {
  sitting?.end();
  sitting = undefined;
  byId("main", HTMLElement).hidden = parts.length > 0;
  const cloth = byId("curtain", HTMLElement);
  cloth.hidden = parts.length === 0;
  cloth.replaceChildren(...parts);
}

/** @param {unknown} error */
function failed(error) {
  if (!(error instanceof ApiError)) console.error(error);
  const title = html("h2", "", "This game cannot be shown");
  curtain(title, para(messageOf(error)), anchor("lobby", "Back to the lobby", "/"));
}

/** @returns {Promise<Summary>} */
const fetchSummary = async () => (await insist("GET", `/api/games/${id}?since=1000000000`)).summary;

async function start() {
  /** @type {[About, Summary]} */
  let [about, summary] = await Promise.all([insist("GET", "/api/about"), fetchSummary()]);
  showHeading(summary, null);
  const [makeDesk] = await Promise.all([loadDesk(summary.game), getReady(summary)]);
  const stage = new Stage(() => sitting?.settle());
  const order = new OrderPanel();
  /** @type {Room} */
  const room = { id, about, stage, order, makeDesk, passTo, failed };
  const latest = () => sitting?.state?.summary ?? summary;

  /** @param {number | null} side */
  function sit(side) {
    curtain();
    sitting = new Sitting(room, side);
  }

  /** @param {number} side */
  function passTo(side) {
    summary = latest();
    const name = summary.seats[side].side;
    const lift = button("lift", `I am ${name}: show my side`, () => sit(side), "primary");
    const advice = `${summary.seats[1 - side].side}, look away: orders are secret.`;
    curtain(html("h2", `side-${side}`, `Pass the screen to ${name}`), para(advice), lift);
    showHeading(summary, null);
    document.title = `${name} to move · ${summary.name} · Firecon`;
    lift.focus();
  }

  wireControls(stage, order);
  /** @type {Record<string, () => void>} */
  const menu = {
    "open-share": () => openSharing(latest(), sitting?.side ?? null, about),
    "dice-key": () => explainDice(latest()),
    "open-captain": async () => {
      const here = sitting;
      const neighbour = await here?.neighbour().catch(failed);
      if (here !== sitting || !here?.state?.seat) return;
      const { handover } = here.state.seat;
      const save = (/** @type {typeof handover} */ chosen) => here.handOver(() => chosen);
      openHandover(here.state, handover, save, neighbour ?? undefined);
    },
    resign: () => {
      const here = sitting;
      if (here && here.side !== null)
        offerResignation(latest(), here.side, () => here.line.refresh());
    },
  };
  for (const [name, action] of Object.entries(menu)) {
    byId(name, HTMLElement).addEventListener("click", action);
  }

  const held = [0, 1].filter((side) => summary.seats[side].yours);
  if (held.length < 2) sit(held[0] ?? null);
  else if (summary.result) sit(null);
  else {
    if (!summary.begun) summary = await fetchSummary();
    passTo(held.find((side) => summary.seats[side].owes) ?? 0);
  }
}

start().catch(failed);
