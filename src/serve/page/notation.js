// How a rule is shown, wherever it turns up.

import { html } from "./dom.js";

/** A rule with its source, any further `tags`, and its name if it has one of its own. */
export function notation({ id, rule, source }, ...tags) {
  const name = source === "builtin" && html("b", {}, id);
  const chips = [source, ...tags].map((tag) => tag && html("span", { class: "chip" }, tag));
  const breakable = rule.split(/(?<=\|)/).flatMap((piece) => [piece, html("wbr")]);
  return html("p", { class: "rule" }, name, html("code", { title: id }, breakable), chips);
}
