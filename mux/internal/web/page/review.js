import { followUpBox } from "./box.js"
import { el, refill } from "./dom.js"
import { badge, meters } from "./facts.js"

/** @import { Link } from "./link.js" */
/** @import { View } from "./wire.js" */

/**
 * A worker's answer and diff, which are read again when its state changes.
 * @param {Link} link
 * @param {string} id its pane's
 * @returns {View}
 */
export function reviewView(link, id) {
  const heading = el("h1", { tabindex: "-1" })
  const details = el("small")
  const body = el("div", { class: "review" }, "Reading…")
  let asOf = ""

  /** @param {string} job */
  async function read(job) {
    const askedAsOf = asOf
    const { review, error } = await link.ask({ review: job }).catch((failure) => ({ review: undefined, error: failure.message }))
    if (askedAsOf !== asOf) return
    if (!review) asOf = "" // so that the next update asks again
    if (!review) return refill(body, error)
    refill(body, el("h2", {}, "Answer"), el("p", {}, review.answer || "It gave none."), el("h2", {}, "Diff"), review.note && el("p", {}, review.note), review.diff && diffOf(review.diff))
  }

  return {
    element: el("section", { class: "column" },
      el("div", { class: "bar" }, heading, el("a", { href: `#/pane/${id}` }, "Open the pane")),
      el("div", { class: "scrolls" }, details, body),
      followUpBox(link, id)),
    update({ panes }) {
      const pane = panes.find((each) => each.id === id)
      if (!pane?.agent?.job) return refill(heading, "That worker's pane has closed")
      refill(heading, el("span", { class: "name" }, pane.title), badge(pane))
      refill(details, meters(pane))
      if (asOf === pane.agent.since) return
      asOf = pane.agent.since
      read(pane.agent.job)
    },
  }
}

/** @param {string} diff */
function diffOf(diff) {
  const tones = new Map([["+", "added"], ["-", "removed"], ["@", "place"]])
  const element = el("pre", { "class": "diff", "tabindex": "0", "aria-label": "Diff" })
  let isInHeader = false
  for (const line of diff.split(/\r?\n/)) {
    if (line.startsWith("diff --git ")) {
      element.append(el("div", { class: "file" }, line.replace(/^diff --git a\/(.*) b\/\1$/, "$1")))
      isInHeader = true
      continue
    }
    if (line.startsWith("@@")) isInHeader = false
    const repeatsTheName = isInHeader && /^(index|---|\+\+\+) /.test(line)
    if (!repeatsTheName) element.append(el("div", { class: tones.get(line[0]) ?? "" }, line))
  }
  return element
}
