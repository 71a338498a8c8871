// What the server makes of a design: its mass, points, problems, sums and sheet.

import { byId, element, html } from "../../../../draw/assets/dom.js";
import { figure } from "../../../../draw/assets/format.js";
import { drawSheet } from "../../../../draw/sheets/assets/sheet.js";
import { messageOf } from "../../ui/api.js";
import { editionOf } from "./editions.js";

/** @import { DesignCheck } from "#api" */
/** @import { Sheet } from "../../../../draw/sheets/assets/sheet.js" */

/**
 * @param {string} item
 * @param {string} working
 * @param {number[]} numbers
 */
function sum(item, working, numbers, className = "") {
  const cells = numbers.map((number) => html("td", "", number ? figure(number) : ""));
  return html("tr", className, html("td", "", item), html("td", "dim", working), ...cells);
}

/** @type {(check: DesignCheck, key: "npv" | "cpv") => number} with its fighters and gunboats */
const loaded = ({ bill, craft }, key) =>
  craft.reduce((total, line) => total + line[key], bill[key]);

/** @param {DesignCheck} check */
function showSums(check) {
  const { bill, craft } = check;
  /** @param {import("#api").Line} line */
  const row = ({ item, count, working, mass, npv, cpv }) =>
    sum(count > 1 ? `${item} ×${count}` : item, working, [mass, npv, cpv]);
  const rows = bill.lines.map(row);
  rows.push(
    sum(craft.length ? "Empty" : "Total", "", [bill.mass_used, bill.npv, bill.cpv], "total"),
  );
  if (craft.length) {
    const points = [0, loaded(check, "npv"), loaded(check, "cpv")];
    rows.push(...craft.map(row), sum("Total", "", points, "total"));
  }
  element("lines").replaceChildren(...rows);
}

/** Takes away what was shown of another ship. */
export function clearCheck() {
  for (const id of ["mass-used", "npv", "cpv"]) element(id).textContent = "?";
  for (const id of ["mass-left", "break-points", "lines", "sheet"]) element(id).replaceChildren();
  element("fit").textContent = "Fit to the least mass";
  Object.assign(element("mass-bar"), { value: 0 });
}

/** @param {unknown} error why the design cannot even be priced */
export function showUnreadable(error) {
  element("problems").textContent = messageOf(error);
  element("problems").className = "fault";
  element("design").classList.add("stale");
  byId("fit", HTMLButtonElement).disabled = true;
}

/**
 * @param {DesignCheck} check
 * @param {number} mass
 */
export function showCheck(check, mass) {
  const { bill, cautions, least_mass: least } = check;
  const left = mass - bill.mass_used;
  element("design").classList.remove("stale");
  element("summary").classList.toggle("over", left < 0);
  element("mass-used").textContent = `${bill.mass_used} / ${mass}`;
  element("mass-left").textContent = `mass, ${left < 0 ? `${-left} over` : `${left} free`}`;
  element("npv").textContent = figure(loaded(check, "npv"));
  element("cpv").textContent = figure(loaded(check, "cpv"));
  Object.assign(element("mass-bar"), { max: mass, value: bill.mass_used });

  const fit = byId("fit", HTMLButtonElement);
  fit.disabled = least === null || least === mass;
  fit.value = `${least}`;
  fit.textContent = fit.disabled ? "Fit to the least mass" : `Fit to the least mass: ${least}`;
  const hopeless =
    least === null ? ["No mass can hold this design. Add hull boxes, or reduce the thrust."] : [];
  element("break-points").textContent = [...hopeless, ...check.break_points].join(" ");

  const verdict = bill.problems.length
    ? bill.problems
    : [`✓ A legal design: ${editionOf(bill).name} edition.`];
  const remarks = cautions.map((caution) => html("span", "caution", caution));
  element("problems").replaceChildren(verdict.join("\n"), ...remarks);
  element("problems").className = bill.problems.length ? "fault" : "legal";

  const costs = element("fittings").querySelectorAll(".price");
  for (const [place, cost] of [...costs].entries()) {
    const line = bill.lines[bill.lines.length - costs.length + place];
    cost.textContent = `mass ${line.mass} · ${figure(line.npv)} NPV`;
  }
  showSums(check);
  element("sheet").replaceChildren(drawSheet(/** @type {Sheet} */ (check.sheet)));
}
