// The front page's list of games, and whose move each is. A guest's has only their own.

import { byId, element, html } from "../../../../draw/assets/dom.js";
import { dateAndTime, several } from "../../../../draw/assets/format.js";
import { address, goTo } from "../../ui/address.js";
import { call, messageOf } from "../../ui/api.js";
import { input } from "../../ui/forms.js";
import { nameField } from "../../ui/names.js";
import { awaited, awaitsConsent, sharesScreen, teamOf } from "../../ui/seats.js";
import { ask, button, para } from "../../ui/widgets.js";
import { notifyOfMove, notifyTick, showIcon } from "../../ui/your-move.js";
import { secondChances } from "../game/dice.js";
import { offerTransfer } from "./transfer.js";

/** @import { GameSummary, SeatSummary } from "#api" */

const EVERY = 3000; // ms
const EVERY_WHEN_HIDDEN = 20000; // the tab's title still counts the moves that wait

const fault = element("games-fault");
let host = true; // or a member
let deletesAny = false;
let shown = "";
let latest = 0;
let timer = 0;
let unreachable = false;

/** @param {GameSummary} game */
const yourMove = (game) =>
  !game.result &&
  (awaitsConsent(game) ||
    game.seats.some((seat) => seat.move !== null || (seat.yours && !seat.ready)));

/** @param {GameSummary} game */
function progress(game) {
  const { result, seats, resigned } = game;
  if (result) {
    const how = resigned === null ? `on turn ${result.turns}` : "by resignation";
    const origin = game.fault ? " · does not verify" : game.imported ? " · from a record" : "";
    return `${result.winner === null ? "Drawn" : `${result.winner} won`} ${how}${origin}`;
  }
  if (game.fault) return "It cannot be read from the database";
  if (!game.begun) {
    const absent = seats.find((seat) => !seat.taken) ?? seats.find((seat) => !seat.ready);
    return absent?.yours ? "Open it to begin" : `Waiting for ${absent?.side} to join`;
  }
  if (awaitsConsent(game)) return `A take-back needs your answer · turn ${game.turn}`;
  const yours = yourMove(game) && !sharesScreen(game);
  return `${yours ? "Your move" : `${awaited(game)} to move`} · turn ${game.turn}`;
}

/** @param {GameSummary} game */
function askToDelete(game) {
  const guest = game.seats.find((seat) => seat.kind === "link" && seat.taken && !game.result);
  const warning = guest ? `It has not ended, and a guest plays ${guest.side}. ` : "";
  const gone = "This deletes it for its players and spectators too, and cannot be undone.";
  const text = para(html("b", "", warning), gone);
  const act = () => call("DELETE", `/api/games/${game.id}`).finally(refresh);
  ask(`Delete “${game.name}”?`, [text], [{ title: "Delete", look: "danger", act }], "Keep it");
}

/** @type {(seat: SeatSummary, starter: string) => string} */
function whoPlays({ yours, player, captain, kind }, starter) {
  if (yours) return player ? `${player}, you` : "you";
  return captain ?? (player || (kind === "here" ? starter : "guest"));
}

/** @param {GameSummary} game */
function row(game) {
  const starter = game.by_member ? "member" : "host";
  const [first, second] = game.seats.slice(0, 2).map((seat, side) => {
    const players = teamOf(game, side).map((n) => whoPlays(game.seats[n], starter));
    const who = game.imported ? "" : players.join(" + ");
    return html("span", "", html("span", `side-${side}`, seat.side), who && ` (${who})`);
  });
  const link = html(
    "a",
    "what",
    html("b", "", game.name),
    html("span", "dim", first, " v ", second),
    html("span", "dim", game.created ? dateAndTime(game.created) : ""),
    html("span", "progress", [progress(game), ...secondChances(game)].join(" · ")),
  );
  const unread = game.seats.find((seat) => seat.unread)?.unread;
  if (unread) link.append(html("span", "unread", several(unread, "new message")));
  link.href = address(`/game/${game.id}`);
  link.id = `open-${game.id}`;
  const remove = button("✕", () => askToDelete(game), { label: `Delete ${game.name}` });
  const mayDelete = deletesAny || (host && game.created_here);
  remove.id = `delete-${game.id}`;
  return html(
    "li",
    yourMove(game) ? "row entry yours" : "row entry",
    link,
    mayDelete ? remove : "",
  );
}

/** @param {GameSummary[]} games */
function show(games) {
  const focused = document.activeElement?.id;
  const playing = games.filter((game) => !game.result);
  playing.sort((a, b) => Number(yourMove(b)) - Number(yourMove(a)));
  const finished = games.filter((game) => game.result);
  element("playing").replaceChildren(...playing.map(row));
  element("finished").replaceChildren(...finished.map(row));
  element("no-games").hidden = playing.length > 0;
  element("finished-title").hidden = !finished.length;
  const waiting = playing.filter(yourMove).length;
  document.title = waiting ? `(${waiting}) Firecon` : "Firecon";
  showIcon(waiting > 0);
  playing.forEach(notifyOfMove);
  if (!host && games.length && !element("guest").contains(element("games"))) {
    element("guest").querySelector("h1")?.after(element("games"));
  }
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

async function refresh() {
  const asked = ++latest;
  clearTimeout(timer);
  try {
    const games = await (host ? call("GET", "/api/games") : call("GET", "/api/my-games"));
    if (asked !== latest) return;
    if (unreachable) fault.textContent = "";
    unreachable = false;
    if (JSON.stringify(games) !== shown) show(games);
    shown = JSON.stringify(games);
  } catch (error) {
    if (asked !== latest) return;
    unreachable = true;
    fault.textContent = `This list may be out of date. ${messageOf(error)}`;
  }
  timer = setTimeout(refresh, document.hidden ? EVERY_WHEN_HIDDEN : EVERY);
}

/** @param {File} file sent as it is, since a record may be large, or not JSON at all */
async function openRecord(file) {
  if (file.size > 100e6) throw new Error("It is over the limit of 100 MB.");
  goTo(`/game/${(await call("POST", "/api/records", file)).id}`);
}

function watch() {
  fault.before(notifyTick());
  document.addEventListener("visibilitychange", refresh);
  refresh();
}

/** The list moves into the guest's welcome once it has a game in it. */
export function watchOwnGames() {
  host = false;
  element("open-record").hidden = element("transfer").hidden = true;
  fault.before(nameField("own-name"));
  watch();
}

/** @param {import("#api").About} about */
export function watchGames(about) {
  deletesAny = about.host;
  element("obstacle").before(nameField("own-name"));
  element("transfer").addEventListener("click", () => offerTransfer(about.host, refresh));
  const picker = input("record-file");
  const opener = byId("open-record", HTMLButtonElement);
  opener.addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (!file) return;
    const label = opener.textContent;
    opener.disabled = true;
    opener.textContent = "Checking its dice…";
    fault.textContent = "";
    await openRecord(file).catch((error) => {
      fault.textContent = `${file.name} cannot be opened.\n${messageOf(error)}`;
    });
    opener.disabled = false;
    opener.textContent = label;
    picker.value = "";
  });
  watch();
}
