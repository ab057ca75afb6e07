// Typing into a pane: straight from a real keyboard, or through a text box and a row of keys.

import { isComposing, textBox } from "./box.js"
import { button, complain, el } from "./dom.js"

/** @typedef {(typed: import("./wire.js").Typed) => Promise<unknown>} Type */

/**
 * Returns the name that the server knows a key by, or "" if it is text or the browser's.
 * @param {KeyboardEvent} event
 */
function nameOf(event) {
  const { key, ctrlKey, altKey, shiftKey, metaKey } = event
  const isSpecial = /^(Enter|Tab|Escape|Backspace|Delete|Insert|Home|End|Page(Up|Down)|Arrow\w+|F\d+)$/.test(key)
  const isChord = (ctrlKey || altKey) && /^[ -~]$/.test(key) && !event.getModifierState("AltGraph")
  const pastes = shiftKey && (key === "Insert" || (ctrlKey && key === "V"))
  if (metaKey || pastes || !(isSpecial || isChord)) return ""
  const holdsShift = shiftKey && (isSpecial || /[a-z]/i.test(key))
  const name = key === " " ? "space" : key.replace("Arrow", "").toLowerCase()
  return [ctrlKey && "ctrl", altKey && "alt", holdsShift && "shift", name].filter(Boolean).join("+")
}

/**
 * A field at the cursor that passes every key on. It holds text only while an input method composes that.
 * @param {Type} type
 * @param {() => void} leave
 */
export function keyCatcher(type, leave) {
  const field = el("textarea", { "class": "acts", "aria-label": "Keys go straight to the pane. F6 leaves", "autocapitalize": "off", "spellcheck": "false" })
  field.toggleAttribute("autofocus", matchMedia("(pointer: fine)").matches)
  if (!field.autofocus) field.inputMode = "none"
  const flush = () => {
    if (field.value) type({ text: field.value }).catch(complain)
    field.value = ""
  }
  field.addEventListener("input", (event) => /** @type {InputEvent} */ (event).isComposing || flush())
  field.addEventListener("compositionend", flush)
  field.addEventListener("paste", (event) => {
    event.preventDefault()
    type({ text: event.clipboardData?.getData("text"), paste: true }).catch(complain)
  })
  field.addEventListener("keydown", (event) => {
    const name = isComposing(event) ? "" : nameOf(event)
    if (!name) return
    event.preventDefault()
    if (name === "f6") leave()
    else type({ keys: [name] }).catch(complain)
  })
  return field
}

/**
 * @param {Type} type
 * @param {string} pane
 */
export function touchKeys(type, pane) {
  const box = textBox("Text, then Return", `typing ${pane}`, (text) => type({ text, keys: ["enter"] }))
  for (const name of ["autocapitalize", "autocorrect"]) box.field.setAttribute(name, "off")
  box.field.spellcheck = false

  const ctrl = button("Ctrl", () => holdCtrl(ctrl.ariaPressed !== "true"), { "aria-pressed": "false" })
  let textBeforeCtrl = ""
  /** @param {boolean} isHeld */
  function holdCtrl(isHeld) {
    ctrl.ariaPressed = String(isHeld)
    textBeforeCtrl = box.field.value
    if (isHeld) box.field.focus()
  }
  /** @param {string} name */
  function press(name) {
    const takesCtrl = ctrl.ariaPressed === "true" && !name.startsWith("ctrl+")
    type({ keys: [takesCtrl ? `ctrl+${name}` : name] }).catch(complain)
    holdCtrl(false)
  }
  // A phone's keyboard tells of no keys, only of the text that they make.
  box.field.addEventListener("input", (event) => {
    const character = /** @type {InputEvent} */ (event).data?.at(-1)?.normalize("NFKC").toLowerCase()
    if (ctrl.ariaPressed !== "true" || !character) return
    box.setText(textBeforeCtrl)
    press(character === " " ? "space" : character)
  })

  /** @type {(label: string, name: string, spoken: string) => HTMLElement} */
  const key = (label, name, spoken) => button(label, () => press(name), { "aria-label": spoken })
  const row = el("div", { "class": "keys acts", "role": "group", "aria-label": "Keys" },
    key("Esc", "escape", "Escape"),
    button("Tab", () => box.submit((text) => type({ text, keys: ["tab"] }))), // what it is to complete goes first
    ctrl,
    key("^C", "ctrl+c", "Control C"),
    key("←", "left", "Left"), key("↓", "down", "Down"), key("↑", "up", "Up"), key("→", "right", "Right"),
    key("⌫", "backspace", "Backspace"))
  box.field.after(button("Type", () => box.submit((text) => type({ text })), { "aria-label": "Type it without Return" }))
  const element = el("div", {}, row, box.element)
  // A tap on a button would otherwise close the phone's keyboard.
  element.addEventListener("mousedown", (event) => event.target === box.field || event.preventDefault())
  return { element, focus: () => box.field.focus() }
}
