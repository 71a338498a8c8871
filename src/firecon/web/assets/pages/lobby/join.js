// An invitation is spent by a click, never by loading the page, which a link preview may do.

import { byId } from "../../../../draw/assets/dom.js";
import { ApiError, call, messageOf } from "../../ui/api.js";
import { framePage } from "../../ui/navigation.js";
import { takeFragment } from "./parts.js";

const KEPT = "invitation"; // for this tab only, so that a reload does not lose it
const accept = byId("accept", HTMLButtonElement);
const fault = byId("fault", HTMLElement);

/** @param {string} problem */
function show(problem) {
  fault.textContent = problem;
  accept.hidden = byId("terms", HTMLElement).hidden = !sessionStorage.getItem(KEPT);
}

function read() {
  const token = takeFragment().replace(/^\w+=/, "");
  if (token) sessionStorage.setItem(KEPT, token);
  const missing = "This address holds no invitation. Open the whole link that you were sent.";
  show(sessionStorage.getItem(KEPT) ? "" : missing);
  accept.focus();
}

accept.addEventListener("click", async () => {
  accept.disabled = true;
  try {
    const seated = await call("POST", "/api/join", { token: sessionStorage.getItem(KEPT) });
    sessionStorage.removeItem(KEPT);
    location.replace(`/game/${seated.id}`);
  } catch (error) {
    const spent = error instanceof ApiError && error.status === 404;
    if (spent) sessionStorage.removeItem(KEPT);
    show(messageOf(error) + (spent ? " Ask whoever sent it for another." : ""));
    accept.disabled = false;
  }
});

framePage();
read();
addEventListener("hashchange", read);
