// The host's view: inviting members, what each uses, and removing them.

import { element, html } from "../../../../draw/assets/dom.js";
import { several } from "../../../../draw/assets/format.js";
import { call, messageOf, request } from "../../ui/api.js";
import { saveFile } from "../../ui/downloads.js";
import { input } from "../../ui/forms.js";
import { networkSwitch } from "../../ui/network.js";
import { showTrouble } from "../../ui/page.js";
import { ask, button, dialog, para } from "../../ui/widgets.js";
import { keepShowing, showLink, usage } from "./usage.js";

/** @import { About, GameSummary, Limits, MemberLink, Membership, Usage } from "#api" */

const date = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium" });
/** @type {Limits} */
let limits;
/** @type {About} */
let about;
let refresh = async () => {};

/** @param {string[]} lines */
const points = (...lines) => html("ul", "points", ...lines.map((line) => html("li", "", line)));

/** @param {Membership} member */
const library = ({ entries }) => `library (${entries} saved)`;

/** @type {(name: string, link: MemberLink) => Promise<void>} */
async function giveLink(name, link) {
  await refresh();
  const again = async () => giveLink(name, await call("POST", `/api/members/${link.id}/link`));
  const advice = "Have them scan this, or send them the link privately.";
  showLink(`Link for ${name}`, link, limits, advice, networkSwitch(about, again));
}

/** @param {Membership} member */
function newLink({ id, name, link_expires }) {
  const act = async () => giveLink(name, await call("POST", `/api/members/${id}/link`));
  if (!link_expires) return act();
  const warning = para("Their last link has not been used. A new one cancels it.");
  return ask(`A new link for ${name}?`, [warning], [{ title: "New link", look: "primary", act }]);
}

/** @param {Membership} member */
function askToRemove(member) {
  const act = () => call("POST", `/api/members/${member.id}/removal`).finally(refresh);
  const text = points(
    "All their devices are signed out at once, and any link of theirs stops working.",
    `Nothing is deleted. Their ${library(member)} and their ${several(member.games, "game")} are kept.`,
    "Games that they play in wait for them.",
    "You can then invite them back to all of it, download their library for them, or delete them for good.",
  );
  ask(`Remove ${member.name}?`, [text], [{ title: "Remove", look: "danger", act }]);
}

/** @param {Membership} member */
function askToDelete(member) {
  const act = () => call("DELETE", `/api/members/${member.id}`).finally(refresh);
  const text = points(
    `Their ${library(member)} is deleted. Download it first if they may want it.`,
    "The games that they started, and in which nobody else has a seat, are deleted.",
    "Everything else that they started becomes yours. Nobody can play their seats again.",
    "This cannot be undone.",
  );
  const choices = [{ title: "Delete for good", look: "danger", act }];
  ask(`Delete ${member.name} for good?`, [text], choices);
}

/** @param {GameSummary} game */
function gameRow({ id, name, result, begun, turn, created }) {
  const state = result ? "Finished" : begun ? `Turn ${turn}` : "Not begun";
  const facts = html("span", "dim", `${state} · ${date.format(created * 1000)}`);
  const link = Object.assign(html("a", "", name, facts), { href: `/game/${id}` });
  const act = () => call("DELETE", `/api/games/${id}`).finally(refresh);
  const gone = para("It goes for good, for its players and spectators too.");
  const confirm = () =>
    ask(`Delete “${name}”?`, [gone], [{ title: "Delete", look: "danger", act }]);
  return html("li", "row", link, button("✕", confirm, { label: `Delete ${name}` }));
}

/** @param {Membership} member */
async function showGames({ id, name }) {
  const games = await call("GET", `/api/members/${id}/games`);
  const list = games.length ? html("ul", "games", ...games.map(gameRow)) : para("None.");
  dialog(`Games of ${name}`, [list]);
}

/** @param {Membership} member */
function standing({ removed, devices, link_expires, companions }) {
  const state = removed ? "No access" : devices ? "Signed in" : "Not signed in";
  const link = link_expires && `a link is good until ${date.format(link_expires * 1000)}`;
  const tables = companions && several(companions, "companion battle");
  return [state, link, tables].filter(Boolean).join(" · ");
}

/** @param {Membership} member */
function card(member) {
  const { id, name } = member;
  /** @type {(title: string, act: (member: Membership) => unknown) => HTMLElement} */
  const action = (title, act) =>
    button(title, () => act(member), {
      id: `${title.replaceAll(" ", "-")}-${id}`,
      ariaLabel: `${title}: ${name}`,
    });
  const download = async () => saveFile(await request("GET", `/api/members/${id}/library`));
  const actions = member.removed
    ? [
        action("Invite back", newLink),
        action("Games", showGames),
        action("Download library", download),
        action("Delete…", askToDelete),
      ]
    : [action("New link", newLink), action("Games", showGames), action("Remove…", askToRemove)];
  const title = html("div", "", html("h2", "", name), html("p", "dim", standing(member)));
  return html("li", "panel", title, usage(member, limits), html("div", "row wraps", ...actions));
}

/** @param {Usage} answer */
function show(answer) {
  limits = answer.limits;
  const removed = answer.members.filter((member) => member.removed);
  element("members").replaceChildren(...answer.members.filter((m) => !m.removed).map(card));
  element("removed").replaceChildren(...removed.map(card));
  element("removed-title").hidden = !removed.length;
  element("hosting").hidden = false;
}

/** @param {About} server */
export function showMembers(server) {
  about = server;
  element("invite-fault").after(networkSwitch(about));
  refresh = keepShowing(() => call("GET", "/api/members"), show, showTrouble);
  element("invite").addEventListener("submit", async (event) => {
    event.preventDefault();
    const name = input("name").value.trim();
    element("invite-fault").textContent = "";
    try {
      const link = await call("POST", "/api/members", { name });
      input("name").value = "";
      await giveLink(name, link);
    } catch (error) {
      element("invite-fault").textContent = messageOf(error);
    }
  });
}
