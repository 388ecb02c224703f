// Making and finding elements. Users' text only ever becomes text nodes.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
export function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  return element;
}

/** A small picture that the server drew. @param {string | null} svg */
export const icon = (svg) => make("span", { className: "icon", innerHTML: svg ?? "" });

/** @param {string} name */
export const capitalised = (name) => name.charAt(0).toUpperCase() + name.slice(1);

/** @param {string} message An empty one hides the last. */
export function complain(message) {
  Object.assign(byId("error"), { textContent: capitalised(message), hidden: !message });
}

/** @param {string} name @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  make("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** Scrolls a list, and not the page, to its current entry. @param {HTMLElement} list */
export function revealCurrent(list) {
  const current = list.querySelector('[aria-current="true"]');
  if (current instanceof HTMLElement) list.scrollTop = current.offsetTop - list.clientHeight / 2;
}

/** How long a motion takes. @param {number} milliseconds */
export const pace = (milliseconds) =>
  matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : milliseconds;
