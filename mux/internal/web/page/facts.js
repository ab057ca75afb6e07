// What the views say of a pane in a few words.

import { el } from "./dom.js"

/** @import { Agent, Pane } from "./wire.js" */

/** @type {Record<string, [words: string, tone: string]>} */
const states = {
  "launching": ["starting", "running"],
  "idle": ["idle", "quiet"],
  "running": ["running", "running"],
  "waiting-approval": ["needs approval", "waiting"],
  "waiting-input": ["has a question", "waiting"],
  "succeeded": ["done", "good"],
  "failed": ["failed", "bad"],
  "launch-failed": ["did not start", "bad"],
  "disconnected": ["stopped", "quiet"],
  "lost": ["lost", "bad"],
}

/** @param {Pane} pane */
export const waits = (pane) => Boolean(pane.agent?.state.startsWith("waiting-"))

/** @param {Pane} pane */
export function badge({ agent, exitCode }) {
  if (!agent && exitCode === undefined) return undefined
  const [words, tone] = agent ? (states[agent.state] ?? [agent.state, "quiet"]) : [`exited ${exitCode}`, exitCode ? "bad" : "quiet"]
  return el("span", { class: `badge ${tone}` }, words)
}

/** @param {Agent} agent */
export function age({ since }) {
  const minutes = Math.floor((Date.now() - Date.parse(since)) / 60_000)
  if (minutes < 1) return "just now"
  return minutes < 120 ? `${minutes} min ago` : `${Math.floor(minutes / 60)} h ago`
}

const compact = new Intl.NumberFormat("en", { notation: "compact" })

/** @param {Pane} pane */
export function meters({ agent, branch, progress }) {
  const { usage, work } = agent ?? {}
  const parts = [
    branch,
    work && `+${work.added} −${work.removed}`,
    work?.overlaps && `overlaps ${work.overlaps}`,
    usage?.model,
    usage?.contextPercent !== undefined && `${Math.round(usage.contextPercent)}% context`,
    usage && `${compact.format(usage.inputTokens + usage.outputTokens)} tokens`,
    usage?.costUSD !== undefined && `$${usage.costUSD.toFixed(2)}`,
    progress?.percent && `${progress.percent}% done`,
  ]
  return parts.filter(Boolean).join(" · ")
}
