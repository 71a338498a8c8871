// An invitation is spent by a click, never by loading the page, which a link preview may do.

import { byId, element } from "../../../../draw/assets/dom.js";
import { ApiError, call, messageOf } from "../../ui/api.js";
import { framePage, takeFragment } from "../../ui/page.js";
import { load, store } from "../../ui/storage.js";

const KEPT = "invitation"; // for this tab only, so that a reload does not lose it
let token = load(KEPT, "sessionStorage");
const accept = byId("accept", HTMLButtonElement);
const fault = element("fault");

/** @param {string | null} value */
function keep(value) {
  token = value;
  store(KEPT, value, "sessionStorage");
}

/** @param {string} problem */
function show(problem) {
  fault.textContent = problem;
  accept.hidden = element("terms").hidden = !token;
}

function read() {
  const given = takeFragment().replace(/^\w+=/, "");
  if (given) keep(given);
  const missing = "This address holds no invitation. Open the whole link that you were sent.";
  show(token ? "" : missing);
  accept.focus();
}

accept.addEventListener("click", async () => {
  accept.disabled = true;
  try {
    const seated = await call("POST", "/api/join", { token });
    keep(null);
    location.replace(`/game/${seated.id}`);
  } catch (error) {
    const spent = error instanceof ApiError && error.status === 404;
    if (spent) keep(null);
    show(messageOf(error) + (spent ? " Ask whoever sent it for another." : ""));
    accept.disabled = false;
  }
});

framePage();
read();
addEventListener("hashchange", read);
