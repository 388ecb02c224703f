// The page is described anew after each change, and only the differences reach the browser.

/**
 * Beside attributes and `on...` handlers:
 * @typedef {object} Special
 * @property {unknown} [key] An element whose key changes is made anew.
 * @property {string} [html] Markup that the server drew. Users' text never goes here.
 * @property {Record<string, string | number | null | undefined>} [style]
 * @property {(element: HTMLElement) => void} [made] Called once, when it is in the page.
 * @property {(element: HTMLElement) => void} [shown] Called each time that it has been described.
 *
 * @typedef {{ [Name in keyof HTMLElementEventMap as `on${Name}`]?: (event: HTMLElementEventMap[Name]) => unknown }} Handlers
 * @typedef {Special & Handlers & Record<string, unknown>} Props
 * @typedef {{tag: string, props: Props, children: (Described | string)[]}} Described
 * @typedef {Described | string | number | false | null | undefined} Leaf
 * @typedef {Leaf | readonly (Leaf | readonly Leaf[])[]} Child
 */

/**
 * Describes an element. A child that is left out keeps its place, so that its siblings stay.
 * @param {string} selector Such as `button#save.strong`.
 * @param {Props} props
 * @param {Child[]} children
 * @returns {Described}
 */
export function h(selector, props = {}, ...children) {
  const [name, ...classes] = selector.split(".");
  const [tag, id] = name.split("#");
  const className = [...classes, props.class].filter(Boolean).join(" ");
  return {
    tag,
    props: { id, ...props, class: className || undefined },
    children: children.flat(2).map((child) => {
      if (child === false || child === null || child === undefined) return "";
      return typeof child === "object" ? child : `${child}`;
    }),
  };
}

/** The names that are switched on. @param {Record<string, unknown>} names */
export const classes = (names) =>
  Object.keys(names)
    .filter((name) => names[name])
    .join(" ");

const SVG = "http://www.w3.org/2000/svg";
/** @type {WeakMap<Node, Described>} */
const described = new WeakMap();

/**
 * Makes an element's children what they are described as.
 * @param {Element} parent @param {Child[]} children
 */
export function render(parent, ...children) {
  /** @type {(() => void)[]} */
  const hooks = [];
  patchChildren(parent, h("div", {}, ...children).children, hooks);
  for (const hook of hooks) hook();
}

/** @param {Element} parent @param {(Described | string)[]} children @param {(() => void)[]} hooks */
function patchChildren(parent, children, hooks) {
  const present = [...parent.childNodes];
  for (const extra of present.splice(children.length)) extra.remove();
  children.forEach((child, index) => {
    const old = present.at(index);
    const node = old && fits(old, child) ? old : create(parent, child);
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
    if (typeof child !== "string") patch(/** @type {HTMLElement} */ (node), child, hooks);
    else if (node.textContent !== child) node.textContent = child;
  });
}

/** @param {Node} node @param {Described | string} child */
function fits(node, child) {
  if (typeof child === "string") return node instanceof Text;
  const old = described.get(node);
  const isAlike = old?.tag === child.tag && "html" in old.props === "html" in child.props;
  return isAlike && old.props.key === child.props.key && old.props.id === child.props.id;
}

/** @param {Element} parent @param {Described | string} child @returns {ChildNode} */
function create(parent, child) {
  if (typeof child === "string") return new Text();
  const isDrawing = child.tag === "svg" || parent.namespaceURI === SVG;
  return isDrawing ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
}

/** @param {HTMLElement} element @param {Described} next @param {(() => void)[]} hooks */
function patch(element, next, hooks) {
  const old = described.get(element);
  if (old === next) return;
  described.set(element, next);
  // The options of a list must be there before its value is set.
  if (!("html" in next.props)) patchChildren(element, next.children, hooks);
  for (const name of Object.keys({ ...old?.props, ...next.props })) {
    setProp(element, name, next.props[name], old?.props[name]);
  }
  const { made, shown } = next.props;
  if (made && !old) hooks.push(() => made(element));
  if (shown) hooks.push(() => shown(element));
}

/** @param {HTMLElement} element @param {string} name @param {unknown} value @param {unknown} old */
function setProp(element, name, value, old) {
  if (name === "value" || name === "checked") {
    // What a person is typing stays, unless the value itself has changed.
    const isBeingTyped = name === "value" && value === old && element.matches("input:focus, textarea:focus");
    if (!isBeingTyped && Reflect.get(element, name) !== value) Reflect.set(element, name, value ?? "");
  } else if (value === old || ["key", "made", "shown"].includes(name)) {
    return;
  } else if (name === "html") {
    element.innerHTML = `${value ?? ""}`;
  } else if (name === "style") {
    for (const property of Object.keys(old ?? {})) element.style.removeProperty(property);
    for (const [property, to] of Object.entries(value ?? {})) element.style.setProperty(property, to ?? null);
  } else if (name.startsWith("on")) {
    Reflect.set(element, name, value ?? null);
  } else if (value === undefined || value === null || (value === false && !name.startsWith("aria-"))) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : `${value}`);
  }
}

/** The field that an event came from. @param {Event} event */
export const fieldOf = (event) => /** @type {HTMLInputElement} */ (event.currentTarget);

/** Scrolls a list, and not the page, to what is current in it. @param {HTMLElement} list */
export function revealCurrent(list) {
  const current = list.querySelector('[aria-current="true"]')?.getBoundingClientRect();
  const { top, bottom, height } = list.getBoundingClientRect();
  if (!current) list.scrollTop = 0;
  else if (current.top < top || current.bottom > bottom) list.scrollTop += current.top - top - height / 2;
}

/**
 * Has two keys move the focus among siblings, if it came there by keys.
 * @param {KeyboardEvent} event @param {string} back @param {string} on
 */
export function walkAlong(event, back, on) {
  const focused = /** @type {HTMLElement} */ (event.target);
  if (![back, on].includes(event.key) || !focused.hasAttribute("data-by-keyboard")) return;
  event.preventDefault();
  const next = event.key === back ? focused.previousElementSibling : focused.nextElementSibling;
  if (next instanceof HTMLElement) next.focus();
}

/** The time for an animation, which some people want none of. @param {number} milliseconds */
export const pace = (milliseconds) => (matchMedia("(prefers-reduced-motion)").matches ? 0 : milliseconds);
