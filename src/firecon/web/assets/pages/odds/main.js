// The odds page: every change to the controls asks the server again.

import { byId, element, html } from "../../../../draw/assets/dom.js";
import { capital } from "../../../../draw/assets/format.js";
import { call, isOutage, messageOf } from "../../ui/api.js";
import { box, input, menu, select } from "../../ui/forms.js";
import { framePage, showTrouble } from "../../ui/page.js";
import { takeFor } from "../../ui/send-to-page.js";
import { button } from "../../ui/widgets.js";
import { show } from "./answer.js";
import { offerShips, offerWeapons, shipOption } from "./choices.js";

/** @import { WeaponChoices } from "#api" */
/** @import { Odds } from "./types.js" */

const MOST_WEAPONS = 12;
const THRUST = { count: 2, weapon: "graser-2", range: 15, reach: 54, step: 0.5, unit: "mu" };
const GALACTICA = { count: 4, weapon: "phaser-1", range: 3, reach: 75, step: 1, unit: "hexes" };
const SHIPS = ["ship", "target"];
const SENT = "shipyard:"; // in the menu of firing ships, for the design that the shipyard sent
const sent = takeFor("odds");

const number = (/** @type {string} */ id) => Number(input(id).value);

/** @type {Record<string, WeaponChoices>} by game */
const choices = {};
let game = "";
let firer = "";
let asking = false;
let asked = "";

function addWeapon(count = 1, name = "") {
  const kind = menu("Weapon", [], name);
  offerWeapons(kind, choices[game].weapons, name);
  const drop = () => {
    row.remove();
    update();
    element("add").focus();
  };
  const remove = button("×", drop, { label: "Remove this weapon" });
  const row = html("li", "", box("How many", count), kind, remove);
  element("weapons").append(row);
  return kind;
}

function openExample() {
  const { count, weapon, range, reach, step, unit } = game === "galactica" ? GALACTICA : THRUST;
  element("weapons").replaceChildren();
  if (game === "galactica" || !firer) addWeapon(count, weapon);
  Object.assign(input("slider"), { max: `${reach}`, step: `${step}`, value: `${range}` });
  input("range").value = `${range}`;
  element("unit").textContent = unit;
}

const defenceBoxes = () => [...element("defences").querySelectorAll("input")];

/** A change of edition keeps all of the question that the new one has. */
function openGame() {
  const before = game;
  game = select("game").value;
  for (const part of document.querySelectorAll("[data-game]")) {
    const off = !part.getAttribute("data-game")?.includes(game);
    part.toggleAttribute("hidden", off);
    if (part instanceof HTMLOptionElement) part.disabled = off;
  }
  const counts = new Map(defenceBoxes().map(({ name, value }) => [name, value]));
  const boxes = choices[game].defences.map(({ key, title }) => {
    const count = Object.assign(box(title, counts.get(key) ?? ""), { name: key, min: 0, max: 100 });
    return html("label", "", title, count);
  });
  element("defences").replaceChildren(...boxes);
  if (!before || [before, game].includes("galactica")) return openExample();
  for (const kind of element("weapons").querySelectorAll("select")) {
    if (!offerWeapons(kind, choices[game].weapons)) kind.parentElement?.remove();
  }
  if (game === "continuum") return;
  if (select("screen").value === "3") select("screen").value = "2";
  for (const id of SHIPS.filter(isContinuum)) select(id).value = "";
}

/** @param {string} id */
const isContinuum = (id) => select(id).selectedOptions[0]?.dataset.edition === "continuum";

/** A ship takes the place of the weapons, and a Continuum ship brings its edition. */
function followShips() {
  if (select("ship").value && !firer) element("weapons").replaceChildren();
  firer = select("ship").value;
  if (game !== "fleet-book" || !SHIPS.some(isContinuum)) return;
  select("game").value = "continuum";
  openGame();
}

