// A scenario from the player's own files.

import { byId } from "../../../draw/assets/dom.js";
import { call, messageOf } from "../api.js";

const NOTHING = {
  game: "",
  title: "Your own scenario",
  description: "",
  sides: [],
  turns: 0,
  options: {},
  forces: [],
};

/** @param {File} file */
async function read(file) {
  // The server refuses it too, but a browser should not read a film to find that out.
  if (file.size > 5e6) throw new Error(`${file.name}: is over the limit of 5 MB`);
  const bytes = await file.arrayBuffer();
  try {
    return { name: file.name, text: new TextDecoder("utf-8", { fatal: true }).decode(bytes) };
  } catch {
    throw new Error(`${file.name}: is not UTF-8 text; save it with that encoding`);
  }
}

/** @param {import("./types.js").Propose} propose */
export function makeUpload(propose) {
  const scenario = byId("scenario-file", HTMLInputElement);
  const rules = byId("rules-files", HTMLInputElement);
  const clear = byId("clear-files", HTMLElement);
  const fault = byId("upload-fault", HTMLElement);
  let latest = 0;

  /** @param {string} obstacle */
  const wait = (obstacle) => propose({ offer: NOTHING, source: {}, obstacle });

  async function check() {
    const asked = ++latest;
    const file = scenario.files?.[0];
    const laidOver = Array.from(rules.files ?? []);
    fault.textContent = "";
    clear.hidden = !file && !laidOver.length;
    wait(file ? "Reading the file…" : "Choose a scenario file.");
    if (!file) return;
    try {
      const source = { file: await read(file), rules: await Promise.all(laidOver.map(read)) };
      const offer = await call("POST", "/api/scenarios/check", source);
      if (asked === latest) propose({ offer, source });
    } catch (error) {
      if (asked !== latest) return;
      fault.textContent = messageOf(error);
      wait("That cannot be played yet. Mend the file and choose it again.");
    }
  }

  for (const input of [scenario, rules]) {
    input.addEventListener("change", check);
    input.addEventListener("cancel", check); // what choosing the same file again gives
  }
  clear.addEventListener("click", () => {
    scenario.value = rules.value = "";
    scenario.focus();
    check();
  });
  check();
}
