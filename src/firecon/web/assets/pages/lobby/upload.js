// A scenario from the player's own files.

import { element } from "../../../../draw/assets/dom.js";
import { call, messageOf, readFiles } from "../../ui/api.js";
import { input } from "../../ui/forms.js";

const NOTHING = {
  game: "",
  title: "Your own scenario",
  description: "",
  sides: [],
  turns: 0,
  options: {},
  forces: [],
  terms: [],
  notes: [],
};

/** @param {import("./setup.js").Propose} propose */
export function makeUpload(propose) {
  const scenario = input("scenario-file");
  const rules = input("rules-files");
  const clear = element("clear-files");
  const fault = element("upload-fault");
  let latest = 0;

  /** @param {string} obstacle */
  const wait = (obstacle) => propose({ offer: NOTHING, source: {}, obstacle });

  async function check() {
    const asked = ++latest;
    const file = scenario.files?.[0];
    fault.textContent = "";
    clear.hidden = !file && !rules.files?.length;
    wait(file ? "Reading the file…" : "Choose a scenario file.");
    if (!file) return;
    try {
      const source = { file: (await readFiles(scenario))[0], rules: await readFiles(rules) };
      const offer = await call("POST", "/api/scenarios/check", source);
      if (asked === latest) propose({ offer, source });
    } catch (error) {
      if (asked !== latest) return;
      fault.textContent = messageOf(error);
      wait("That cannot be played yet. Fix the file and choose it again.");
    }
  }

  for (const picker of [scenario, rules]) {
    picker.addEventListener("change", check);
    picker.addEventListener("cancel", check); // what choosing the same file again gives
  }
  clear.addEventListener("click", () => {
    scenario.value = rules.value = "";
    scenario.focus();
    check();
  });
  check();
}
