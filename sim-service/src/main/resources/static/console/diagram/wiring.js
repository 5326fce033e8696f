// Every box has one way to the bus. The wires are those ways, and a message goes up one and down another.

/** @typedef {[x: number, y: number]} Point */

/** Half of the gap between the diagram's columns, and between its rows of nodes. */
const GUTTER = 11;
/** How far inside a node's card its own wire runs. */
const NODE_INSET = 6;

/** @param {Element} element @param {HTMLElement} board */
function measure(element, board) {
  const origin = board.getBoundingClientRect();
  const { x, y, width, height } = element.getBoundingClientRect();
  const [left, top] = [Math.round(x - origin.x), Math.round(y - origin.y)];
  const [right, bottom] = [left + Math.round(width), top + Math.round(height)];
  return { left, top, right, bottom, centre: Math.round(left + width / 2), middle: Math.round(top + height / 2) };
}

/** @param {Element} element @param {HTMLElement} board @returns {Point[]} */
function wayToBus(element, board) {
  const box = measure(element, board);
  const bus = measure(board.querySelector(".bus") ?? board, board).middle;
  const nodes = measure(board.querySelector(".nodes") ?? board, board);
  const [leftTrunk, rightTrunk] = [nodes.left - GUTTER, nodes.right + GUTTER];
  if (element.closest(".column.left"))
    return [
      [box.right, box.middle],
      [leftTrunk, box.middle],
      [leftTrunk, bus],
    ];
  if (element.closest(".column.right"))
    return [
      [box.left, box.middle],
      [rightTrunk, box.middle],
      [rightTrunk, bus],
    ];
  const node = element.closest(".node");
  if (!node) {
    const station = measure(element.closest(".station") ?? element, board);
    return [
      [station.centre, station.bottom],
      [station.centre, bus],
    ];
  }
  const card = measure(node, board);
  const inner = card.left + NODE_INSET;
  /** @type {Point[]} */
  const inside =
    element === node
      ? []
      : [
          [box.left, box.middle],
          [inner, box.middle],
          [inner, card.top],
        ];
  /** @type {Point[]} */
  const outside =
    card.top <= nodes.top + 1
      ? [[card.centre, bus]]
      : [
          [card.centre, card.top - GUTTER],
          [leftTrunk, card.top - GUTTER],
          [leftTrunk, bus],
        ];
  return [...inside, [card.centre, card.top], ...outside];
}

/** @param {HTMLElement} board */
export function drawWires(board) {
  const ways = [...board.querySelectorAll("[data-wired]")].map((box) => `M${wayToBus(box, board).join("L")}`);
  board.querySelector(".wires path")?.setAttribute("d", ways.join(""));
}

/** @param {HTMLElement} from @param {HTMLElement} to @param {HTMLElement} board @returns {Point[]} */
export function route(from, to, board) {
  if (to.dataset.end === "etcd") {
    // Only the API server speaks to etcd, which stands on it.
    const [server, store] = [measure(from, board), measure(to, board)];
    return [
      [server.centre, server.top + GUTTER],
      [store.centre, store.bottom - GUTTER],
    ];
  }
  return straightened([...wayToBus(from, board), ...wayToBus(to, board).reverse()]);
}

/** Drops the middle of any three points in a line, which also cuts out a stretch that is walked there and back. @param {Point[]} points */
function straightened(points) {
  /** @type {Point[]} */
  const kept = [];
  for (const point of points) {
    while (
      kept.length >= 2 &&
      [0, 1].some((axis) => kept.slice(-2).every((earlier) => earlier[axis] === point[axis]))
    ) {
      kept.pop();
    }
    kept.push(point);
  }
  return kept;
}