function question() {
  const weapons = [...element("weapons").children].map(
    (row) => `${row.querySelector("input")?.value || 1}x${row.querySelector("select")?.value}`,
  );
  const range = number("range");
  if (game === "galactica") {
    const [modifier, squads, flight] = ["modifier", "squads", "flight"].map(number);
    return { weapons, range, modifier, squads, flight };
  }
  const [name, bearing, target] = ["ship", "bearing", "target"].map((id) => select(id).value);
  const ship = sent && name === SENT ? sent.keys : name;
  const defence = defenceBoxes()
    .filter(({ valueAsNumber }) => valueAsNumber)
    .map(({ name, valueAsNumber }) => `${valueAsNumber}x${name}`);
  const pds = defenceBoxes().some(({ value }) => value) ? 0 : null; // null for the target's own
  const ids = ["screen", "dust"];
  if (game === "continuum") {
    ids.push("advanced_screen", "stealth", "ecm", "holofield", "cloaked", "velocity", "mass");
  }
  const stated = Object.fromEntries(ids.map((id) => [id, settingOf(id)]));
  return { weapons, range, edition: game, ship, bearing, target, pds, defence, ...stated };
}

/**
 * Null for "as built". The server reads numbers and "true" from text.
 * @param {string} id
 */
function settingOf(id) {
  const control = /** @type {HTMLInputElement} */ (element(id));
  return control.type === "checkbox" ? control.checked : control.value || null;
}

/** What is wrong with the controls, in their own words. */
function slip() {
  const boxes = [...element("question").querySelectorAll("input")];
  const wrong = boxes.find((one) => !one.validity.valid && !one.closest("[hidden]"));
  if (wrong) {
    const name = wrong.ariaLabel ?? wrong.closest("label")?.textContent?.trim();
    return `${name}: ${wrong.validationMessage}`;
  }
  if (element("weapons").children.length) return "";
  if (game === "galactica") return "Add a weapon to see its odds.";
  return firer ? "" : "Add a weapon, or choose a firing ship, to see its odds.";
}

/** One request at a time, so that a dragged slider neither floods the server nor lags it. */
async function update() {
  element("add").toggleAttribute("disabled", element("weapons").children.length >= MOST_WEAPONS);
  select("bearing").disabled = !firer;
  const extra = firer && game !== "galactica";
  element("weapons-title").textContent = extra ? "Weapons besides the ship's" : "Weapons";
  const [body, wrong] = [question(), slip()];
  if (asking || JSON.stringify([body, wrong]) === asked) return;
  asking = true;
  asked = JSON.stringify([body, wrong]);
  let outage = false;
  try {
    if (wrong) throw new Error(wrong);
    show(/** @type {Odds} */ (await call("POST", "/api/odds", body)), body.range);
    element("fault").textContent = "";
  } catch (error) {
    element("fault").textContent = element("glance").textContent = capital(messageOf(error));
    outage = isOutage(error);
  }
  asking = false;
  if (outage) asked = "";
  else update();
}

async function start() {
  framePage();
  const games = [...select("game").options].map(async ({ value }) => {
    choices[value] = await call("GET", `/api/odds/choices?game=${value}`);
  });
  const [library, catalogue] = await Promise.all([
    call("GET", "/api/library"),
    call("GET", "/api/catalogue"),
    ...games,
  ]);
  const wanted = new URLSearchParams(location.search);
  if (sent) {
    const { name, edition } = sent.keys;
    select("ship").add(shipOption(`${name} (from the shipyard)`, SENT, edition));
    wanted.set("ship", SENT);
  }
  for (const id of SHIPS) {
    offerShips(select(id), library, catalogue);
    const name = wanted.get(id) ?? (id === "target" ? "NAC/Furious" : "");
    select(id).value = name;
    // The server finds a ship that the menu lacks by that name, or says why it cannot.
    if (select(id).selectedIndex < 0) select(id).add(new Option(name, name, false, true));
  }
  openGame();
  followShips();
  const form = byId("question", HTMLFormElement);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", ({ target }) => {
    if (target === select("game")) openGame();
    if (target === input("slider")) input("range").value = input("slider").value;
    if (target === input("range")) input("slider").value = input("range").value;
    followShips();
    update();
  });
  element("add").addEventListener("click", () => {
    addWeapon(1, "beam-3").focus();
    update();
  });
  element("odds").hidden = false;
  await update();
}

start().catch(showTrouble);
