// The page of studies.

import { byId } from "../../../../draw/assets/dom.js";
import { call, messageOf } from "../../ui/api.js";
import { framePage } from "../../ui/navigation.js";
import { makeForm } from "./form.js";
import { makeList } from "./list.js";

/** @param {unknown} error */
function complain(error) {
  byId("trouble", HTMLElement).textContent = messageOf(error);
}

async function open() {
  const about = await call("GET", "/api/about");
  if (about.host) {
    makeForm(await call("GET", "/api/scenarios"), about.captains, makeList(complain));
  }
  byId(about.host ? "laboratory" : "guest", HTMLElement).hidden = false;
}

framePage();
open().catch(complain);
