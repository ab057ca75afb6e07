import { test } from "node:test"
import { fileURLToPath } from "node:url"
import { withTerminal } from "mytty/test"

const greet = [process.execPath, fileURLToPath(new URL("greet.js", import.meta.url))]

test("it asks again, and greets in green", withTerminal(async (terminal) => {
  const pane = await terminal(greet, { cols: 30, rows: 6 })
  await pane.expect("Name:")
  await pane.press("enter")
  await pane.expect(/Name:\s+Name:/)
  await pane.send("世界", { enter: true })
  await pane.expect("世界", { fg: "green" })
  await pane.expectSnapshot("greeted.screen")
}))

test("Ctrl-C ends it", withTerminal(async (terminal) => {
  const pane = await terminal(greet)
  await pane.expect("Name:")
  await pane.press("ctrl+c")
  await pane.expect({ exitCode: 130 })
}))
