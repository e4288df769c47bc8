// The key to the marks that are on the grid.

import { el } from "./dom.js";
import { FLAG_WORDS } from "./square.js";

export function legend(board, step) {
  const swatch = (flag, text) => [el(`span.swatch.${flag}`, {}, text), FLAG_WORDS[flag]];
  const [strong, weak] = step?.detail?.base ? ["base", "cover"] : ["strong link", "weak link"];
  const entries = {
    ".placed": swatch("placed"),
    ".because": swatch("because"),
    ".struck": [el("s.swatch.struck", {}, "4"), "struck out"],
    ".cleared": swatch("cleared"),
    ":not(.crossword) > .squares .ghost": [el("span.swatch.ghost", {}, "4"), "supposed"],
    ".crossword .ghost": [el("span.swatch.ghost", {}, "A"), "believed so far"],
    ".share": [el("span.rule"), "how sure"],
    ".zebra .heat": ["probability", heatScale()],
    ".link.strong": [el("span.rule"), strong],
    ".link.weak": [el("span.rule.weak"), weak],
    ".tie": [el("span.rule.wide"), "one of these"],
    ".link.wing": [el("span.swatch.wing"), "X-wing's lines"],
    ".wrong": swatch("wrong", "✕"),
  };
  const shown = Object.entries(entries).filter(([selector]) => board.querySelector(selector));
  return shown.map(([, parts]) => el("li", {}, parts));
}

export function heatScale() {
  return el("span.scale", { "aria-hidden": "true" }, "0%", el("span"), "100%");
}
