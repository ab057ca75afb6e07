import { el } from "./dom.js"
import { rowOf } from "./rows.js"

/** @import { Run, Screen } from "./wire.js" */

/** A pane's screen or its history, scaled to fit or at its true size. The pane's own size never changes. */
export class Terminal {
  cursor = el("div", { class: "cursor" })
  #live = el("div", { class: "live" })
  #history = el("div", { class: "history", hidden: "" })
  #sheet = el("div", { class: "sheet" }, this.#history, this.#live, this.cursor)
  #room = el("div", { class: "room" }, this.#sheet)
  element = el("div", { "class": "terminal", "role": "region", "aria-label": "Screen", "tabindex": "0" }, this.#room)
  #fits = true
  #cursorRow = 0
  #follows = true

  constructor() {
    const observer = new ResizeObserver(() => this.#scale())
    observer.observe(this.element)
    observer.observe(this.#sheet)
    this.element.addEventListener("scroll", () => (this.#follows = this.#cursorIsInSight()))
  }

  /** @param {number} cols */
  setCols(cols) {
    this.#sheet.style.width = `${cols}ch`
  }

  /** @param {boolean} fits */
  setFits(fits) {
    this.#fits = fits
    this.#scale()
  }

  scaleToFit() {
    return Math.min(this.element.clientWidth / this.#sheet.offsetWidth, 1)
  }

  /** @param {Screen} screen */
  paint({ height, rows, cursor }) {
    const shown = this.#live.children
    while (shown.length > height) shown[height].remove()
    while (shown.length < height) this.#live.append(rowOf([]))
    for (const [y, runs] of Object.entries(rows)) shown[Number(y)].replaceWith(rowOf(runs))
    this.cursor.style.left = `${cursor.col}ch`
    this.cursor.style.top = `${cursor.row}lh`
    this.cursor.classList.toggle("shown", cursor.visible)
    this.#cursorRow = cursor.row
    this.#follow()
  }

  /**
   * Shows these rows in place of the live screen, or with none goes back to that. The distance from the end is kept.
   * @param {Run[][]} [rows]
   */
  showHistory(rows) {
    const fromTheEnd = this.element.scrollHeight - this.element.scrollTop
    this.#history.replaceChildren(...(rows ?? []).map(rowOf))
    this.#history.hidden = !rows
    this.#live.hidden = Boolean(rows)
    this.#follows = true
    this.#scale()
    if (rows) this.element.scrollTop = this.element.scrollHeight - fromTheEnd - this.element.clientHeight / 2
  }

  // A transform, since a browser that is set up for Japanese or Chinese will not make a font small enough.
  #scale() {
    const scale = this.#fits ? this.scaleToFit() : 1
    this.#sheet.style.transform = `scale(${scale})`
    this.#room.style.width = `${Math.floor(this.#sheet.offsetWidth * scale)}px`
    this.#room.style.height = `${Math.floor(this.#sheet.offsetHeight * scale)}px`
    this.#follow()
  }

  #follow() {
    if (this.#follows && !this.#live.hidden) this.element.scrollTop += this.#distanceToCursor()
  }

  #cursorIsInSight() {
    return Math.abs(this.#distanceToCursor()) < 2
  }

  // A few rows below the cursor count too, since an agent shows its hints there.
  #distanceToCursor() {
    const rows = this.#live.children
    const first = rows[this.#cursorRow]?.getBoundingClientRect()
    const last = rows[Math.min(this.#cursorRow + 3, rows.length - 1)]?.getBoundingClientRect()
    const frame = this.element.getBoundingClientRect()
    if (!first || !last) return 0
    return Math.min(first.top - frame.top, Math.max(last.bottom - frame.bottom, 0))
  }
}
