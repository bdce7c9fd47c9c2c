// What the labels are called. A colour never stands without its word and its sign.

import { html } from "./dom.js";

export const LABELS = {
  entailment: { name: "Supported", sign: "✓" },
  neutral: { name: "Not supported", sign: "?" },
  contradiction: { name: "Contradicted", sign: "✕" },
  skipped: { name: "Skipped", sign: "–" },
};

export function badge(label) {
  const { name, sign } = LABELS[label];
  return html("span", { class: `badge ${label}` }, html("i", { "aria-hidden": true }, sign), name);
}
