// On the game page: a lesson's task, the hint for each decision, and at the end its verdict.

import { element, html } from "../../../../draw/assets/dom.js";
import { address, PATH } from "../../ui/address.js";
import { ApiError } from "../../ui/api.js";
import { retry } from "../../ui/connection.js";
import { anchor, button, complain, para } from "../../ui/widgets.js";
import { markPassed, startLesson } from "./progress.js";

/** @import { LessonState, Verdict } from "#api" */

/** @type {(label: string, name: string, className?: string) => HTMLElement} */
const starter = (label, name, className = "") =>
  // In place of this game, which it deletes.
  button(label, async () => location.replace(address(await startLesson(name))), { className });

/** @type {(state: LessonState, verdict: Verdict) => HTMLElement[]} */
function outcome({ lesson, next, number, count }, { passed, text }) {
  const onward = next
    ? starter(`Next: ${next.title}`, next.name, "primary")
    : anchor("first-battle", "Fight a real battle", "/lessons#battle", "primary");
  const title = passed ? `✓ Lesson ${number} of ${count} passed` : "✕ Not this time";
  return [
    html("h2", "", title),
    para(text),
    html(
      "div",
      "row buttons",
      passed ? onward : starter("Try again", lesson.name, "primary"),
      anchor("all-lessons", "All lessons", "/lessons"),
    ),
  ];
}

/** @param {string} id the game's */
function teach(id) {
  const { body } = document;
  const panel = Object.assign(html("section", "aside"), { id: "lesson", ariaLabel: "Lesson" });
  panel.ariaLive = "polite";
  let latest = 0;

  async function update() {
    const asked = ++latest;
    const { decision, over } = body.dataset;
    // Between decisions the last hint stays, so that the panel keeps its height.
    panel.classList.toggle("waiting", decision === undefined);
    if (decision === undefined && over === undefined) return;
    const state = await retry("GET", `/api/games/${id}/lesson`);
    if (asked !== latest) return;
    const { lesson, hint, verdict } = state;
    if (!panel.isConnected) {
      element("notice").before(panel);
      element("whole").click(); // the table is small, and the task is about all of it
    }
    body.dataset.lesson = verdict ? (verdict.passed ? "passed" : "failed") : "begun";
    if (verdict?.passed) markPassed(lesson.name);
    const task = [para(html("b", "", lesson.task)), html("p", "hint", hint)];
    panel.replaceChildren(...(verdict ? outcome(state, verdict) : task));
    if (verdict) panel.scrollIntoView({ block: "nearest" });
  }

  /** @param {unknown} error */
  function refused(error) {
    watcher.disconnect();
    delete body.dataset.lesson;
    // A spectator sees an ordinary game.
    if (!(error instanceof ApiError && error.status === 403)) complain(error);
  }

  const watcher = new MutationObserver(() => update().catch(refused));
  watcher.observe(body, { attributeFilter: ["data-ticket", "data-over"] });
  body.dataset.lesson = "begun";
}

const id = PATH.split("/")[2];
if (id.startsWith("lesson.")) teach(id);
