// Sends the form to the server, and hands the answer to the parts of the page.

import * as api from "./api.js";
import { showClaims, showSummary } from "./claims.js";
import { byId, html } from "./dom.js";
import { showDrawings, showNoDrawings } from "./drawings.js";
import { EXAMPLES } from "./examples.js";
import { showProof } from "./proof.js";

const [form, result, summary] = [byId("pair"), byId("result"), byId("summary")];

const runCheck = api.latest(byId("pair-error"), () => {
  summary.textContent = "";
  result.hidden = true;
});
const runTrees = api.latest(byId("structure-error"), () => showNoDrawings(""));

function show(pair, verdict) {
  let [chosen, drawings] = [0, null];
  const draw = () => drawings && showDrawings(drawings.claims[chosen]);
  result.hidden = false;
  showSummary(verdict);
  showNoDrawings("Drawing…");
  showClaims(verdict.claims, (index) => {
    chosen = index;
    showProof(verdict.claims[index], pair.text);
    draw();
  });
  summary.scrollIntoView({ block: "nearest" });
  runTrees(async (signal) => {
    drawings = await api.trees(pair, signal);
    draw();
  });
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const pair = { text: byId("text").value, hypothesis: byId("hypothesis").value };
  summary.textContent = "Checking…";
  runCheck(async (signal) => show(pair, await api.check(pair, signal)));
});

form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  form.requestSubmit();
});

for (const { name, text, hypothesis } of EXAMPLES) {
  const button = html("button", { type: "button" }, name);
  button.addEventListener("click", () => {
    [byId("text").value, byId("hypothesis").value] = [text, hypothesis];
    form.requestSubmit();
  });
  byId("examples").append(button);
}
