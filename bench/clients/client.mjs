// Prints the median milliseconds of a call, or a stream's bytes per millisecond.
import { execFileSync } from "node:child_process"
import { Client } from "../../ctl/js/src/index.js"

const [work, ...args] = process.argv.slice(2)
const client = new Client()

if (work === "stream") {
  const began = performance.now()
  const cat = await client.open(["cat", ...args], { cols: 80, rows: 24 })
  let received = 0
  for await (const output of await cat.stream({ offset: 0 })) received += output.data?.length ?? 0
  console.log(received / (performance.now() - began))
} else {
  const times = []
  for (let i = 0; i < 200; i++) {
    const began = performance.now()
    await (work === "read" ? client.pane("p").read() : execFileSync(args[0], args.slice(1), { encoding: "utf8" }))
    times.push(performance.now() - began)
  }
  console.log(times.sort((a, b) => a - b)[times.length / 2])
}
