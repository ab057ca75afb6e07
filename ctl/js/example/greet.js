// Asks for a name until it gets one.
import { createInterface } from "node:readline/promises"

const prompt = createInterface(process.stdin, process.stdout)
prompt.on("SIGINT", () => process.exit(130))

let name = ""
while (!name) name = (await prompt.question("Name: ")).trim()
console.log(`Hello, \x1b[32m${name}\x1b[m!`)
prompt.close()
