// The keyboard, outside fields and dialogs.

import { COMMANDS, isPossible } from "./commands.js";

/** @import { Command } from "./commands.js" */
/** @import { Table } from "./table.js" */

/** @type {Record<string, string | undefined>} */
const NAMES = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", " ": "Space", Backspace: "Delete" };

/** Such as `Ctrl+Shift+Z`. Command counts as Ctrl. @param {KeyboardEvent} event */
function keyOf({ key, ctrlKey, metaKey, shiftKey, altKey }) {
  const name = NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key);
  return [altKey && "Alt", (ctrlKey || metaKey) && "Ctrl", shiftKey && name !== "?" && "Shift", name]
    .filter(Boolean)
    .join("+");
}

/** Whether what is typed or pasted there is the field's own business. @param {EventTarget | null} target */
export const isField = (target) =>
  target instanceof Element && target.matches("input:not([type=checkbox]), textarea, select");

/** @param {KeyboardEvent} event @param {Table} table */
export function press(event, table) {
  const { target } = event;
  const key = keyOf(event);
  // Space presses a button only for someone who came to it by the keyboard.
  const isPressing =
    key === "Space" && target instanceof Element && target.matches(":is(button, input)[data-by-keyboard]");
  if (event.defaultPrevented || table.dialog || isField(target) || isPressing) return;
  /** @type {Command[]} */
  const commands = Object.values(COMMANDS);
  const command = commands.find((it) => it.keys.includes(key) && isPossible(it, table));
  if (!command) return;
  event.preventDefault();
  if (command.repeats || !event.repeat) command.run(table);
}

/** Marks what was focused without a pointer. `:focus-visible` will not do, as any key switches it on. */
export function watchFocus() {
  let isByPointer = false;
  addEventListener("pointerdown", () => (isByPointer = true), true);
  addEventListener("keydown", () => (isByPointer = false), true);
  addEventListener(
    "focusin",
    ({ target }) => target instanceof HTMLElement && target.toggleAttribute("data-by-keyboard", !isByPointer),
  );
  addEventListener("pointerdown", () => document.activeElement?.removeAttribute("data-by-keyboard"), true);
}
