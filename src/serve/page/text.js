// Marks stretches of a user's text, and words the page's own.

import { html } from "./dom.js";

/** The `lang` of a text, by which a browser chooses glyphs and a screen reader its voice. */
export const languageOf = (text) => (/\p{Script=Han}/u.test(text) ? "zh" : "en");

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const percent = (probability) => `${Math.round(probability * 100)}%`;

/**
 * `text` as nodes, with a <mark> around each span. Spans count Unicode characters, from `origin`,
 * whereas a string's indices count UTF-16 units.
 */
export function marked(text, spans, origin = 0) {
  let [unit, character] = [0, origin];
  const takeUntil = (end) => {
    const start = unit;
    for (; character < end && unit < text.length; character++) {
      unit += text.codePointAt(unit) > 0xffff ? 2 : 1;
    }
    return text.slice(start, unit);
  };
  const nodes = [];
  for (const [start, end] of spans.toSorted(([a], [b]) => a - b)) {
    const [before, inside] = [takeUntil(start), takeUntil(end)];
    nodes.push(before, inside && html("mark", {}, inside));
  }
  return [...nodes, text.slice(unit)];
}

const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });
// Chinese is compared by characters, since its words are cut differently once a neighbour is gone.
const segments = (text) =>
  [...segmenter.segment(text)].flatMap(({ segment, isWordLike }) =>
    (languageOf(segment) === "zh" ? [...segment] : [segment]).map((segment) => ({
      segment,
      isWordLike,
    })),
  );
const folded = ({ segment }) => segment.toLowerCase();
const wordsOf = (pieces) => pieces.filter((piece) => piece.isWordLike);

/** `after` as nodes that show how it differs from `before`: words struck out, or words new. */
export function changes(before, after) {
  const [old, fresh] = [segments(before), segments(after)];
  const remaining = wordsOf(fresh).map(folded);
  const dropped = wordsOf(old).filter(
    (word) => folded(word) !== remaining[0] || !remaining.shift(),
  );
  if (remaining.length === 0 && dropped.length > 0) return wrapped(old, dropped, "del");
  const known = new Set(old.map(folded));
  const added = wordsOf(fresh).filter((word) => !known.has(folded(word)));
  return wrapped(fresh, added, "ins");
}

/** Puts each run of the chosen words, with what lies between them, into one element. */
function wrapped(pieces, chosen, tag) {
  const nodes = [];
  let [run, gap] = [null, ""];
  for (const piece of pieces) {
    if (!piece.isWordLike) {
      gap += piece.segment;
      continue;
    }
    if (!chosen.includes(piece)) {
      nodes.push(gap + piece.segment);
      run = null;
    } else if (run) {
      run.append(gap + piece.segment);
    } else {
      run = html(tag, {}, piece.segment);
      nodes.push(gap, run);
    }
    gap = "";
  }
  return [...nodes, gap];
}
