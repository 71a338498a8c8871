// The plots that cost most, each with its map and a way to play on from there.

import { html } from "../../../../draw/assets/dom.js";
import { goTo } from "../../ui/address.js";
import { call } from "../../ui/api.js";
import { button, para, table } from "../../ui/widgets.js";
import { keepAdvice } from "../game/drafts.js";
import { key, plotMap } from "./plot-map.js";

/** @import { CostlyPlot, PlotWords, Review, ReviewWords } from "#api" */

/**
 * @param {string} id the game's
 * @param {number} side
 * @param {CostlyPlot} plot
 */
function retryButton(id, side, { turn, admiral }) {
  const control = button("Retry from here", retry, { className: "primary" });
  async function retry() {
    control.disabled = true;
    try {
      const game = await call("POST", `/api/games/${id}/retry`, { turn, side });
      keepAdvice(game.id, turn, admiral);
      goTo(`/game/${game.id}`);
    } finally {
      control.disabled = false;
    }
  }
  return control;
}

/**
 * @param {string} id
 * @param {number} side
 * @param {CostlyPlot} plot
 * @param {PlotWords} words
 */
function card(id, side, plot, { title, gain, orders }) {
  const article = html(
    "article",
    "plot",
    html("h4", "", `Turn ${plot.turn}`),
    para(gain),
    plotMap(plot.map, side),
    key(side),
    html("p", "", html("span", "dim", "The admiral's reason: "), plot.reason),
    table(orders.headings, orders.rows),
    retryButton(id, side, plot),
  );
  article.ariaLabel = title;
  return article;
}

/**
 * A plot that was not clearly worse is folded away.
 * @param {string} id
 * @param {Review} review
 * @param {ReviewWords} words
 */
export function plotsBySide(id, { sides, plots }, words) {
  return sides.flatMap((name, side) => {
    if (!Object.hasOwn(words.verdicts, name)) return [];
    /** @param {boolean} clear */
    const cards = (clear) =>
      plots.flatMap((plot, n) =>
        plot.side === name && plot.clear === clear ? [card(id, side, plot, words.plots[n])] : [],
      );
    const doubtful = cards(false);
    const summary = html("summary", "", `Tried, and not clearly worse: ${doubtful.length}`);
    const folded = html("details", "", summary, html("div", "cards", ...doubtful));
    return [
      html("h3", `side-${side}`, words.verdicts[name]),
      html("div", "cards", ...cards(true)),
      ...(doubtful.length ? [folded] : []),
    ];
  });
}
