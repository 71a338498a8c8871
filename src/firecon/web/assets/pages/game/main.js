// The game page: who is at the screen, and the curtain between two who share it.

import { element, html } from "../../../../draw/assets/dom.js";
import { PATH, SERVERLESS } from "../../ui/address.js";
import { ApiError, messageOf } from "../../ui/api.js";
import { offerGamePack } from "../../ui/packs.js";
import { curtainIsOff, heldSeats, needsCurtain, seatName, switchCurtain } from "../../ui/seats.js";
import { anchor, button, para } from "../../ui/widgets.js";
import "../lessons/task.js";
import { retry } from "../../ui/connection.js";
import { wireAgain } from "./again.js";
import { stateOf } from "./connection.js";
import { explainDice, getReady } from "./dice.js";
import { ignoreDoubleClicks } from "./double_click.js";
import { offerResignation } from "./ending.js";
import { loadGameUi } from "./games.js";
import { openHandover } from "./handover.js";
import { wireControls } from "./keys.js";
import { OrderPanel } from "./order.js";
import { wirePanes } from "./panes.js";
import { Playback } from "./playback.js";
import { openSharing } from "./sharing.js";
import { showHeading } from "./status.js";
import { wireTakeBack } from "./takeback.js";
import { Viewer } from "./viewer.js";

/** @import { GamePage } from "./viewer.js" */

const id = PATH.split("/")[2];
/** @type {Viewer | undefined} */
let viewer;

/** @param {HTMLElement[]} parts none to lift it */
function curtain(...parts) {
  viewer?.end();
  viewer = undefined;
  element("main").hidden = parts.length > 0;
  const panel = element("curtain");
  panel.hidden = parts.length === 0;
  panel.replaceChildren(...parts);
}

/** @param {unknown} error */
function failed(error) {
  if (!(error instanceof ApiError)) console.error(error);
  const title = html("h2", "", "This game cannot be shown");
  curtain(title, para(messageOf(error)), anchor("lobby", "Back to the front page", "/"));
}

const fetchSummary = async () => (await stateOf(id)).summary;

async function start() {
  let [about, summary] = await Promise.all([retry("GET", "/api/about"), fetchSummary()]);
  showHeading(summary, null);
  const [makeGameUi] = await Promise.all([loadGameUi(summary.game), getReady(summary)]);
  const playback = new Playback(() => viewer?.settle());
  const order = new OrderPanel();
  /** @type {GamePage} */
  const page = { id, about, playback, order, makeGameUi, passTo, sit, failed };
  const latest = () => viewer?.state?.summary ?? summary;

  /** @type {GamePage["sit"]} */
  function sit(number, company) {
    curtain();
    viewer = new Viewer(
      page,
      number,
      number === null ? null : summary.seats[number].side_number,
      company,
    );
  }

  /** @param {number} number */
  function passTo(number) {
    summary = latest();
    if (!needsCurtain(summary)) return sit(number);
    const [name, own] = [seatName(summary, number), summary.seats[number].side_number];
    const lift = button(`I am ${name}: show my side`, () => sit(number), {
      id: "lift",
      className: "primary",
    });
    const alone = button("I play both sides: no curtain", () => {
      useCurtain(false);
      sit(number);
    });
    const advice = `${summary.seats[1 - own].side}, look away: orders are secret.`;
    curtain(html("h2", `side-${own}`, `Pass the screen to ${name}`), para(advice), lift, alone);
    showHeading(summary, null);
    document.title = `${name} to move · ${summary.name} · Firecon`;
    lift.focus();
  }

  /** @param {boolean} on */
  function useCurtain(on) {
    switchCurtain(id, on);
    element("use-curtain").hidden = on;
  }

  wireControls(playback, order);
  wirePanes();
  ignoreDoubleClicks();
  wireTakeBack(summary, { viewer: () => viewer, sit, passTo });
  wireAgain(about);
  /** @type {Record<string, () => void>} */
  const menu = {
    "open-share": () => openSharing(latest(), viewer?.number ?? null, about),
    "print-pack": () => offerGamePack(latest(), viewer?.number ?? null),
    "open-briefing": () => viewer?.brief(),
    aim: () => viewer?.brief(),
    "use-curtain": () => useCurtain(true),
    "dice-key": () => explainDice(latest()),
    "open-captain": async () => {
      const here = viewer;
      const neighbour = await here?.neighbour().catch(failed);
      if (here !== viewer || !here?.state?.seat) return;
      const { handover } = here.state.seat;
      const save = (/** @type {typeof handover} */ chosen) => here.handOver(() => chosen);
      openHandover(here.state, handover, save, neighbour ?? undefined);
    },
    resign: () => {
      const here = viewer;
      if (here && here.number !== null)
        offerResignation(latest(), here.number, () => here.connection.refresh());
    },
  };
  for (const [name, action] of Object.entries(menu)) {
    element(name).addEventListener("click", action);
  }
  element("open-share").hidden = SERVERLESS;
  element("use-curtain").hidden = !curtainIsOff(id) || Boolean(summary.result);
  element("menu").addEventListener("click", () => element("menu").togglePopover(false));

  const held = heldSeats(summary);
  if (held.length < 2) sit(held[0] ?? null);
  else if (summary.result) sit(null);
  else {
    if (!summary.begun) summary = await fetchSummary();
    passTo(held.find((number) => summary.seats[number].owes) ?? held[0]);
  }
}

start().catch(failed);
