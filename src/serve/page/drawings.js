// The trees and the forest of the chosen claim, and what is known of a word in them.

import { diagram } from "./diagram.js";
import { byId, html } from "./dom.js";
import { notation } from "./notation.js";
import { browse } from "./rules.js";
import { counted } from "./text.js";

const SHIFTS = {
  Equal: "same meaning",
  General: "more general",
  Specific: "more specific",
  Opposite: "opposite meaning",
  Asserted: "asserted by the sentence",
  Mentioned: "only mentioned",
};

/** A larger forest opens with only the words used. */
const LEGIBLE_NODES = 30;

const [chooser, onlyUsed] = [byId("sentence"), byId("only-used")];
let sentences = [];

function details({ lemma, pos, traits, rule, superseded }) {
  const button = html("button", { type: "button", class: "push" }, `Rules of “${lemma}”`);
  button.addEventListener("click", () => browse(lemma, pos));
  const facts = [pos, ...traits, superseded && "replaced by a canonical form"].filter(Boolean);
  const word = html(
    "p",
    {},
    html("b", {}, lemma),
    " ",
    html("span", { class: "note" }, facts.join(" · ")),
  );
  const origin = rule && notation(rule, SHIFTS[rule.shift], !rule.trusted && "not for proofs");
  return [html("div", {}, word, origin), button];
}

function draw(id, kind, drawing) {
  const figure = byId(id);
  figure.hidden = !drawing;
  if (!drawing) return;
  const omitted = drawing.omitted ? ` ${counted(drawing.omitted, "more node")} did not fit.` : "";
  const hint = html("p", { class: "note" }, `Choose a word for its details and rules.${omitted}`);
  const inspector = html("div", { class: "inspector", "aria-live": "polite" }, hint);
  const inspect = (node) => inspector.replaceChildren(...details(node));
  const picture = diagram(drawing.nodes, kind, figure.querySelector("h3").textContent, inspect);
  const canvas = html("div", { class: "canvas" }, picture);
  figure.querySelector(".drawing").replaceChildren(canvas, inspector);
  const start = picture.querySelector(".word.aligned") ?? picture.querySelector(".word");
  const [word, frame] = [start, canvas].map((element) => element.getBoundingClientRect());
  canvas.scrollLeft = word.left + word.width / 2 - frame.left - frame.width / 2;
}

/** The nodes that lead to the claim, and the sentence's own words wherever none of them stands. */
function used(nodes) {
  const taken = new Set(nodes.filter((node) => node.role).map((node) => node.edge));
  const first = (node) => nodes.find((other) => other.edge === node.edge) === node;
  return nodes.filter((node) => node.role || (!taken.has(node.edge) && first(node)));
}

function showForest() {
  const { forest } = sentences[chooser.selectedIndex] ?? {};
  if (!forest) return draw("forest", "forest", null);
  const nodes = onlyUsed.checked ? used(forest.nodes) : forest.nodes;
  draw("forest", "forest", { nodes });
  const shown = byId("forest").querySelectorAll(".word").length;
  const all = counted(forest.nodes.length + forest.omitted, "node");
  byId("forest-size").textContent = `Showing ${shown} of ${all}.`;
}

function showSentence() {
  const { tree, forest } = sentences[chooser.selectedIndex] ?? {};
  draw("sentence-tree", "tree", tree);
  onlyUsed.checked = forest?.nodes.length > LEGIBLE_NODES;
  showForest();
}

/** Shows a note in place of the drawings. */
export function showNoDrawings(note) {
  byId("structure-note").textContent = note;
  byId("drawings").hidden = true;
}

export function showDrawings(claim) {
  if (!claim) return showNoDrawings("This claim is not drawn: the answer has too many before it.");
  sentences = claim.sentences;
  byId("structure-note").textContent = sentences.length
    ? ""
    : "No sentence was searched for this one.";
  byId("drawings").hidden = false;
  byId("sentence-field").hidden = sentences.length === 0;
  chooser.replaceChildren(...sentences.map(({ text }) => html("option", {}, text)));
  showSentence();
  draw("claim-tree", "tree", claim.tree);
}

chooser.addEventListener("change", showSentence);
onlyUsed.addEventListener("change", showForest);
