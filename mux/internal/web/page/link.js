// The WebSocket to the gateway, which is made again whenever it is lost. Nothing is queued for it or sent twice.

/** @import { Ask, News, Reply, Screen, Workspace } from "./wire.js" */

const wrongSecret = 4001
const tooManyPages = 4002
const longestMessage = 1 << 20
const pingMs = 5000
// A link that a sleep has broken says nothing, so silence is taken for its end.
const silenceMs = 15_000
const wakingMs = 2000

export class Link {
  /** @type {WebSocket | undefined} */
  #socket
  /** @type {Map<number, (reply: Reply) => void>} */
  #waiting = new Map()
  #asked = 0
  #watched = ""
  #failures = 0
  #retry = 0
  #deadline = 0
  #secret
  #listener

  /**
   * @param {string} secret
   * @param {{ workspace(workspace: Workspace): void, screen(screen: Screen): void, offline(reason: string): void }} listener
   */
  constructor(secret, listener) {
    this.#secret = secret
    this.#listener = listener
    this.#open()
    setInterval(() => this.#ping(silenceMs), pingMs)
    addEventListener("online", () => this.#wake())
    addEventListener("offline", () => this.#wake())
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake())
  }

  /**
   * Rejects with the reason, if it was not carried out or may not have been.
   * @param {Ask} ask
   * @returns {Promise<Reply>}
   */
  async ask(ask) {
    const id = ++this.#asked
    if (new Blob([JSON.stringify({ id, ...ask })]).size > longestMessage) throw new Error("That was not sent: it is over 1 MiB.")
    if (!this.#send({ id, ...ask })) throw new Error("That was not sent: the page is offline.")
    /** @type {Reply} */
    const reply = await new Promise((resolve) => this.#waiting.set(id, resolve))
    if (reply.error) throw new Error(reply.error)
    return reply
  }

  /** @param {string} pane whose screens are wanted, or "" */
  watch(pane) {
    if (pane === this.#watched) return
    this.#watched = pane
    this.#send({ watch: pane })
  }

  /** @param {object} message */
  #send(message) {
    const isOpen = this.#socket?.readyState === WebSocket.OPEN
    if (isOpen) this.#socket?.send(JSON.stringify(message))
    return isOpen
  }

  #open() {
    clearTimeout(this.#retry)
    const socket = new WebSocket(new URL("socket", location.href.replace(/^http/, "ws")))
    this.#socket = socket
    this.#expectNews(silenceMs)
    socket.onopen = () => {
      this.#send({ secret: this.#secret })
      this.#send({ watch: this.#watched })
    }
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data))
    socket.onclose = (event) => this.#lose(event.code)
  }

  /** @param {News} news */
  #receive({ workspace, screen, away, reply }) {
    this.#stopExpecting()
    this.#failures = 0
    if (workspace) this.#listener.workspace(workspace)
    if (away) this.#listener.offline(`The server is away: ${away}`)
    if (reply) this.#waiting.get(reply.id)?.(reply)
    if (reply) this.#waiting.delete(reply.id)
    if (!screen) return
    this.#listener.screen(screen)
    const socket = this.#socket
    // A hidden page draws nothing, and so is sent nothing.
    requestAnimationFrame(() => socket === this.#socket && this.#send({ painted: true }))
  }

  /** @param {number} [code] */
  #lose(code) {
    if (this.#socket) this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null
    this.#socket?.close()
    this.#socket = undefined
    this.#stopExpecting()
    for (const [id, resolve] of this.#waiting) resolve({ id, error: "The link dropped, so that may or may not have arrived. Look before you send it again." })
    this.#waiting.clear()
    if (code === wrongSecret) return this.#listener.offline("This link is not valid any more. Open the one that mytty web printed last.")
    this.#listener.offline(code === tooManyPages ? "Too many pages are open. Close another." : "Offline. Reconnecting…")
    this.#retry = setTimeout(() => this.#open(), Math.min(250 * 2 ** this.#failures++, pingMs))
  }

  #wake() {
    if (!this.#socket) return this.#open()
    this.#stopExpecting()
    this.#ping(wakingMs)
  }

  /** @param {number} limitMs */
  #ping(limitMs) {
    if (!this.#socket) return
    this.#expectNews(limitMs)
    this.#send({ ping: true })
  }

  /** @param {number} limitMs */
  #expectNews(limitMs) {
    this.#deadline ||= setTimeout(() => this.#lose(), limitMs)
  }

  #stopExpecting() {
    clearTimeout(this.#deadline)
    this.#deadline = 0
  }
}
