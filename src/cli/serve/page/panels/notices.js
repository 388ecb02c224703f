// News that floats over the page: what has just been done, and that the server is away.

import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { capitalised } from "../lib/text.js";
import { hasWaited, outage } from "../server/wants.js";
import { state, update } from "../state.js";

/** How long an offer to undo stays. Bad news stays until it is closed. */
const UNDO_TIME = 8000;
const SLOW = 400;

export function notices() {
  const { notice, arrival } = state;
  const away = outage();
  const close = () => update({ notice: null });
  if (notice?.undo && hasWaited(`notice ${notice.text} ${state.past.length}`, UNDO_TIME)) close();
  const undo = () => {
    close();
    notice?.undo?.();
  };
  return h(
    "div#notices",
    {},
    away && h("p#outage.bad", { role: "alert" }, `${capitalised(away)}. Nothing is lost, and the page keeps trying.`),
    !away && arrival && hasWaited("arrival", SLOW) && h("p", { role: "status" }, "Opening…"),
    notice &&
      h(
        "p#notice",
        { role: notice.undo ? "status" : "alert", class: !notice.undo && "bad" },
        h("span", {}, notice.text),
        notice.undo && h("button", { onclick: undo }, "Undo"),
        h("button.bare", { "aria-label": "Close", onclick: close }, icon("close")),
      ),
  );
}
