// Draws a dependency tree, or a compact forest as in Figure 1 of Bar-Haim et al. (2008): a
// disjunction edge is a dot, with lines in from its sources and lines out to its alternatives.

import { rove, svg } from "./dom.js";
import { centre, layOut } from "./layout.js";
import { languageOf } from "./text.js";

const [MARGIN, BOX, LABEL, LONGEST] = [16, 38, 15, 32];

/** From the top of a row: where its dots and its words are, and where the next row starts. */
const HEIGHTS = {
  tree: { dot: LABEL, word: 21, row: 86 },
  forest: { dot: 31, word: 54, row: 140 },
};

const ruler = document.createElement("canvas").getContext("2d");

function measure(text, font) {
  ruler.font = `${font} ${getComputedStyle(document.body).fontFamily}`;
  return ruler.measureText(text).width;
}

function caption({ lemma, form }) {
  const characters = [...(form || lemma)];
  return characters.slice(0, LONGEST).join("") + (characters.length > LONGEST ? "…" : "");
}

const WIDTHS = {
  node: (node) => Math.max(measure(caption(node), "600 14px"), measure(node.pos, "10px")) + 22,
  relation: (relation) => measure(relation, "11.5px") + 4,
};

function curve(x1, y1, x2, y2) {
  const middle = (y1 + y2) / 2;
  return `M${x1} ${y1}C${x1} ${middle} ${x2} ${middle} ${x2} ${y2}`;
}

const isAligned = ({ node }) => node.role === "aligned";

/** A line that is stressed if it joins aligned words, and faint if only rules put it there. */
function line(d, sources, targets) {
  const ends = [sources, targets].filter((words) => words.length > 0);
  const aligned = ends.every((words) => words.some(isAligned));
  const derived = ends.some((words) => words.every(({ node }) => node.rule));
  const path = svg("path", { d, class: aligned ? "aligned" : derived ? "derived" : "written" });
  return { path, aligned, sources };
}

function box(word, y) {
  const { node, width } = word;
  const unusable =
    node.rule && (!node.rule.trusted || ["Mentioned", "Opposite"].includes(node.rule.shift));
  const kinds = [node.rule && "derived", node.role, unusable && "unusable"].filter(Boolean);
  const name = caption(node);
  return svg(
    "g",
    {
      class: ["word", ...kinds].join(" "),
      transform: `translate(${centre(word)} ${y})`,
      role: "option",
      "aria-selected": false,
      "aria-label": [name, node.pos, ...word.block.ports.map((it) => it.relation), ...kinds].join(
        ", ",
      ),
    },
    svg("rect", {
      class: "ring",
      x: -width / 2 - 3,
      y: -3,
      width: width + 6,
      height: BOX + 6,
      rx: 10,
    }),
    svg("rect", { class: "box", x: -width / 2, width, height: BOX, rx: 7 }),
    svg("text", { class: "name", y: 17, lang: languageOf(name) }, name),
    svg("text", { class: "pos", y: 31 }, node.pos),
  );
}

/** An <svg> of `nodes`, as a "tree" or a "forest". `onChoose` is given the node that is chosen. */
export function diagram(nodes, kind, title, onChoose) {
  const { blocks, wires, width, rows } = layOut(nodes, WIDTHS);
  const heights = HEIGHTS[kind];
  const top = ({ row }) => row * heights.row;
  const bottom = (block) => top(block) + heights.word + BOX;

  const lines = wires.map(({ from, to, port, words }) => {
    const passage = from.node ? "" : `M${centre(from)} ${top(from.block)}V${bottom(from.block)}`;
    const d = passage + curve(centre(from), bottom(from.block), centre(to), top(to.block));
    return line(d, words, port.block.words);
  });
  const labels = [];
  for (const block of blocks) {
    const [y, dot] = [top(block), top(block) + heights.dot];
    const ports = block.row === 0 ? [{ relation: "root", block, offset: 0 }] : block.ports;
    for (const port of ports) {
      labels.push(svg("text", { class: "relation", x: centre(port), y: y + 11 }, port.relation));
      const d = curve(centre(port), y + LABEL, block.x, dot);
      lines.push(line(d, port.sources ?? [], block.words));
    }
    for (const word of block.words) {
      lines.push(line(curve(block.x, dot, centre(word), y + heights.word), [], [word]));
    }
    if (kind === "forest")
      labels.push(svg("circle", { class: "junction", cx: block.x, cy: dot, r: 3.5 }));
  }
  lines.sort((a, b) => a.aligned - b.aligned);

  const words = blocks.flatMap((block) => block.words);
  words.sort((a, b) => a.block.row - b.block.row || centre(a) - centre(b));
  const boxes = words.map((word) => box(word, top(word.block) + heights.word));
  rove(boxes, (index) => {
    boxes.forEach((each, at) => each.setAttribute("aria-selected", at === index));
    for (const { path, sources } of lines) {
      path.classList.toggle("chosen", sources.includes(words[index]));
    }
    onChoose(words[index].node);
  });

  const [across, down] = [width, bottom({ row: rows - 1 })].map(
    (size) => Math.ceil(size) + 2 * MARGIN,
  );
  const viewBox = `${-MARGIN} ${-MARGIN} ${across} ${down}`;
  return svg(
    "svg",
    { width: across, height: down, viewBox, role: "listbox", "aria-label": title },
    svg(
      "g",
      { "aria-hidden": true },
      lines.map(({ path }) => path),
      labels,
    ),
    boxes,
  );
}
