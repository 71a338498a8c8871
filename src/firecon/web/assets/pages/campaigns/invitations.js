// Giving a side of a campaign to a friend or to another device, and taking it.

import { html } from "../../../../draw/assets/dom.js";
import { call } from "../../ui/api.js";
import { networkSwitch, siteLink } from "../../ui/network.js";
import { takeFragment } from "../../ui/page.js";
import { load, recall, remember, store } from "../../ui/storage.js";
import { ask, button, complain, dialog, para } from "../../ui/widgets.js";

/** @import { About, CampaignSummary } from "#api" */

/** @type {(id: string, side: number) => Promise<string>} */
const newToken = async (id, side) =>
  (await call("POST", `/api/campaigns/${id}/seats/${side}/invitation`)).token;

/** @type {(id: string, token: string, about: About) => HTMLElement} */
const link = (id, token, about) =>
  siteLink("invitation", "Invitation link", `/campaigns/${id}#${token}`, about);

/**
 * The server keeps only a link's digest, so the browser that made it remembers it.
 * @param {CampaignSummary} summary
 * @param {number} side
 * @param {About} about
 */
export function invitation({ id, sides }, side, about) {
  const [key, place] = [`campaign invitation ${id}`, html("div", "column")];
  async function make() {
    const token = await newToken(id, side);
    remember(key, token);
    show(token);
  }
  /** @param {string | null} token */
  function show(token) {
    const again = button("Cancel that link, and make a new one", make);
    place.replaceChildren(token ? link(id, token, about) : para("A link has been made."), again);
  }
  if (sides[side].invited) show(recall(key));
  else make().catch(complain);
  const advice = `Send this link to the friend who will play ${sides[side].name}.`;
  return [
    para(`${advice} It works once, and seats them for every battle.`),
    place,
    networkSwitch(about),
  ];
}

/** @type {(id: string, side: number, about: About) => HTMLElement} */
export const addDevice = (id, side, about) =>
  button("Add a device", async () => {
    const advice = "Open this link on your other device. It gives your side to whoever opens it.";
    const field = link(id, await newToken(id, side), about);
    dialog("Add a device", [para(advice), field, networkSwitch(about)]);
  });

/**
 * An invitation is spent by a click, never by loading the page, which a link preview may do.
 * @param {CampaignSummary} summary
 * @param {() => Promise<void>} refresh
 */
export async function offerSide({ id, name, sides }, refresh) {
  const key = `invitation to ${id}`; // for this tab, so that a reload does not lose it
  const token = takeFragment() || load(key, "sessionStorage");
  if (!token) return;
  store(key, null, "sessionStorage");
  const { side } = await call("POST", `/api/campaigns/${id}/invitation`, { token });
  if (sides[side].yours) return;
  store(key, token, "sessionStorage");
  const act = () => call("POST", `/api/campaigns/${id}/join`, { token }).then(refresh);
  const terms = `You are invited to play ${sides[side].name} in every battle, from this browser.`;
  ask(name, [para(terms)], [{ title: "Join the campaign", look: "primary", act }], "Only watch");
}
