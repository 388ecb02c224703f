// The form for a new game: its variant, its switches and its seats.

import { begin } from "../actions/opening.js";
import { choice, complaint, labelled, singly, tabs, toggle } from "../lib/controls.js";
import { fieldOf, h } from "../lib/dom.js";
import { figure } from "../lib/icons.js";
import { standIn } from "../lib/memo.js";
import { capitalised } from "../lib/text.js";
import { blankDocument } from "../model/tree.js";
import { seated } from "../model/work.js";
import { levelChooser, team } from "../panels/seats.js";
import { update } from "../state.js";
import { wantAbout } from "../table.js";

/** @import { About, Switch } from "../server/types.js" */
/** @import { Plan } from "../state.js" */
/** @import { Table } from "../table.js" */

/** @type {ReturnType<typeof standIn<About>>} */
const lastAbout = standIn();

/** @param {Table} table */
export function newGame({ document, work, place, plan: begun, about: present }) {
  const { game } = document;
  const mode = place.mode === "analyse" && work.origin === "analysed" ? "analyse" : "play";
  /** @type {Plan} */
  const plan = begun ?? { variant: document.variant, rules: document.rules, levels: work.levels, mode, touched: "" };
  const revise = (/** @type {Partial<Plan>} */ changes) => update({ plan: { ...plan, ...changes } });
  const { value, fault } = wantAbout({ game, ...plan });
  const { variants, switches, seats, is_puzzle } = lastAbout(present, value) ?? present;
  const levels = seated(plan.levels, seats);
  const culprit = switches.find(({ name }) => fault?.includes(`rule ${name} `))?.name ?? plan.touched;
  const hasOwnStart = work.isSetUp && document.start !== null && plan.variant === document.variant;
  const keepsStart = hasOwnStart && Boolean(plan.keepsStart);
  const start = () => {
    const origin = plan.mode === "play" ? "played" : "analysed";
    const blank = blankDocument({
      game,
      variant: plan.variant,
      rules: plan.rules,
      start: keepsStart ? document.start : null,
    });
    begin(blank, { origin, levels, isSetUp: keepsStart }, { mode: plan.mode }, { drawsStart: !keepsStart });
  };
  const chooseVariant = (/** @type {string} */ name) =>
    revise({ variant: name === variants[0] ? null : name, touched: "" });
  const seatFields = seats.map(({ name, icon }, seat) =>
    labelled(
      [figure(icon), name, team(seats, seat)],
      levelChooser(name, levels[seat], (level) => revise({ levels: levels.with(seat, level) })),
    ),
  );
  return h(
    "div.form",
    {},
    !is_puzzle &&
      tabs(
        "For",
        plan.mode,
        [
          ["play", "To play"],
          ["analyse", "To analyse"],
        ],
        (mode) => revise({ mode }),
      ),
    hasOwnStart &&
      labelled(
        "From the same first position",
        toggle(keepsStart, (keepsStart) => revise({ keepsStart })),
      ),
    variants.length > 1 && labelled("Variant", choice(plan.variant ?? variants[0], variants, chooseVariant)),
    h(
      "div",
      {},
      switches.map((rule) =>
        labelled(
          h("span.rule", {}, capitalised(rule.name.replace("-", " ")), h("small", {}, rule.help)),
          switchControl(rule, plan, revise),
          rule.name === culprit && fault,
        ),
      ),
    ),
    h("div", {}, !is_puzzle && plan.mode === "play" && seatFields),
    fault && !culprit && complaint(fault),
    h(
      "div.tools.foot",
      {},
      h("p.faint", {}, "What is on the board now stays on your shelf."),
      h("button.strong", { disabled: !value, autofocus: true, onclick: singly(start) }, "Start"),
    ),
  );
}

/**
 * A switch at its usual value is left out of the rules.
 * @param {Switch} rule @param {Plan} plan @param {(changes: Partial<Plan>) => void} revise
 */
function switchControl({ name, usual, choices, is_number }, { rules }, revise) {
  const set = (/** @type {string} */ value) => {
    const others = Object.entries(rules).filter(([other]) => other !== name);
    const isUsual = !value || (value === usual && choices.length > 0);
    revise({ rules: Object.fromEntries(isUsual ? others : [...others, [name, value]]), touched: name });
  };
  if (choices.length) return choice(rules[name] ?? usual, choices, set, { name });
  const type = is_number ? "number" : "text";
  return h("input", {
    name,
    type,
    step: "any",
    placeholder: usual,
    value: rules[name] ?? "",
    oninput: (event) => set(fieldOf(event).value),
  });
}
