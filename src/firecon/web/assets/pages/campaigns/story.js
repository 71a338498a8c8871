// A campaign's page: the story so far, both fleets, and the next battle.

import { element, html } from "../../../../draw/assets/dom.js";
import { goTo, PATH } from "../../ui/address.js";
import { call } from "../../ui/api.js";
import { framePage, showTrouble } from "../../ui/page.js";
import { roster } from "../../ui/roster.js";
import { anchor, button, complain, para } from "../../ui/widgets.js";
import { addDevice, invitation, offerSide } from "./invitations.js";
import { versus } from "./sides.js";

/** @import { About, CampaignStory, Told } from "#api" */

const POLL = 5000; // ms
const id = PATH.split("/")[2];
const framed = framePage();
/** @type {CampaignStory | undefined} */
let shown;

/** @type {(number: number, name: string) => HTMLElement} */
const heading = (number, name) =>
  html("h2", "", html("span", "number dim", `Battle ${number + 1} `), name);

/** @type {(told: Told, number: number, campaign: CampaignStory) => HTMLElement} */
function chapter(told, number, { summary }) {
  const { name, story, winner, outcome, losses, aftermath, between, log, game } = told;
  const side = summary.sides.findIndex((each) => each.name === winner);
  const result = [para(html("b", "", outcome)), para(losses.join(" "))];
  const parts = [heading(number, name), para(story)];
  parts.push(html("div", `outcome ${side < 0 ? "dim" : `side-${side}`}`, ...result));
  if (game) {
    const links = [
      anchor(`replay-${number}`, "Replay", `/api/games/${game}/report`),
      anchor(`review-${number}`, "Review", `/game/${game}/review`),
    ];
    for (const link of links) link.ariaLabel = `${link.textContent} ${name}`;
    parts.push(html("div", "row", ...links));
  }
  parts.push(para(aftermath));
  if (between.length) parts.push(html("h3", "", "Before the next battle"));
  parts.push(...between.map((line) => para(line)));
  if (log.length) {
    const lines = html("ul", "dim", ...log.map((line) => html("li", "", line)));
    parts.push(html("details", "", html("summary", "", "Repairs and resupply"), lines));
  }
  return html("section", "panel chapter", ...parts);
}

/** @type {(campaign: CampaignStory, about: About) => HTMLElement[]} */
function next({ summary, story, battle }, about) {
  const { sides, chapters, ending } = summary;
  if (ending) return [html("h2", "", ending), anchor("all", "All campaigns", "/campaigns")];
  const parts = [heading(chapters, summary.next), para(story)];
  const awaited = sides.findIndex((side) => side.awaited);
  if (sides[awaited]?.may_invite) return [...parts, ...invitation(summary, awaited, about)];
  if (awaited >= 0 || !sides.some((side) => side.yours)) {
    const watch = battle ? [anchor("watch", "Watch the battle", `/game/${battle}`)] : [];
    return [
      ...parts,
      html("p", "dim", "You are not playing in this campaign on this browser."),
      ...watch,
    ];
  }
  async function fight() {
    try {
      goTo(`/game/${(await call("POST", `/api/campaigns/${id}/battles/${chapters}`)).id}`);
    } catch (error) {
      await refresh();
      throw error;
    }
  }
  const title = battle ? "Go to the battle" : `Fight the ${chapters ? "next" : "first"} battle`;
  return [...parts, button(title, fight, { id: "start", className: "primary" })];
}

/** @type {(campaign: CampaignStory, side: number) => HTMLElement} */
function fleet({ summary: { sides, ending }, fleets, behind }, side) {
  const { name, yours } = sides[side];
  const when = ending ? "at the end" : yours ? "for the next battle" : "as far as is known";
  const title = html("h2", `side-${side}`, name, " ", html("span", "dim", when));
  const list = fleets[side].length ? roster(fleets[side]) : html("p", "dim", "Not yet met.");
  const rest = behind[side].length ? [html("h3", "", "Staying behind"), roster(behind[side])] : [];
  return Object.assign(html("section", "panel", title, list, ...rest), { id: `fleet-${side}` });
}

/** @type {(campaign: CampaignStory, about: About) => void} */
function show(campaign, about) {
  const { name, sides, ending } = campaign.summary;
  document.title = `${name} · Firecon`;
  element("name").textContent = name;
  element("players").replaceChildren(...versus(sides));
  element("description").textContent = campaign.description;
  const chapters = campaign.chapters.map((told, number) => chapter(told, number, campaign));
  element("chapters").replaceChildren(...chapters);
  element("next").replaceChildren(...next(campaign, about));
  const own = sides[1].yours && !sides[0].yours ? 1 : 0;
  element("fleets").replaceChildren(fleet(campaign, own), fleet(campaign, 1 - own));
  const distant = sides.some((side) => side.kind === "link") && sides[own].yours && !ending;
  element("devices").replaceChildren(...(distant ? [addDevice(id, own, about)] : []));
  element("story").hidden = false;
  if (shown?.chapters.length !== chapters.length) {
    chapters.at(-1)?.querySelector(".outcome")?.scrollIntoView();
  }
}

/** All but a link's being made, which the page has just shown. */
const gist = (/** @type {unknown} */ campaign) =>
  JSON.stringify(campaign, (key, value) => (key === "invited" ? undefined : value));

async function refresh() {
  const [campaign, about] = await Promise.all([call("GET", `/api/campaigns/${id}`), framed]);
  showTrouble("");
  if (gist(campaign) !== gist(shown)) show(campaign, about);
  shown = campaign;
}

async function arrive() {
  await refresh().catch(showTrouble);
  if (shown) await offerSide(shown.summary, refresh).catch(complain);
}

addEventListener("pageshow", arrive);
addEventListener("hashchange", arrive);
setInterval(() => document.hidden || shown?.summary.ending || refresh().catch(showTrouble), POLL);
