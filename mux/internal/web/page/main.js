// The address's fragment picks the view. The link's own fragment, which is the secret, is put away first.

import { find, refill } from "./dom.js"
import { waits } from "./facts.js"
import { inboxView } from "./inbox.js"
import { Link } from "./link.js"
import { paneView } from "./pane.js"
import { listProjects } from "./projects.js"
import { reviewView } from "./review.js"

/** @import { View, Workspace } from "./wire.js" */

const hasNewSecret = () => /^#[^/]/.test(location.hash)

// It is stored so that a reload, or a tap on a notification, gets in too.
function takeSecret() {
  if (!hasNewSecret()) return localStorage.getItem("secret") ?? ""
  const secret = location.hash.slice(1)
  history.replaceState(null, "", "#/inbox")
  localStorage.setItem("secret", secret)
  return secret
}

/** @type {Workspace | undefined} */
let latest
/** @type {View} */
let view
const updateProjects = listProjects(find("#projects"))

const link = new Link(takeSecret(), {
  workspace(workspace) {
    latest = workspace
    setOffline("")
    draw()
  },
  screen: (screen) => view.paint?.(screen),
  offline: setOffline,
})

/** @param {string} reason */
function setOffline(reason) {
  refill(find("#link"), reason)
  document.body.classList.toggle("offline", Boolean(reason))
  if (reason) document.title = "(offline) mytty"
}

function draw() {
  if (!latest) return
  const { panes, inbox, readOnly } = latest
  const waiting = panes.filter((pane) => inbox.includes(pane.id) && waits(pane)).length
  if (!document.body.classList.contains("offline")) document.title = waiting ? `(${waiting}) mytty` : "mytty"
  refill(find("#count"), waiting > 0 && `${waiting} waiting`)
  refill(find("#mode"), readOnly && "read-only")
  document.body.classList.toggle("read-only", readOnly)
  updateProjects(latest)
  view.update(latest)
}

function route() {
  const [, name = "inbox", id = ""] = location.hash.split("/")
  const views = new Map([["pane", paneView], ["review", reviewView]])
  view = (views.get(name) ?? inboxView)(link, id)
  link.watch("") // so that the same pane is sent whole again
  link.watch(name === "pane" ? id : "")
  document.body.dataset.view = name
  find("#to-inbox").ariaCurrent = name === "inbox" ? "page" : null
  find("#to-projects").ariaCurrent = name === "projects" ? "page" : null
  find("main").replaceChildren(view.element)
  draw()
}

addEventListener("hashchange", () => {
  if (hasNewSecret()) return location.reload()
  route()
  const first = /** @type {HTMLElement | null} */ (view.element.querySelector("[autofocus]") ?? view.element.querySelector("h1"))
  first?.focus()
})
addEventListener("storage", (event) => event.key === "secret" && location.reload())
addEventListener("click", () => refill(find("#problem")), { capture: true })
setInterval(draw, 30_000) // for the ages
route()
