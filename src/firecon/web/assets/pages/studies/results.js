// A study's results, as the server has worded and drawn them.

import { html } from "../../../../draw/assets/dom.js";

/**
 * @typedef {{headings: string[], rows: string[][]}} Table
 * @typedef {{heading: string, sentences: string[], tables: Table[]}} Section
 * @typedef {{title: string, url: string}} Chart
 */

/**
 * @param {Table} table a heading that starts with `>` is set to the right, with its column
 * @param {string} caption
 */
function tableOf({ headings, rows }, caption) {
  const kinds = headings.map((heading) => (heading.startsWith(">") ? "number" : ""));
  /** @type {(tag: "th" | "td", cells: string[]) => HTMLElement} */
  const row = (tag, cells) =>
    html("tr", "", ...cells.map((cell, place) => html(tag, kinds[place] ?? "", cell)));
  const names = headings.map((heading) => heading.replace(/^>/, ""));
  const table = html("table", "", row("th", names), ...rows.map((cells) => row("td", cells)));
  if (caption) table.createCaption().append(caption);
  return html("div", "figures", table);
}

/** @param {{title: string, sections: Section[], notes: string[], charts: Chart[]}} results */
export function resultsOf({ title, sections, notes, charts }) {
  const pictures = charts.map(({ title, url }) =>
    Object.assign(html("img", ""), { alt: title, src: url }),
  );
  return [
    html("h1", "", title),
    ...sections.flatMap(({ heading, sentences }) => [
      ...(heading ? [html("h2", "", heading)] : []),
      ...sentences.map((sentence) => html("p", "", sentence)),
    ]),
    ...notes.map((note) => html("p", "remark", note)),
    html("div", "charts", ...pictures),
    ...sections.flatMap(({ heading, tables }) => tables.map((table) => tableOf(table, heading))),
  ];
}
