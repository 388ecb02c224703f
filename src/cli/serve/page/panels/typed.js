// The field in which moves are typed.

import { playTyped } from "../actions/playing.js";
import { complaint } from "../lib/controls.js";
import { fieldOf, h } from "../lib/dom.js";
import { updateMoment } from "../state.js";

/** @import { Table } from "../table.js" */

/** @param {Table} table @param {string} name */
export function typedMove(table, name) {
  const { typingFault } = table.moment;
  const input = h("input#typed", {
    placeholder: name,
    "aria-label": name,
    "aria-invalid": Boolean(typingFault),
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    enterkeyhint: "go",
    oninput: () => updateMoment({ typingFault: "" }),
    async onkeydown(event) {
      const field = fieldOf(event);
      const text = field.value;
      if (event.key === "Escape") field.blur();
      if (event.key !== "Enter" || !text.trim()) return;
      // Emptied at once, it cannot be entered twice while the server is slow.
      field.value = "";
      if (!(await playTyped(table, text))) field.value ||= text;
    },
  });
  return h("div.typed", {}, typingFault && complaint(typingFault), input);
}
