// The types of ../wire.go.

/**
 * @typedef {object} Question
 * @property {string} text
 * @property {string[]} options
 * @property {boolean} [several]
 *
 * @typedef {object} Agent
 * @property {string} provider
 * @property {string} state
 * @property {string} since with `request`, it names what is shown. It goes back unchanged
 * @property {number} [request]
 * @property {string} [message]
 * @property {Question[]} [questions]
 * @property {boolean} [takesText]
 * @property {boolean} [startup]
 * @property {string} [lead]
 * @property {boolean} [asksInLead]
 * @property {string} [job]
 * @property {{ model: string, inputTokens: number, outputTokens: number, contextPercent?: number, costUSD?: number }} [usage]
 * @property {{ added: number, removed: number, overlaps?: string }} [work]
 *
 * @typedef {object} Pane
 * @property {string} id
 * @property {string} project
 * @property {string} title
 * @property {number} cols
 * @property {string} [note]
 * @property {string} [branch]
 * @property {number} [exitCode]
 * @property {{ state: number, percent: number }} [progress]
 * @property {Agent} [agent]
 *
 * @typedef {{ readOnly: boolean, panes: Pane[], inbox: string[] }} Workspace
 *
 * @typedef {{ text?: string, cells?: string[], width?: number, fg?: string, bg?: string, underline?: string, underlineColor?: string, link?: string }
 *   & Partial<Record<"bold" | "dim" | "italic" | "reverse" | "hidden" | "strike" | "overline", boolean>>} Run
 * @typedef {{ pane: string, height: number, rows: Record<number, Run[]>, cursor: { col: number, row: number, visible: boolean } }} Screen
 *
 * @typedef {{ op: "approve" | "deny" | "dismiss" | "reply", text?: string, picks?: number[][] }} Answer
 * @typedef {{ text?: string, paste?: boolean, keys?: string[] }} Typed
 *
 * @typedef {object} Ask
 * @property {boolean} [ping]
 * @property {{ pane: string, last: number }} [history]
 * @property {string} [review]
 * @property {{ pane: string, request?: number, since: string } & Answer} [answer]
 * @property {{ pane: string, text: string }} [followUp]
 * @property {{ pane: string } & Typed} [type]
 *
 * @typedef {{ id: number, error?: string, history?: Run[][], review?: { answer: string, diff: string, note?: string } }} Reply
 * @typedef {{ workspace?: Workspace, screen?: Screen, away?: string, reply?: Reply }} News
 *
 * @typedef {object} View what fills the page's main part
 * @property {HTMLElement} element
 * @property {(workspace: Workspace) => void} update
 * @property {(screen: Screen) => void} [paint]
 */

export {}
