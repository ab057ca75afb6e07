// Rows of cells as elements. Every piece is given its width, so that a font's own cannot shift what follows.

import { el } from "./dom.js"

/** @import { Run } from "./wire.js" */

/** @param {Run[]} runs */
export function rowOf(runs) {
  return el("div", { class: "row" }, ...runs.map(runOf))
}

/** @param {Run} run */
function runOf(run) {
  const { text = "", cells = [], width = 0, link = "" } = run
  const element = /^https?:/i.test(link) ? el("a", { href: link, title: link, target: "_blank", rel: "noopener noreferrer" }) : el("span")
  element.append(text)
  for (const cell of cells) {
    element.appendChild(el("span", { class: width === 2 ? "wide" : "narrow" })).append(cell)
  }
  element.style.width = `${text.length + cells.length * width}ch`
  applyStyle(element.style, run)
  return element
}

/**
 * @param {CSSStyleDeclaration} style
 * @param {Run} run
 */
function applyStyle(style, run) {
  const own = [colorOf(run.fg), colorOf(run.bg)]
  const [fg, bg] = run.reverse ? [own[1] || "var(--screen)", own[0] || "var(--ink)"] : own
  style.color = run.dim ? `color-mix(in srgb, ${fg || "var(--ink)"} 60%, transparent)` : fg
  style.background = bg
  if (run.hidden) style.color = "transparent"
  if (run.bold) style.fontWeight = "bold"
  if (run.italic) style.fontStyle = "italic"
  const lines = [run.underline && "underline", run.strike && "line-through", run.overline && "overline"].filter(Boolean)
  const shape = { single: "solid", curly: "wavy" }[run.underline ?? "single"] ?? run.underline
  if (lines.length) style.textDecoration = [...lines, shape, colorOf(run.underlineColor)].join(" ")
}

/** @param {string} [color] a name, a number from 16, or #rrggbb */
function colorOf(color) {
  if (!color || color.startsWith("#")) return color ?? ""
  const number = Number(color)
  if (Number.isNaN(number)) return `var(--${color})`
  if (number >= 232) return `rgb(${`${8 + 10 * (number - 232)} `.repeat(3)})`
  const level = (/** @type {number} */ step) => [0, 95, 135, 175, 215, 255][Math.floor((number - 16) / step) % 6]
  return `rgb(${level(36)} ${level(6)} ${level(1)})`
}
