// The front page: who is asking, and then the lobby for a host or a welcome for a guest.

import { byId } from "../../../../draw/assets/dom.js";
import { call, messageOf, signIn } from "../../ui/api.js";
import { framePage } from "../../ui/navigation.js";
import { makeBuilder } from "./builder.js";
import { watchGames } from "./games.js";
import { takeFragment } from "./parts.js";
import { makeScenarios } from "./scenarios.js";
import { makeSetup } from "./setup.js";
import { makeTabs } from "./tabs.js";
import { makeUpload } from "./upload.js";

/** @param {unknown} error */
function complain(error) {
  byId("trouble", HTMLElement).textContent = messageOf(error);
}

async function useHostLink() {
  const token = new URLSearchParams(takeFragment()).get("host");
  if (token) await signIn(token);
  return Boolean(token);
}

async function open() {
  await useHostLink().catch(complain);
  const about = await call("GET", "/api/about");
  if (!about.host) {
    byId("guest", HTMLElement).hidden = false;
    return;
  }
  const [offers, options] = await Promise.all([
    call("GET", "/api/scenarios"),
    call("GET", "/api/options"),
  ]);
  const propose = makeSetup(about, options);
  makeTabs(propose, {
    scenarios: (tell) => makeScenarios(offers, tell),
    builder: makeBuilder,
    upload: makeUpload,
  });
  byId("lobby", HTMLElement).hidden = false;
  watchGames();
}

// A host link pasted over this page changes only the fragment, and loads nothing.
addEventListener("hashchange", () =>
  useHostLink().then((done) => done && location.reload(), complain),
);
framePage();
open().catch(complain);
