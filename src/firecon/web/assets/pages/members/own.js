// A member's own view: what they use, and their devices.

import { element } from "../../../../draw/assets/dom.js";
import { ApiError, call, signOut } from "../../ui/api.js";
import { networkSwitch } from "../../ui/network.js";
import { showTrouble } from "../../ui/page.js";
import { ask, button, para } from "../../ui/widgets.js";
import { keepShowing, showLink, usage } from "./usage.js";

/** @import { Limits, Usage } from "#api" */

let refresh = async () => {};

/** @param {Limits} limits */
async function addDevice(limits) {
  const about = await call("GET", "/api/about");
  const link = await call("POST", "/api/membership/link");
  const advice = "Scan this with your other device, or open the link on it.";
  showLink("Add a device", link, limits, advice, networkSwitch(about));
}

/** @param {boolean} last */
function askToSignOut(last) {
  const back = last ? "This is your only device, so you will need a new link from the host." : "";
  const kept = "Your library and games stay on the server. This browser forgets unsaved designs.";
  const act = () => signOut().then(() => location.reload());
  const choices = [{ title: "Sign out", look: "danger", act }];
  ask("Sign out on this device?", [para(`${kept} ${back}`)], choices);
}

function askToSignOutOthers() {
  const act = () => call("DELETE", "/api/membership?others=true").finally(refresh);
  const text = para("Only this one stays signed in. Your library and games are not touched.");
  ask("Sign out your other devices?", [text], [{ title: "Sign them out", look: "danger", act }]);
}

/** @param {Usage} answer */
function show({ members: [member], limits }) {
  const last = member.devices === 1;
  element("own-name").textContent = member.name;
  element("own-usage").replaceChildren(usage(member, limits));
  element("devices").replaceChildren(
    button("Add a device", () => addDevice(limits), { id: "add-device", className: "primary" }),
    button("Sign out…", () => askToSignOut(last), { id: "sign-out" }),
    button("Sign out the others…", askToSignOutOthers, { id: "sign-out-others", hidden: last }),
  );
  element("own").hidden = false;
}

export function showOwn() {
  /** @param {unknown} error */
  const trouble = (error) =>
    error instanceof ApiError && error.status === 403 ? location.reload() : showTrouble(error);
  refresh = keepShowing(() => call("GET", "/api/membership"), show, trouble);
}
