// What a member uses, and the link that signs a device in. The host's view and theirs share both.

import { html } from "../../../../draw/assets/dom.js";
import { copyable, dialog, para } from "../../ui/widgets.js";

/** @import { Limits, MemberLink, Membership } from "#api" */

const EVERY = 4000; // ms

/** @type {(title: string, used: number, most: number, unit?: string) => HTMLElement} */
function gauge(title, used, most, unit = "") {
  const bar = html("div", "bar");
  bar.style.setProperty("--used", `${(100 * used) / most}%`);
  const figures = `${used.toLocaleString("en")} of ${most.toLocaleString("en")}${unit}`;
  return html("div", "", html("dt", "", title), html("dd", "", figures, bar));
}

/** @type {(member: Membership, limits: Limits) => HTMLElement} */
export function usage(member, limits) {
  const work = `Server time, last ${limits.work_period / 60} min`;
  return html(
    "dl",
    "usage",
    gauge("Designs and fleets", member.entries, limits.entries),
    gauge("Library size", Math.ceil(member.library_bytes / 1e3), limits.library_bytes / 1e3, " kB"),
    gauge("Games in play", member.open_games, limits.open_games),
    gauge("Games kept", member.games, limits.games),
    gauge(work, Math.round(member.work_seconds), limits.work_seconds, " s"),
    gauge("Devices", member.devices, limits.devices),
  );
}

/**
 * @param {string} title
 * @param {MemberLink} link
 * @param {Limits} limits
 * @param {string} advice
 * @param {HTMLElement} network shown in place of a QR code that no phone could use
 */
export function showLink(title, { url, qr }, limits, advice, network) {
  const alt = "The link as a QR code";
  const code = qr ? Object.assign(html("img", "qr"), { src: qr, alt }) : network;
  const terms = `It works once, within ${limits.link_days} days. Whoever opens it is signed in.`;
  const field = copyable("member-link", "The link", url);
  dialog(title, [para(advice), code, field, html("p", "dim", terms)], [], "Done");
}

/**
 * Shows the answer now, and again whenever it has changed.
 * @template Answer
 * @param {() => Promise<Answer>} ask
 * @param {(answer: Answer) => void} show
 * @param {(error: unknown) => void} trouble given "" when all is well
 * @returns {() => Promise<void>} asks again at once
 */
export function keepShowing(ask, show, trouble) {
  let [shown, latest] = ["", 0];
  async function refresh() {
    const asked = ++latest;
    try {
      const answer = await ask();
      if (asked !== latest) return;
      trouble("");
      if (JSON.stringify(answer) === shown) return;
      shown = JSON.stringify(answer);
      const focused = document.activeElement?.id;
      show(answer);
      if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
    } catch (error) {
      trouble(error);
    }
  }
  setInterval(() => document.hidden || refresh(), EVERY);
  refresh();
  return refresh;
}
