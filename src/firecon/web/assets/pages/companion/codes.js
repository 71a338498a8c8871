// The QR code that gives seats to a phone.

import { html } from "../../../../draw/assets/dom.js";
import { messageOf } from "../../ui/api.js";
import { retry } from "../../ui/connection.js";
import { followNetwork, networkSwitch } from "../../ui/network.js";
import { recall, remember } from "../../ui/storage.js";
import { copyable } from "../../ui/widgets.js";

/** The host's switch that lets phones in. It fills itself in. */
export function phonesSwitch() {
  const place = html("div", "");
  retry("GET", "/api/about").then(
    (about) => place.append(networkSwitch(about)),
    () => {}, // the codes report it
  );
  return place;
}

/**
 * It fills itself in. The server keeps only a code's digest, so this browser remembers the code.
 * @param {string} id
 * @param {number[]} seats
 * @param {string} name whose it is
 */
export function seatCode(id, seats, name) {
  const [place, key] = [html("div", "code"), `code ${id} ${seats}`];
  const waiting = "A QR code appears here once other devices are let in.";
  return followNetwork(place, () =>
    retry("POST", `/api/companions/${id}/invitation`, { seats, token: recall(key) ?? "" }).then(
      ({ token, url, qr }) => {
        remember(key, token);
        const image = qr && Object.assign(html("img", ""), { src: qr, alt: `QR code for ${name}` });
        const link = copyable(`link-${seats.join("-")}`, `Link for ${name}`, url);
        place.replaceChildren(image || html("p", "dim", waiting), link);
      },
      (error) => place.replaceChildren(html("p", "error", messageOf(error))),
    ),
  );
}
