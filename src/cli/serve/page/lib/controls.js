// The controls that forms share.

import { fieldOf, h } from "./dom.js";
import { capitalised } from "./text.js";

/** @import { Child, Props } from "./dom.js" */

/**
 * @param {string} value @param {[value: string, label: string][]} options
 * @param {(value: string) => void} choose @param {Props} [props]
 */
export function select(value, options, choose, props = {}) {
  const items = options.map(([value, label]) => h("option", { value }, label));
  const onchange = (/** @type {Event} */ event) => {
    const list = fieldOf(event);
    choose(list.value);
    // Or the arrow keys, which are meant for the game, would go on choosing.
    if (!list.hasAttribute("data-by-keyboard")) list.blur();
  };
  return h("select", { ...props, value, onchange }, items);
}

/** @param {boolean} checked @param {(checked: boolean) => void} choose @param {Props} [props] */
export const toggle = (checked, choose, props = {}) =>
  h("input", {
    ...props,
    type: "checkbox",
    role: "switch",
    checked,
    onchange: (event) => choose(fieldOf(event).checked),
  });

/** @type {Record<string, string | undefined>} */
const WORDS = { "": "Automatic", true: "Yes", false: "No" };

/**
 * A switch or a list, whichever suits the values.
 * @param {string} value @param {string[]} values @param {(value: string) => void} choose @param {Props} [props]
 */
export function choice(value, values, choose, props = {}) {
  if (`${values.toSorted()}` === "false,true") return toggle(value === "true", (is) => choose(`${is}`), props);
  const all = values.includes(value) ? values : [...values, value];
  const word = (/** @type {string} */ value) => WORDS[value] ?? (value.length > 1 ? capitalised(value) : value);
  return select(
    value,
    all.map((value) => [value, word(value)]),
    choose,
    props,
  );
}

/**
 * A control with its name, and below it what is wrong with it.
 * @param {Child} name @param {Child} control @param {string | false} [fault]
 */
export const labelled = (name, control, fault) =>
  h("div.field", { class: fault && "faulty" }, h("label", {}, h("span", {}, name), control), fault && complaint(fault));

/** @param {string} message */
export const complaint = (message) =>
  h(
    "p.fault",
    { role: "alert", key: message, made: (it) => it.scrollIntoView({ block: "nearest" }) },
    capitalised(message),
  );

/**
 * Buttons of which one is pressed.
 * @template {string} Value
 * @param {string} name @param {Value} value @param {[Value, string][]} options @param {(value: Value) => void} choose
 */
export function tabs(name, value, options, choose) {
  const buttons = options.map(([own, label]) =>
    h("button", { type: "button", "aria-pressed": own === value, onclick: () => choose(own) }, label),
  );
  return h("div.tabs", { role: "group", "aria-label": name }, buttons);
}

/** A handler that the second click of a double click does not reach. @param {() => unknown} act */
export const singly = (act) => (/** @type {MouseEvent} */ event) => event.detail > 1 || act();
