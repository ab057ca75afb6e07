import { button, complain, el } from "./dom.js"

/**
 * What has been typed and not sent, so that it outlasts its box.
 * @type {Map<string, string>}
 */
const drafts = new Map()

/**
 * Reports whether a key belongs to an input method. Safari ends the composition before it tells of the Return that did.
 * @param {KeyboardEvent} event
 */
export const isComposing = (event) => event.isComposing || event.keyCode === 229

/**
 * A text box whose Return sends, unless it confirms a conversion. The text stays until it has arrived.
 * @param {string} label
 * @param {string} draftKey
 * @param {(text: string) => Promise<unknown>} send
 */
export function textBox(label, draftKey, send) {
  const field = el("textarea", { "rows": "1", "aria-label": label, "placeholder": label, "enterkeyhint": "send" })
  field.value = drafts.get(draftKey) ?? ""
  let isSending = false

  /** @param {typeof send} by */
  async function submit(by) {
    if (isSending) return
    const text = field.value
    isSending = true
    try {
      await by(text)
      setText(field.value.startsWith(text) ? field.value.slice(text.length) : field.value)
    } catch (error) {
      complain(error)
    }
    isSending = false
  }

  /** @param {string} text */
  function setText(text) {
    if (text !== field.value) field.value = text
    drafts.set(draftKey, text)
  }

  field.addEventListener("input", () => setText(field.value))
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || isComposing(event)) return
    event.preventDefault()
    submit(send)
  })
  const element = el("div", { class: "box acts" }, field, button("Send", () => submit(send), { class: "main" }))
  return { element, field, submit, setText }
}

/**
 * @param {import("./link.js").Link} link
 * @param {string} pane
 */
export function followUpBox(link, pane) {
  return textBox("Follow-up", `follow-up ${pane}`, (text) => link.ask({ followUp: { pane, text } })).element
}
