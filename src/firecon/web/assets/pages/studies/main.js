// The page of studies.

import { element } from "../../../../draw/assets/dom.js";
import { call } from "../../ui/api.js";
import { openForHost } from "../../ui/page.js";
import { makeForm } from "./form.js";
import { makeList } from "./list.js";

openForHost(async ({ captains }) => {
  makeForm(await call("GET", "/api/scenarios"), captains, makeList());
  element("studies-page").hidden = false;
});
