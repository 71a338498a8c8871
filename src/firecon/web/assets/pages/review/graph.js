// The graph of who was winning. Above the middle line the first side is ahead.

import { svg } from "../../../../draw/assets/dom.js";

/** @import { Review } from "#api" */

const HEIGHT = 250;
const MARGIN = { left: 40, right: 20, top: 24, bottom: 46 };
const LABEL_ROOM = 34;

/**
 * @param {Review} review
 * @param {number} width in pixels, so that its lettering is the page's size
 * @param {boolean} whole every turn is in, so the line can go on to the result
 */
export function graph({ turns, sides, winner, last_turn }, width, whole) {
  const floor = HEIGHT - MARGIN.bottom;
  const step = (width - MARGIN.left - MARGIN.right) / last_turn;
  /** @param {number} turn */
  const x = (turn) => MARGIN.left + (turn - 1) * step;
  /** @param {number} share */
  const y = (share) => floor - share * (floor - MARGIN.top);
  /** @param {number} figure its place in an estimate: the value, the low end or the high */
  const curve = (figure) => turns.map(({ turn, share }) => `${x(turn)},${y(share[figure])}`);
  /** @type {(words: string, x: number, y: number, className: string) => Element} */
  const text = (words, x, y, className) => svg("text", { x, y, class: className }, words);

  const [first, last, end] = [turns[0], turns[turns.length - 1], x(last_turn + 1)];
  const result = y(winner === null ? 0.5 : Number(winner === sides[0]));
  const area = [`${x(first.turn)},${y(0.5)}`, ...curve(0), `${x(last.turn)},${y(0.5)}`].join(" ");
  const halves = sides.flatMap((_, side) => [
    svg(
      "clipPath",
      { id: `half-${side}` },
      svg("rect", { y: y(1 - side / 2), width, height: y(0) - y(0.5) }),
    ),
    svg("polygon", { points: area, class: `lead side-${side}`, "clip-path": `url(#half-${side})` }),
  ]);
  const rules = [0, 0.25, 0.5, 0.75, 1].flatMap((share) => [
    svg("path", { d: `M${x(1)} ${y(share)}H${end}`, class: share === 0.5 ? "even" : "rule" }),
    text(`${share * 100}%`, MARGIN.left - 6, y(share) + 4, "right"),
  ]);
  const every = Math.ceil((LABEL_ROOM * 0.75) / step);
  const numbered = Array.from({ length: last_turn }, (_, n) => n + 1).filter(
    (turn) => (turn - 1) % every === 0 && end - x(turn) >= LABEL_ROOM * 0.75,
  );
  const dots = turns.map(({ turn, share }) =>
    svg(
      "circle",
      { cx: x(turn), cy: y(share[0]), r: 3.5, class: "dot" },
      svg("title", {}, `Turn ${turn}: ${sides[0]} ${Math.round(share[0] * 100)}%`),
    ),
  );
  const label = `The chances for ${sides[0]} as each turn began. The table below gives the figures.`;
  return svg(
    "svg",
    { viewBox: `0 0 ${width} ${HEIGHT}`, role: "img", "aria-label": label },
    ...rules,
    ...halves,
    svg("polygon", { points: [...curve(1), ...curve(2).reverse()].join(" "), class: "interval" }),
    svg("polyline", { points: curve(0).join(" "), class: "chances" }),
    whole
      ? svg("path", { d: `M${curve(0).at(-1)}L${end},${result}`, class: "chances to-result" })
      : "",
    ...dots,
    svg("rect", { x: end - 4, y: result - 4, width: 8, height: 8, class: "dot" }),
    text(`▲ ${sides[0]} winning`, x(1), MARGIN.top - 9, "side-0"),
    text(`▼ ${sides[1]} winning`, x(1), floor + 18, "side-1"),
    text("Turn", 0, HEIGHT - 6, ""),
    ...numbered.map((turn) => text(`${turn}`, x(turn), HEIGHT - 6, "middle")),
    text("End", end, HEIGHT - 6, "middle"),
  );
}
