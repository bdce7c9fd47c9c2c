// Lays a forest out in rows, from left to right only; heights are the drawing's business.
//
// The unit is a block: a disjunction edge, with a port above it for each relation that its sources
// give it, and its alternatives side by side below. A link that skips rows gets a narrow block in
// each, so that it passes between the words and not through them.

const [GAP, BLOCK_GAP, PASSAGE, SWEEPS] = [8, 20, 2, 6];

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const mean = (numbers) => sum(numbers) / numbers.length;

/** The centre of a word or a port. */
export const centre = (part) => part.block.x + part.offset;

/** Sets parts side by side about their block's centre, and gives their width. */
function spread(parts) {
  const width = sum(parts.map((part) => part.width + GAP)) - GAP;
  let left = -width / 2;
  for (const part of parts) {
    part.offset = left + part.width / 2;
    left += part.width + GAP;
  }
  return width;
}

/** The blocks that the root reaches, in the order of the text, each below all of its sources. */
function blocksOf(nodes, widthOf) {
  const [blocks, finished] = [new Map(), []];
  const visit = (edge) => {
    if (blocks.has(edge)) return blocks.get(edge);
    const targets = nodes.filter((node) => node.edge === edge);
    if (targets.length === 0) return null;
    const block = { row: 0, x: 0, ports: [] };
    blocks.set(edge, block);
    block.words = targets.map((node) => ({ node, block, width: widthOf.node(node), below: [] }));
    for (const word of block.words) {
      for (const { relation, edge } of word.node.links) {
        const below = visit(edge);
        if (!below) continue;
        let port = below.ports.find((port) => port.relation === relation);
        if (!port) {
          port = { relation, block: below, width: widthOf.relation(relation), sources: [] };
          below.ports.push(port);
        }
        port.sources.push(word);
        word.below.push(below);
      }
    }
    finished.push(block);
    return block;
  };
  visit(0);
  for (const block of finished.reverse()) {
    const dependents = block.words.flatMap((word) => word.below);
    for (const below of dependents) below.row = Math.max(below.row, block.row + 1);
  }
  return [...blocks.values()];
}

/** The rows of blocks, and the wires, each of which joins two neighbouring rows. */
function wire(blocks) {
  const [rows, wires] = [[], []];
  const enter = (block) => (rows[block.row] ??= []).push(block);
  for (const block of blocks) {
    block.width = Math.max(spread(block.ports), spread(block.words));
    enter(block);
    for (const port of block.ports) {
      let [to, sources] = [port, port.sources];
      for (let row = block.row - 1; sources.length > 0; row--) {
        const here = sources.filter((word) => word.block.row === row);
        wires.push(...here.map((from) => ({ from, to, port, words: [from] })));
        sources = sources.filter((word) => word.block.row < row);
        if (sources.length === 0) break;
        const from = { offset: 0, block: { row, x: 0, width: PASSAGE } };
        enter(from.block);
        wires.push({ from, to, port, words: sources });
        to = from;
      }
    }
  }
  return { rows, wires };
}

/** Moves a row's blocks as near to their wishes as their order allows, pooling those that collide. */
function settle(row, wishes) {
  const pools = [];
  let packed = 0;
  const places = row.map(({ width }) => (packed += width + BLOCK_GAP) - width / 2);
  row.forEach((_, at) => {
    let pool = [wishes[at] - places[at]];
    while (pools.length > 0 && mean(pools.at(-1)) > mean(pool)) pool = [...pools.pop(), ...pool];
    pools.push(pool);
  });
  const shifts = pools.flatMap((pool) => pool.fill(mean(pool)));
  row.forEach((block, at) => (block.x = places[at] + shifts[at]));
}

/** Places `nodes`, given the widths of nodes and relations. The leftmost block starts at zero. */
export function layOut(nodes, widthOf) {
  const blocks = blocksOf(nodes, widthOf);
  const { rows, wires } = wire(blocks);
  const wish = (block, own, other) => {
    const attached = wires.filter((wire) => wire[own].block === block);
    const pulls = attached.map((wire) => centre(wire[other]) - wire[own].offset);
    return pulls.length > 0 ? mean(pulls) : block.x;
  };
  const [underSources, overDependents] = [
    (it) => wish(it, "to", "from"),
    (it) => wish(it, "from", "to"),
  ];
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const row of rows) {
      // The sort is stable, so the dependents of one word keep the order of the text.
      if (sweep === 0) {
        const keys = new Map(row.map((block) => [block, Math.round(underSources(block))]));
        row.sort((a, b) => keys.get(a) - keys.get(b));
      }
      settle(row, row.map(underSources));
    }
    for (const row of rows.toReversed()) settle(row, row.map(overDependents));
  }
  const all = rows.flat();
  const left = Math.min(...all.map(({ x, width }) => x - width / 2));
  for (const block of all) block.x -= left;
  const width = Math.max(...all.map(({ x, width }) => x + width / 2));
  return { blocks, wires, width, rows: rows.length };
}
