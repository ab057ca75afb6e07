// Each card stands for one request or outcome, and is never reused for the next.

import { followUpBox, textBox } from "./box.js"
import { arrange, button, complain, el, refill } from "./dom.js"
import { age, badge, meters, waits } from "./facts.js"

/** @import { Link } from "./link.js" */
/** @import { Agent, Answer, Pane, Question, View } from "./wire.js" */

// A card that has just come under a finger was not what that was aimed at.
const settlingMs = 600

/**
 * @param {Link} link
 * @returns {View}
 */
export function inboxView(link) {
  const list = el("div", { class: "cards" })
  const nothing = el("p", { class: "empty" }, "Nothing needs you.")
  /** @type {Map<string, Card>} */
  let cards = new Map()
  return {
    element: el("section", { class: "scrolls" }, el("h1", { tabindex: "-1" }, "Inbox"), list),
    update({ panes, inbox }) {
      const known = cards
      cards = new Map()
      for (const id of inbox) {
        const pane = panes.find((each) => each.id === id)
        if (!pane?.agent) continue
        const { request, since, message, questions } = pane.agent
        const key = JSON.stringify([id, request, since, message, questions])
        const card = known.get(key) ?? new Card(link, pane, pane.agent)
        card.describe(pane, pane.agent)
        cards.set(key, card)
      }
      arrange(list, cards.size ? [...cards.values()].map((card) => card.element) : [nothing])
      for (const card of cards.values()) card.notePlace()
    },
  }
}

class Card {
  #heading = el("h2")
  #details = el("small")
  #controls = el("fieldset")
  /** @type {HTMLElement} */
  element
  #bottom = NaN
  #settling = 0
  #link
  #shown

  /**
   * @param {Link} link
   * @param {Pane} pane
   * @param {Agent} agent
   */
  constructor(link, pane, agent) {
    this.#link = link
    this.#shown = { pane: pane.id, request: agent.request, since: agent.since }
    this.#controls.append(...(waits(pane) ? this.#requestControls(agent) : [followUpBox(link, pane.id)]))
    const screen = (agent.asksInLead && agent.lead) || pane.id
    const links = el("footer", {},
      el("a", { href: `#/pane/${screen}` }, "Open the pane"),
      !waits(pane) && agent.job && el("a", { href: `#/review/${pane.id}` }, "Answer and diff"),
      !waits(pane) && this.#answering("Dismiss", () => ({ op: "dismiss" }), "acts plain"))
    const message = !agent.questions && agent.message && el(waits(pane) ? "pre" : "p", {}, agent.message)
    this.element = el("article", { "class": waits(pane) ? "waits" : "", "aria-label": `${pane.project}, ${pane.title}` },
      this.#heading, this.#details, message, this.#controls, links)
  }

  /**
   * @param {Pane} pane
   * @param {Agent} agent
   */
  describe(pane, agent) {
    refill(this.#heading, el("span", { class: "name" }, pane.title), badge(pane))
    refill(this.#details, [pane.project, agent.provider, age(agent), meters(pane)].filter(Boolean).join(" · "))
  }

  notePlace() {
    const bottom = this.element.offsetTop + this.element.offsetHeight
    if (bottom === this.#bottom) return
    this.#bottom = bottom
    this.element.classList.add("settling")
    clearTimeout(this.#settling)
    this.#settling = setTimeout(() => this.element.classList.remove("settling"), settlingMs)
  }

  /**
   * @param {Agent} agent
   * @returns {HTMLElement[]}
   */
  #requestControls({ state, startup, questions, takesText }) {
    if (state === "waiting-approval" && !startup) {
      return [el("div", { class: "choice acts" }, this.#answering("Deny", () => ({ op: "deny" }), ""), this.#answering("Approve", () => ({ op: "approve" }), "main"))]
    }
    const ownWords = textBox("Your own answer", JSON.stringify(this.#shown), (text) => this.#send({ op: "reply", text })).element
    if (!questions) return [takesText ? ownWords : el("p", {}, "This is answered in its pane.")]
    const groups = questions.map(optionsOf)
    const picks = () => groups.map((group) => [...group.querySelectorAll("input")].flatMap((input, i) => (input.checked ? [i] : [])))
    const isLone = questions.length === 1 && !questions[0].several
    return [...groups, el("div", { class: "choice acts" }, this.#answering("Answer", () => ({ op: "reply", picks: picks() }), "main")), ...(isLone ? [ownWords] : [])]
  }

  /**
   * @param {string} label
   * @param {() => Answer} answer
   * @param {string} look
   */
  #answering(label, answer, look) {
    const isSettling = () => this.element.classList.contains("settling")
    return button(label, () => isSettling() || this.#send(answer()).catch(complain), { class: `settles ${look}` })
  }

  /** @param {Answer} answer */
  async #send(answer) {
    this.#controls.disabled = true
    try {
      await this.#link.ask({ answer: { ...this.#shown, ...answer } })
    } catch (error) {
      this.#controls.disabled = false
      throw error
    }
  }
}

let groupsMade = 0

/** @param {Question} question */
function optionsOf({ text, options, several }) {
  const input = { type: several ? "checkbox" : "radio", name: `question-${++groupsMade}` }
  return el("fieldset", { class: "options" }, el("legend", {}, text), ...options.map((option) => el("label", {}, el("input", input), option)))
}
