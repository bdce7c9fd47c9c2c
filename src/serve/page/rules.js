// Browses the rules that lead from a word, and those that lead to it.

import * as api from "./api.js";
import { byId, html } from "./dom.js";
import { notation } from "./notation.js";
import { counted, percent } from "./text.js";

const [FIRST_LIMIT, LAST_LIMIT] = [50, 800];

const [status, lists] = [byId("query-status"), byId("rule-lists")];
const run = api.latest(byId("query-error"), () => {
  status.textContent = "";
  lists.replaceChildren();
});

function row(rule) {
  return html(
    "li",
    {},
    notation(rule, rule.relation, !rule.trusted && "not for proofs"),
    html("span", { class: "note", title: "Confidence" }, percent(rule.confidence)),
  );
}

function list(title, rules, onMore) {
  const more = onMore && html("button", { type: "button" }, "Show more");
  if (more) more.addEventListener("click", onMore);
  const rows = html("ul", { class: "rules", tabindex: 0, "aria-label": title }, rules.map(row));
  const content = rules.length ? rows : html("p", { class: "note" }, "None.");
  return html("section", { class: "card" }, html("h3", {}, title), content, more);
}

async function show(fields, limit, signal) {
  status.textContent = "Looking…";
  const ask = (reverse) => api.query({ ...fields, reverse, limit }, signal);
  const found = await Promise.all([ask(false), ask(true)]);
  const more = (side) =>
    run(async (signal) => {
      await show(fields, limit * 2, signal);
      const rows = lists.children[side].querySelector("ul");
      rows.focus();
      rows.children[limit - 1].scrollIntoView({ block: "nearest" });
    });
  const sides = ["From", "To"].map((way, side) => {
    const onMore = found[side].length === limit && limit < LAST_LIMIT && (() => more(side));
    return list(`${way} “${fields.lemma}”`, found[side], onMore);
  });
  lists.replaceChildren(...sides);
  const [from, to] = found.map((rules) => rules.length);
  status.textContent =
    from + to
      ? `Showing ${counted(from, "rule")} from the word and ${to} to it, the most confident first.`
      : "No rule has this word. Try its dictionary form: “buy”, not “bought”.";
}

function submit() {
  const [lemma, pos] = [byId("lemma").value.trim(), byId("pos").value];
  return run((signal) => show({ lemma, ...(pos && { pos }) }, FIRST_LIMIT, signal));
}

/** Goes to the rules of a word. */
export async function browse(lemma, pos) {
  const offered = [...byId("pos").options].some((option) => option.value === pos);
  [byId("lemma").value, byId("pos").value] = [lemma, offered ? pos : ""];
  byId("lemma").focus();
  await submit();
  byId("rules").scrollIntoView();
}

byId("query").addEventListener("submit", (event) => {
  event.preventDefault();
  submit();
});
