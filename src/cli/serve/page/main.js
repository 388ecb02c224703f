// Starts the page, and draws it after each change.
//
// `state` holds all that is known, and `table` adds what the server says of it. `panels`, `dialogs`
// and `board` describe the page from that, and `actions` make the next state from `model`'s parts.

import { attendToReview } from "./actions/annotating.js";
import { attendToArrival, attendToRefusedWork } from "./actions/arriving.js";
import { openAddress, openFile, openText } from "./actions/opening.js";
import { attendToBots } from "./actions/playing.js";
import { attendToAttempt } from "./actions/practising.js";
import { attendToRun } from "./actions/solving.js";
import { migrate } from "./keeping/first-release.js";
import { keep, mendHistory, recallLiking } from "./keeping/keep.js";
import { tidy } from "./keeping/shelf.js";
import { isField, press, watchFocus } from "./keys.js";
import { render } from "./lib/dom.js";
import { page } from "./page.js";
import { sweep } from "./server/wants.js";
import { onChange, redraw, state, update } from "./state.js";
import { tableOf } from "./table.js";

/** @import { Table } from "./table.js" */

const root = /** @type {HTMLElement} */ (document.getElementById("page"));
/** @type {Table | undefined} */
let table;

onChange(() => {
  attendToArrival();
  keep();
  table = state.id ? tableOf(state) : undefined;
  if (!table) attendToRefusedWork();
  // Each sees the state that the table was made from; after a change, the page is drawn again.
  const seen = state;
  for (const attend of [attendToBots, attendToReview, attendToRun, attendToAttempt])
    if (table && state === seen) attend(table);
  if (state !== seen) return;
  if (table) document.title = `${table.about.title} – Plywood`;
  render(root, page(table));
  sweep();
});

addEventListener("keydown", (event) => table && press(event, table));
addEventListener("popstate", openAddress);
addEventListener("resize", redraw);
addEventListener("paste", ({ target, clipboardData }) => {
  const text = clipboardData?.getData("text");
  if (table && text && !isField(target)) openText(text);
});
addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  if (table) openFile(file);
});

watchFocus();
migrate();
tidy();
mendHistory();
update({ liking: recallLiking() });
openAddress();
