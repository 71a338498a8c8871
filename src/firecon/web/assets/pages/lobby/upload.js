// A scenario from the player's own files.

import { byId } from "../../../../draw/assets/dom.js";
import { call, messageOf } from "../../ui/api.js";

const NOTHING = {
  game: "",
  title: "Your own scenario",
  description: "",
  sides: [],
  turns: 0,
  options: {},
  forces: [],
};

/**
 * A file as the API takes it. The server decodes the bytes, as it does for the command line.
 * @param {File} file
 * @returns {Promise<{name: string, base64: string}>}
 */
export async function read(file) {
  // The server refuses it too, but a browser should not read a film to find that out.
  if (file.size > 5e6) throw new Error(`${file.name}: is over the limit of 5 MB`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return { name: file.name.slice(-200), base64 };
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
