// SVG charts. Each has its numbers in a table beneath, for those who cannot see or hover.

import { html, svg } from "../../../../draw/assets/dom.js";
import { clamp } from "../../../../draw/assets/figures.js";
import { percent } from "../../../../draw/assets/format.js";
import { table } from "../../ui/widgets.js";

/** @import { Step } from "./types.js" */

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [460, 180, 40, 448, 18, 158];
const SPARE = 0.001; // of the chance, left undrawn at each end

/**
 * A round step that cuts a span into no more than `parts`.
 * @param {number} span
 * @param {number} parts
 */
function roundStep(span, parts) {
  const power = 10 ** Math.floor(Math.log10(span / parts));
  return power * ([1, 2, 5].find((times) => times * power * parts >= span) ?? 10);
}

/**
 * @param {number} low
 * @param {number} high
 * @param {number} peak the greatest value to be drawn
 * @param {string} suffix of the upright axis's numbers
 */
function axes(low, high, peak, suffix) {
  const rise = roundStep(peak || 1, 4);
  const lines = Math.ceil((peak || 1) / rise);
  const x = (/** @type {number} */ at) => LEFT + ((at - low) / (high - low)) * (RIGHT - LEFT);
  const y = (/** @type {number} */ at) => BOTTOM - (at / (rise * lines)) * (BOTTOM - TOP);
  const picture = svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img" });
  for (let line = 0; line <= lines; line++) {
    const at = y(line * rise);
    const label = `${Number((line * rise).toPrecision(6))}${suffix}`;
    picture.append(
      svg("path", { class: "grid", d: `M${LEFT} ${at}H${RIGHT}` }),
      svg("text", { x: LEFT - 6, y: at + 4, "text-anchor": "end" }, label),
    );
  }
  const run = Math.max(1, roundStep(high - low, 10));
  for (let at = Math.ceil(low / run) * run; at <= high; at += run) {
    picture.append(svg("text", { x: x(at), y: BOTTOM + 16, "text-anchor": "middle" }, `${at}`));
  }
  /** @type {(at: number, label: string) => void} */
  const mark = (at, label) => {
    const across = clamp(x(at), LEFT + 24, RIGHT - 24);
    picture.append(
      svg("path", { class: "mark", d: `M${x(at)} ${TOP - 3}V${BOTTOM}` }),
      svg("text", { x: across, y: TOP - 7, "text-anchor": "middle" }, label),
    );
  };
  return { picture, x, y, mark };
}

/**
 * @param {string} title
 * @param {Element} picture
 * @param {Element} numbers
 */
function panel(title, picture, numbers) {
  picture.setAttribute("aria-label", title);
  const details = html("details", "", html("summary", "dim", "The numbers"), numbers);
  details.dataset.key = title;
  return html("section", "", html("h2", "", title), picture, details);
}

/**
 * @param {string} title
 * @param {number[]} chances of 0, 1, 2 and so on
 * @param {string} [kind] a class for the bars
 */
export function histogram(title, chances, kind = "") {
  let left = 1;
  const all = chances.map((chance, value) => {
    left -= chance;
    return { value, chance, atLeast: left + chance };
  });
  const shown = all.filter((bar) => bar.atLeast > SPARE && bar.atLeast - bar.chance < 1 - SPARE);
  const first = shown[0]?.value ?? 0;
  const low = first > 20 ? first : 0;
  const high = Math.max(low + 3, shown.at(-1)?.value ?? 0);
  const peak = 100 * Math.min(1, Math.max(...chances));
  const { picture, x, y, mark } = axes(low - 0.5, high + 0.5, peak, "%");
  const width = (x(1) - x(0)) * 0.84;
  for (const { value, chance } of shown) {
    const top = y(100 * chance);
    const box = { x: x(value) - width / 2, y: top, width, height: Math.max(0, BOTTOM - top) };
    const tip = svg("title", {}, `${value}: ${percent(chance)}`);
    picture.append(svg("rect", { class: `bar ${kind}`, ...box }, tip));
  }
  const mean = all.reduce((sum, bar) => sum + bar.value * bar.chance, 0);
  mark(mean, `mean ${mean.toFixed(1)}`);
  const rows = shown
    .filter((bar) => bar.chance > 0)
    .map((bar) => [`${bar.value}`, percent(bar.chance), percent(bar.atLeast)]);
  return panel(title, picture, table(["Result", "Chance", "At least"], rows));
}

/**
 * @param {Step[]} steps
 * @param {number} range the one asked about
 * @param {string} unit
 */
export function overRange(steps, range, unit) {
  const reach = Math.max(1, steps.at(-1)?.to ?? 0);
  const { picture, x, y, mark } = axes(0, reach, Math.max(...steps.map((s) => s.mean)), "");
  const targeted = steps.some((step) => step.kill !== null);
  /** @type {(kind: string, height: (step: Step) => number) => Element} */
  const line = (kind, height) => {
    const path = steps.map((step, i) => `${i ? "V" : `M${LEFT} `}${y(height(step))}H${x(step.to)}`);
    return svg("path", { class: `line ${kind}`, d: path.join("") });
  };
  picture.append(line("", (step) => step.mean));
  if (targeted) picture.append(line("hull", (step) => step.hull_mean ?? 0));
  if (range <= reach) mark(range, `${range} ${unit}`);
  const rows = steps.map(({ to, mean, hull_mean, kill }) => [
    `${to}`,
    mean.toFixed(2),
    ...(targeted ? [(hull_mean ?? 0).toFixed(2), percent(kill ?? 0)] : []),
  ]);
  const headings = [`Up to, ${unit}`, "Damage", ...(targeted ? ["Hull lost", "Kill"] : [])];
  const title = `Mean damage${targeted ? " (solid) and hull lost (dashed)" : ""} by range`;
  return panel(title, picture, table(headings, rows));
}
