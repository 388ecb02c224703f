// Line drawings for buttons, in a box of 24 by 24.

import { h } from "./dom.js";

const PATHS = {
  first: "M6 5v14M18 5l-8 7 8 7z",
  back: "M15 5l-8 7 8 7z",
  forward: "M9 5l8 7-8 7z",
  last: "M18 5v14M6 5l8 7-8 7z",
  run: "M12 3a9 9 0 1 0 .01 0M10 8.5l5 3.5-5 3.5z",
  pause: "M9 6v12M15 6v12",
  flip: "M8 19V5L4 9M16 5v14l4-4",
  new: "M12 5v14M5 12h14",
  open: "M3 19V5h6l2 3h8v3M3 19l3-8h16l-3 8z",
  save: "M12 4v11M7 11l5 5 5-5M5 20h14",
  share: "M10 14l4-4M11 7l2-2a4 4 0 0 1 6 6l-2 2M13 17l-2 2a4 4 0 0 1-6-6l2-2",
  shelf: "M3 20h18M5 20V6h4v14M9 20V4h4v16M14 8l3-1 3 12",
  rules: "M12 7C9 4 5 5 3 6v13c2-1 6-2 9 1 3-3 7-2 9-1V6c-2-1-6-2-9 1v13",
  keys: "M3 7h18v11H3zM7 11h.01M11 11h.01M15 11h2M8 15h8",
  theme: "M20 14A8 8 0 1 1 10 4a7 7 0 0 0 10 10z",
  sound: "M4 9v6h4l5 4V5L8 9zM16 9a4 4 0 0 1 0 6M18.5 6a8 8 0 0 1 0 12",
  menu: "M4 7h16M4 12h16M4 17h16",
  more: "M7 10l5 5 5-5",
  close: "M6 6l12 12M18 6L6 18",
  undo: "M9 5L4 10l5 5M4 10h11a5 5 0 0 1 0 10h-3",
  redo: "M15 5l5 5-5 5M20 10H9a5 5 0 0 0 0 10h3",
  hint: "M10 21h4M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
  resign: "M6 21V4M6 5c5-3 7 3 13 0v9c-6 3-8-3-13 0",
  threat: "M12 6a6 6 0 1 0 .01 0M12 2v7M12 15v7M2 12h7M15 12h7",
  comment: "M4 5h16v11h-9l-5 4v-4H4z",
  draw: "M5 19L19 5M10 5h9v9",
  promote: "M12 20V8M7 12l5-5 5 5M6 4h12",
  delete: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  review: "M4 4v16h16M8 15l4-6 3 4 5-7",
  target: "M12 3a9 9 0 1 0 .01 0M12 7.5a4.5 4.5 0 1 0 .01 0M12 12h.01",
  edit: "M4 20l1-5L16 4l4 4L9 19z",
  eraser: "M9 19l-5-5L14 4l7 7-8 8zM8 10l7 7M9 19h11",
  dice: "M5 5h14v14H5zM9 9h.01M15 15h.01M12 12h.01",
};

/** @typedef {keyof typeof PATHS} Icon */

/** @param {Icon} name */
export const icon = (name) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: PATHS[name] }));

/**
 * A piece that the server drew.
 * @param {string | null | undefined} svg @param {string | null} [ground]
 */
export const figure = (svg, ground) =>
  h("span.figure", { html: svg ?? "", style: { background: ground }, "aria-hidden": true });
