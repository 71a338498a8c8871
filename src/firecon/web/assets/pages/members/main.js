// The members' page. A link is spent by a click, never by loading it, which a link preview may do.

import { byId, element, html } from "../../../../draw/assets/dom.js";
import { ApiError, call, messageOf } from "../../ui/api.js";
import { framePage, showTrouble, takeFragment } from "../../ui/page.js";
import { load, remember, store } from "../../ui/storage.js";
import { showMembers } from "./hosting.js";
import { showOwn } from "./own.js";

const KEPT = "member's link"; // for this tab only, so that a reload does not lose it

/** @type {(token: string, name: string) => void} */
function offer(token, name) {
  const accept = byId("accept", HTMLButtonElement);
  element("welcome").append("Welcome, ", html("bdi", "", name));
  element("invited").hidden = false;
  accept.focus();
  accept.addEventListener("click", async () => {
    accept.disabled = true;
    try {
      await call("POST", "/api/membership", { token });
    } catch (error) {
      element("link-fault").textContent = messageOf(error);
      accept.disabled = false;
      return;
    }
    store(KEPT, null, "sessionStorage");
    remember("name", name); // for the seats that they take
    location.replace("/");
  });
}

/** @type {(token: string) => Promise<string>} "" if the link is no good */
async function whoseLink(token) {
  try {
    return (await call("POST", "/api/membership/invitation", { token })).name;
  } catch (error) {
    if (!(error instanceof ApiError && [404, 422].includes(error.status))) throw error;
    return "";
  }
}

/** @param {string} text */
function warn(text) {
  const warning = Object.assign(html("p", "fault", text), { role: "alert" });
  element("trouble").after(warning);
}

async function open() {
  const token = new URLSearchParams(takeFragment()).get("link") ?? load(KEPT, "sessionStorage");
  store(KEPT, token, "sessionStorage");
  const [about, name] = await Promise.all([framePage(), token && whoseLink(token)]);
  if (token && name && !about.member) return offer(token, name);
  store(KEPT, null, "sessionStorage");
  if (name && name !== about.name) {
    warn(`That link is for ${name}, and is still good. This browser is signed in already.`);
  } else if (token && !about.member) {
    warn("That link has been used, has expired, or was replaced by a newer one.");
  }
  if (about.host) showMembers(about);
  else if (about.member) showOwn();
  else element("guest").hidden = false;
}

// A link pasted over this page changes only the fragment, and loads nothing.
addEventListener("hashchange", () => location.reload());
open().catch(showTrouble);
