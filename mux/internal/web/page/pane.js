import { button, complain, el, refill } from "./dom.js"
import { badge, waits } from "./facts.js"
import { keyCatcher, touchKeys } from "./keys.js"
import { Terminal } from "./terminal.js"

/** @import { Link } from "./link.js" */
/** @import { Typed, View } from "./wire.js" */

// How many lines of history each tap on the button shows.
const historySteps = [500, 2500, 10_000]
const smallestLegibleScale = 0.5

/**
 * @param {Link} link
 * @param {string} id
 * @returns {View}
 */
export function paneView(link, id) {
  const terminal = new Terminal()
  const heading = el("h1", { tabindex: "-1" })
  const review = el("a", { href: `#/review/${id}`, hidden: "" }, "Result")
  const history = historyButtons(link, id, terminal)
  const fit = fitButton(terminal)

  /** @param {Typed} typed */
  function type(typed) {
    history.leave()
    return link.ask({ type: { pane: id, ...typed } })
  }
  const keys = touchKeys(type, id)
  const catcher = keyCatcher(type, keys.focus)
  terminal.cursor.append(catcher)
  terminal.element.addEventListener("click", () => getSelection()?.isCollapsed && catcher.focus({ preventScroll: true }))

  return {
    element: el("section", { class: "column" }, el("div", { class: "bar" }, heading, review, ...history.buttons, fit.element), terminal.element, keys.element),
    paint: (screen) => screen.pane === id && terminal.paint(screen),
    update({ panes }) {
      const pane = panes.find((each) => each.id === id)
      if (!pane) return refill(heading, "This pane has closed")
      refill(heading, el("span", { class: "name" }, pane.title), badge(pane))
      review.hidden = !pane.agent?.job || waits(pane)
      terminal.setCols(pane.cols)
      fit.update()
    },
  }
}

/**
 * Until the person has chosen, a screen is fitted only if it can then be read.
 * @param {Terminal} terminal
 */
function fitButton(terminal) {
  const element = button("Fit", toggle, { "aria-label": "Fit to width" })

  function toggle() {
    localStorage.setItem("fits", String(element.ariaPressed !== "true"))
    update()
  }

  function update() {
    element.ariaPressed = localStorage.getItem("fits") ?? String(terminal.scaleToFit() >= smallestLegibleScale)
    terminal.setFits(element.ariaPressed === "true")
  }
  return { element, update }
}

/**
 * History stands still while it is read.
 * @param {Link} link
 * @param {string} pane
 * @param {Terminal} terminal
 */
function historyButtons(link, pane, terminal) {
  let step = 0
  const live = button("Live", leave, { class: "main", hidden: "" })
  const more = button("History", () => showMore().catch(complain))

  async function showMore() {
    const last = historySteps[step]
    const { history = [] } = await link.ask({ history: { pane, last } })
    terminal.showHistory(history)
    step = historySteps.indexOf(last) + 1
    more.textContent = "Earlier"
    more.hidden = history.length < last || step === historySteps.length
    live.hidden = false
    if (more.hidden) live.focus()
  }

  function leave() {
    if (step === 0) return
    terminal.showHistory()
    step = 0
    more.textContent = "History"
    more.hidden = false
    live.hidden = true
  }
  return { buttons: [more, live], leave }
}
