// Draws a Sudoku pattern over the grid: a chain's links, or a fish's lines.

import { shape } from "./dom.js";
import { marksAcross } from "./grid.js";

const MARKS_INSET = 0.06; // as in grid.css
const CLEARANCE = 0.15; // a link stops this short of its digit

export function patternShapes(detail, layout) {
  if (!layout.digits.length || !detail) return [];
  return [
    ...(detail.links ?? []).flatMap((link) => link.base ?? []).map((line) => lineShape(line, "wing", layout)),
    ...(detail.nodes ?? []).map((node) => tieShape(node, layout)),
    ...(detail.links ?? []).map((link) => linkShape(link, layout)),
    ...(detail.base ?? []).map((line) => lineShape(line, "strong", layout)),
    ...(detail.cover ?? []).map((line) => lineShape(line, "weak", layout)),
  ];
}

function linkShape(link, layout) {
  const [from, to] = nearest(pointsOf(link.from, layout), pointsOf(link.to, layout));
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(dx, dy);
  if (length < 2.5 * CLEARANCE) return null;
  const [ux, uy] = [(dx / length) * CLEARANCE, (dy / length) * CLEARANCE];
  // A slight bow keeps a link clear of the marks that lie in line with its ends.
  const bow = `${from.x + dx / 2 - 2 * uy} ${from.y + dy / 2 + 2 * ux}`;
  return shape("path", {
    class: `link ${link.strong ? "strong" : "weak"}`,
    d: `M${from.x + ux} ${from.y + uy}Q${bow} ${to.x - ux} ${to.y - uy}`,
  });
}

/** Joins the marks of a node that has several, each to the nearest of those already joined. */
function tieShape(node, layout) {
  const [first, ...rest] = pointsOf(node, layout);
  const [joined, apart, strokes] = [[first], new Set(rest), []];
  while (apart.size) {
    const [from, to] = nearest(joined, [...apart]);
    strokes.push(`M${from.x} ${from.y}L${to.x} ${to.y}`);
    joined.push(to);
    apart.delete(to);
  }
  return strokes.length ? shape("path", { class: "tie", d: strokes.join("") }) : null;
}

/** One of each, as close as they come without being the same mark. */
function nearest(ones, others) {
  const gap = ([a, b]) => Math.hypot(a.x - b.x, a.y - b.y) || Infinity;
  const pairs = ones.flatMap((one) => others.map((other) => [one, other]));
  return pairs.reduce((best, pair) => (gap(pair) < gap(best) ? pair : best));
}

/** Where a node's digit is pencilled in each of its cells. */
function pointsOf({ cells, digit }, layout) {
  const across = marksAcross(layout);
  const down = Math.ceil(layout.digits.length / across);
  const mark = layout.digits.indexOf(digit);
  const within = (place, count) => MARKS_INSET + ((place + 0.5) / count) * (1 - 2 * MARKS_INSET);
  return cells.map((name) => {
    const index = layout.squares.findIndex((square) => square.name === name);
    return {
      x: (index % layout.width) + within(mark % across, across),
      y: Math.floor(index / layout.width) + within(Math.floor(mark / across), down),
    };
  });
}

function lineShape(line, strength, { width: size }) {
  const [way, number] = line.split(" ");
  const [along, beside] = [[0.05, size - 0.1], [number - 0.95, 0.9]];
  const [[x, width], [y, height]] = way === "row" ? [along, beside] : [beside, along];
  return shape("rect", { class: `link ${strength}`, x, y, width, height, rx: 0.15 });
}
