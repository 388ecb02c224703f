// Choosing a game and its rules, starting anew, and text in and out.

import { ask } from "./api.js";
import { byId, capitalised, download, field, make } from "./dom.js";
import { begin, changed, newSeed, query, resume, session } from "./session.js";

/** @type {{game: string, title: string, variants: string[], rules: {name: string, default: string, help: string}[]}[]} */
export const games = await (await fetch("api/games")).json();

byId("game").append(...games.map(({ game, title }) => make("option", { value: game }, capitalised(title))));
byId("game").onchange = () => {
  resume(field("game").value);
  changed();
};

export async function showSetup() {
  const about = games.find(({ game }) => game === session.game);
  const shown = JSON.stringify([session.game, session.variant, session.rules]);
  if (!about || byId("switches").dataset.shown === shown) return;
  byId("switches").dataset.shown = shown;
  field("game").value = about.game;
  document.title = `${capitalised(about.title)} – Plywood`;
  const variant = make(
    "select",
    { id: "variant" },
    ...about.variants.map((name) => make("option", {}, name)),
  );
  variant.value = session.variant ?? about.variants[0];
  const inputs = about.rules.map((rule) =>
    make("input", { name: rule.name, placeholder: rule.default, value: session.rules[rule.name] ?? "" }),
  );
  const labels = about.rules.map((rule, index) =>
    make("label", { title: rule.name }, rule.help, inputs[index]),
  );
  byId("switches").replaceChildren(
    make("label", {}, "Rule set", variant),
    ...labels,
    make("button", {}, "New game with these rules"),
  );
  byId("setup").hidden = about.variants.length + about.rules.length < 2;
  byId("switches").onsubmit = (event) => {
    event.preventDefault();
    const rules = Object.fromEntries(
      inputs.filter((input) => input.value).map((input) => [input.name, input.value]),
    );
    return startAnew({ variant: variant.selectedIndex ? variant.value : undefined, rules });
  };
  byId("rules").innerHTML = (await ask("rules", { game: about.game })).html;
}

/** @param {Pick<typeof session, "variant" | "rules">} setup */
async function startAnew({ variant, rules }) {
  const asked = { game: session.game, variant, rules };
  const [drawn, usual] = await Promise.all([
    ask("scramble", { ...asked, seed: newSeed() }),
    ask("board", asked),
  ]);
  begin({ variant, rules, position: drawn.position === usual.position ? undefined : drawn.position });
  changed();
}

byId("new").onclick = () => startAnew(session);

async function load() {
  const text = field("pasted").value;
  const { game, variant, rules, mode } = session;
  const read = await ask("read", {
    game,
    variant,
    rules,
    text,
    index: field("index").valueAsNumber - 1 || 0,
  });
  const { position, moves, players, comments, warnings } = read;
  const ply = moves.length;
  begin({ position, moves, players, comments, warnings, ply, mode: ply ? "analyse" : mode });
  byId("which").hidden = read.games < 2;
  field("index").max = read.games;
  changed();
}

byId("load").onclick = byId("index").onchange = load;
byId("pasted").oninput = () => (field("index").value = "1");

byId("download").onclick = async () => {
  const seated = session.levels.map((level) => (level ? `level ${level}` : "human"));
  const { text, extension } = await ask("record", {
    ...query(),
    players: session.players.length ? session.players : seated,
  });
  download(`${session.game}.${extension}`, text);
};
