// Text in and out: opening a record, and sharing what is on the screen.

import { openFile, openPasted, openText } from "../actions/opening.js";
import { savingOf } from "../actions/saving.js";
import { button } from "../commands.js";
import { linkTo } from "../keeping/link.js";
import { complaint, select, singly } from "../lib/controls.js";
import { fieldOf, h } from "../lib/dom.js";
import { oncePer } from "../lib/memo.js";
import { partsOf } from "../model/long-text.js";
import { want } from "../server/wants.js";
import { NOTHING_PASTED, update } from "../state.js";

/** @import { Described, Props } from "../lib/dom.js" */
/** @import { Pasted } from "../state.js" */
/** @import { Table } from "../table.js" */

/** @param {Table} table */
export function openDialog({ pasted }) {
  const { text, part, fault, games } = pasted;
  const parts = partsOf(text);
  const open = () => openText(text);
  const field = h("textarea#pasted", {
    rows: games.length ? 3 : 8,
    autofocus: true,
    spellcheck: "false",
    placeholder: "A record, a position or moves, of any game",
    "aria-label": "A record, a position or moves",
    "aria-invalid": Boolean(fault),
    value: parts[part],
    oninput: (event) => update({ pasted: { ...NOTHING_PASTED, text: fieldOf(event).value } }),
    onkeydown: (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && open(),
  });
  const file = h("input.unseen", {
    type: "file",
    onchange: (event) => [...(fieldOf(event).files ?? [])].map(openFile),
  });
  /** @type {[string, string][]} */
  const partNames = parts.map((_, part) => [`${part}`, `Part ${part + 1} of ${parts.length}`]);
  return h(
    "div.form",
    {},
    field,
    fault && h("div", { key: fault, made: () => selectLine(fault) }, complaint(fault)),
    h(
      "div.tools",
      {},
      h("label.button", {}, file, "Choose a file…"),
      parts.length > 1 &&
        select(`${part}`, partNames, (part) => openText(text, { part: Number(part) }), { "aria-label": "Which part" }),
      h("button.strong", { disabled: !text.trim(), onclick: singly(open) }, "Open"),
    ),
    games.length > 0 && gameList(pasted),
  );
}

/** @type {(pasted: Pasted) => Described} */
const gameList = oncePer((pasted) => {
  const items = pasted.games.map(({ title, details, is_sound }, index) => {
    const words = h("span", {}, h("b", {}, `${index + 1}. ${title}`), h("small", {}, details));
    const isListed = `${title} ${details}`.toLowerCase().includes(pasted.filter.toLowerCase());
    return isListed && h("li", {}, h("button.work", { disabled: !is_sound, onclick: () => openPasted(index) }, words));
  });
  const filter = h("input", {
    type: "search",
    placeholder: "Find a player or an event",
    "aria-label": "Find a game",
    value: pasted.filter,
    oninput: (event) => update({ pasted: { ...pasted, filter: fieldOf(event).value } }),
  });
  return h("div.form", {}, filter, h("ul#games.works", { "aria-label": "The games of this text" }, items));
});

/** Marks the line that a fault names. @param {string} fault */
function selectLine(fault) {
  const field = /** @type {HTMLTextAreaElement} */ (document.getElementById("pasted"));
  const number = Number(/^line (\d+)/.exec(fault)?.[1]);
  const lines = field.value.split("\n");
  if (!(number <= lines.length)) return;
  const start = lines.slice(0, number - 1).reduce((length, line) => length + line.length + 1, 0);
  field.focus();
  field.setSelectionRange(start, start + lines[number - 1].length);
  field.scrollTop = (field.scrollHeight * (number - 2)) / lines.length;
}

/** @param {Table} table */
export function share(table) {
  const { work, place, view, about } = table;
  const record = about.is_puzzle ? undefined : want("save", savingOf(table));
  const fill = async (/** @type {HTMLElement} */ field) => {
    /** @type {HTMLTextAreaElement} */ (field).value = `${new URL(await linkTo(work, place), location.href)}`;
  };
  return h(
    "div.form",
    {},
    copyable("Link", { id: "link", rows: 2, made: fill }),
    copyable("Position", { id: "position", rows: 2, value: view.position }),
    record && copyable("Record", { id: "record", rows: 7, value: record.value?.text ?? "" }),
    record?.fault && complaint(record.fault),
    h("div.tools", {}, button(table, "save", "strong")),
  );
}

/** @param {string} name @param {Props & {id: string}} props */
function copyable(name, props) {
  const copy = async (/** @type {Event} */ event) => {
    const [pressed, field] = [fieldOf(event), /** @type {HTMLTextAreaElement} */ (document.getElementById(props.id))];
    field.select();
    // Only a page on this machine, or one with TLS, is given the clipboard.
    const isCopied = await navigator.clipboard?.writeText(field.value).then(
      () => true,
      () => false,
    );
    pressed.textContent = isCopied ? "Copied" : "Press Ctrl+C";
  };
  const head = h(
    "div.tools",
    {},
    h("label", { for: props.id }, name),
    h("button", { html: "Copy", "aria-label": `Copy the ${name.toLowerCase()}`, onclick: copy }),
  );
  return h("div.copyable", {}, head, h("textarea", { ...props, readonly: true }));
}
