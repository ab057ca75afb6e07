export { Client } from "./client.js";
export { MyttyError } from "./error.js";
export { Pane } from "./pane.js";
export { PtyHandle } from "./pty.js";
export { Session } from "./sessions.js";
export { Stream } from "./stream.js";
export { Worker } from "./workers.js";
