// Every element is made here, and text only ever becomes a text node.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {...(Node | string | false | undefined)} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag)
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value)
  for (const child of children) {
    if (child) element.append(typeof child === "string" ? visible(child) : child)
  }
  return element
}

/**
 * Spells out the characters that could make a command read as another.
 * @param {string} text
 */
export function visible(text) {
  const code = (/** @type {string} */ c) => c.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")
  return text.replace(/(?![\n\t]|\r\n)[\p{Cc}\p{Bidi_Control}]/gu, (c) => `<U+${code(c)}>`)
}

/**
 * @param {string} label
 * @param {() => unknown} action
 * @param {Record<string, string>} [attributes]
 */
export function button(label, action, attributes) {
  const element = el("button", { type: "button", ...attributes }, label)
  element.addEventListener("click", action)
  return element
}

/** @param {string} selector */
export const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector))

/**
 * Gives a parent these children, and moves none that need not move, since that would drop its focus.
 * @param {HTMLElement} parent
 * @param {HTMLElement[]} children
 */
export function arrange(parent, children) {
  const wanted = new Set(/** @type {Element[]} */ (children))
  for (const old of [...parent.children]) {
    if (!wanted.has(old)) old.remove()
  }
  children.forEach((child, i) => {
    if (parent.children[i] !== child) parent.insertBefore(child, parent.children[i] ?? null)
  })
}

/**
 * Replaces an element's content, unless that would look the same.
 * @param {HTMLElement} element
 * @param {...(Node | string | false | undefined)} children
 */
export function refill(element, ...children) {
  const next = el("div", {}, ...children)
  if (next.innerHTML !== element.innerHTML) element.replaceChildren(...next.childNodes)
}

/**
 * Says what went wrong, until the person next does something.
 * @param {unknown} error
 */
export function complain(error) {
  refill(find("#problem"), error instanceof Error ? error.message : String(error))
}
