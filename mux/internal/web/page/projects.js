import { arrange, el, refill } from "./dom.js"
import { badge, meters } from "./facts.js"

/** @import { Pane, Workspace } from "./wire.js" */

/**
 * Returns a function that lists every project's panes. Their links last, so that the focus does.
 * @param {HTMLElement} parent
 * @returns {(workspace: Workspace) => void}
 */
export function listProjects(parent) {
  /** @type {Map<string, HTMLElement>} */
  let known = new Map()
  const nothing = el("p", { class: "empty" }, "No pane is open.")
  return ({ panes }) => {
    /** @type {typeof known} */
    const wanted = new Map()
    for (const pane of panes) {
      const project = `project ${pane.project}`
      if (!wanted.has(project)) wanted.set(project, known.get(project) ?? el("h2", {}, pane.project))
      wanted.set(pane.id, describe(known.get(pane.id) ?? el("a", { href: `#/pane/${pane.id}` }), pane))
    }
    known = wanted
    arrange(parent, panes.length ? [...wanted.values()] : [nothing])
  }
}

/**
 * @param {HTMLElement} link
 * @param {Pane} pane
 */
function describe(link, pane) {
  const details = [pane.note, pane.agent && meters(pane)].filter(Boolean).join(" · ")
  refill(link, el("span", { class: "name" }, pane.title), badge(pane), details && el("small", {}, details))
  link.classList.toggle("worker", Boolean(pane.agent?.lead))
  link.ariaCurrent = location.hash.endsWith(pane.id) ? "page" : null
  return link
}
