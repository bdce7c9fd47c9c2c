// Why one claim got its label: its evidence, and its proof or its estimate.

import { byId, html } from "./dom.js";
import { LABELS } from "./labels.js";
import { notation } from "./notation.js";
import { changes, counted, languageOf, marked, percent } from "./text.js";

const PROVED = {
  entailment: "Proved from the document",
  contradiction: "Disproved by the document",
  neutral: "The document both proves and denies this",
};

const ESTIMATED = {
  entailment: "Probably supported, but not proved",
  contradiction: "Probably contradicted, but not disproved",
  neutral: "No support was found",
};

const prose = (tag, text, nodes = text) =>
  html(tag, { class: "prose", lang: languageOf(text) }, nodes);

const part = (title, ...content) => [html("h4", { class: "eyebrow" }, title), ...content];

function steps({ steps, evidence, label }) {
  if (steps.length === 0) {
    const says = label === "entailment" ? "says it as it stands" : "says the opposite outright";
    return part("Proof", html("p", { class: "note" }, `No rule is needed: the document ${says}.`));
  }
  const items = steps.map(({ rule_id, rule, source, sentence }, at) => {
    const before = steps[at - 1]?.sentence ?? evidence.map(({ text }) => text).join(" ");
    // Of several sentences, one is rewritten; the others would only show as struck out.
    const comparable = at > 0 || evidence.length === 1;
    return html(
      "li",
      {},
      prose("p", sentence, comparable ? changes(before, sentence) : sentence),
      notation({ id: rule_id, rule, source }),
    );
  });
  return part(`Proof in ${counted(steps.length, "step")}`, html("ol", { class: "steps" }, items));
}

function estimate({ probabilities, unsupported }) {
  const words = unsupported.map(({ text }) => prose("li", text, html("mark", {}, text)));
  const rows = Object.entries(probabilities).map(([label, value]) =>
    html(
      "label",
      { class: `odds ${label}` },
      LABELS[label].name,
      html("progress", { value }),
      html("span", {}, percent(value)),
    ),
  );
  return [
    ...(words.length ? part("Words without support", html("ul", { class: "words" }, words)) : []),
    ...part("Estimate", ...rows),
  ];
}

function reasons(claim) {
  if (claim.label === "skipped") {
    const note = "This sentence claims nothing, so it does not count towards the verdict.";
    return [html("h3", {}, "Skipped"), html("p", { class: "note" }, note)];
  }
  const proved = claim.basis === "proof";
  const quotes = claim.evidence.map(({ text }) => prose("blockquote", text));
  const none = html("p", { class: "note" }, "No sentence of the document comes close.");
  return [
    html("h3", {}, (proved ? PROVED : ESTIMATED)[claim.label]),
    ...part(proved ? "Evidence" : "Closest in the document", ...(quotes.length ? quotes : [none])),
    ...(proved ? steps(claim) : estimate(claim)),
  ];
}

/** Explains a claim, and highlights its evidence in the document's `text`. */
export function showProof(claim, text) {
  const [panel, source] = [byId("claim"), byId("source")];
  panel.replaceChildren(...reasons(claim));
  source.replaceChildren(
    ...marked(
      text,
      claim.evidence.map(({ span }) => span),
    ),
  );
  source.lang = languageOf(text);
  panel.dataset.label = source.dataset.label = claim.label;
  // Only the box scrolls: `scrollIntoView` would move the page away from the claims too.
  source.scrollTop = (source.querySelector("mark")?.offsetTop ?? 0) - source.clientHeight / 3;
}
