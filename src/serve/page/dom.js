// Builds elements. A string always becomes a text node, so no text is ever read as markup.

export const byId = (id) => document.getElementById(id);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Makes `items` one stop of the Tab key, among which the arrow keys move. */
export function rove(items, onChoose) {
  const stopAt = (index) => items.forEach((item, at) => (item.tabIndex = at === index ? 0 : -1));
  const choose = (index) => {
    stopAt(index);
    onChoose(index);
  };
  items.forEach((item, at) => {
    const [last, next, previous] = [items.length - 1, at + 1, at - 1];
    const moves = {
      ArrowDown: next,
      ArrowRight: next,
      ArrowUp: previous,
      ArrowLeft: previous,
      Home: 0,
      End: last,
    };
    item.addEventListener("click", () => choose(at));
    item.addEventListener("keydown", (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      const target = event.key === "Enter" || event.key === " " ? at : moves[event.key];
      if (target === undefined) return;
      event.preventDefault();
      const index = (target + items.length) % items.length;
      items[index].focus();
      choose(index);
    });
  });
  stopAt(0);
  return choose;
}
