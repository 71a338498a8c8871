// The QR code that gives seats to a phone.

import { html } from "../../../../draw/assets/dom.js";
import { messageOf } from "../../ui/api.js";
import { retry } from "../../ui/connection.js";
import { recall, remember } from "../../ui/storage.js";
import { copyable } from "../../ui/widgets.js";

function unreachable() {
  /** @param {string} program */
  const command = (program) => html("code", "", `${program} serve --host 0.0.0.0`);
  const title = html("b", "", "No phone can reach this server yet. ");
  const advice = ["Stop Firecon, and start it again with ", command("firecon")];
  advice.push(". If you started it with make run, use ", command("python3 tools/run.py"));
  const rest = ". Then reload this page. The battle is saved. Phones need the same network.";
  return html("p", "unreachable", title, ...advice, rest);
}

/**
 * It fills itself in. The server keeps only a code's digest, so this browser remembers the code.
 * @param {string} id
 * @param {number[]} seats
 * @param {string} name whose it is
 */
export function seatCode(id, seats, name) {
  const [place, key] = [html("div", "code"), `code ${id} ${seats}`];
  retry("POST", `/api/companions/${id}/invitation`, { seats, token: recall(key) ?? "" }).then(
    ({ token, url, qr }) => {
      remember(key, token);
      const image = qr && Object.assign(html("img", ""), { src: qr, alt: `QR code for ${name}` });
      const link = copyable(`link-${seats.join("-")}`, `Link for ${name}`, url);
      place.replaceChildren(image || unreachable(), link);
    },
    (error) => place.replaceChildren(html("p", "error", messageOf(error))),
  );
  return place;
}
