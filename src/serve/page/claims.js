// The verdict on the whole answer, and the list of its claims.

import { byId, html, rove } from "./dom.js";
import { LABELS, badge } from "./labels.js";
import { counted, languageOf, marked, percent } from "./text.js";

export function showSummary({ label, claims, budget_hit }) {
  const tally = Object.entries(LABELS).flatMap(([kind, { name }]) => {
    const count = claims.filter((claim) => claim.label === kind).length;
    return count ? [`${count} ${name.toLowerCase()}`] : [];
  });
  const warning = budget_hit ? " The search was cut short, so a proof may have been missed." : "";
  const details = ` ${counted(claims.length, "claim")}: ${tally.join(", ")}.${warning}`;
  byId("summary").replaceChildren(badge(label), html("span", {}, details));
}

function tab(claim, index) {
  const { text, span, label, basis, probabilities, unsupported } = claim;
  const grounds = basis === "proof" ? "by proof" : `by ${basis}, ${percent(probabilities[label])}`;
  const words = marked(
    text,
    unsupported.map((word) => word.span),
    span[0],
  );
  return html(
    "button",
    { id: `claim-${index}`, class: `claim ${label}`, role: "tab", "aria-controls": "claim" },
    html("span", { class: "prose", lang: languageOf(text) }, words),
    html("span", { class: "grounds" }, badge(label), " ", label !== "skipped" && grounds),
  );
}

/** Lists the claims, and chooses the first that was judged. */
export function showClaims(claims, onChoose) {
  const tabs = claims.map(tab);
  byId("claims").replaceChildren(...tabs);
  const choose = rove(tabs, (index) => {
    tabs.forEach((each, at) => each.setAttribute("aria-selected", at === index));
    byId("claim").setAttribute("aria-labelledby", tabs[index].id);
    onChoose(index);
  });
  choose(
    Math.max(
      0,
      claims.findIndex((claim) => claim.label !== "skipped"),
    ),
  );
}
