/** @import { Client } from "./client.js" */
/** @import { Options } from "./pane.js" */
export class Session {
    /**
     * @param {Client} client
     * @param {string} target
     * @param {import("#wire").SessionResult} [first]
     */
    constructor(client: Client, target: string, first?: import("#wire").SessionResult);
    pane: import("./pane.js").Pane;
    /** The turn that started it, if `exec` made this object. */
    first: import("#wire").SessionResult | undefined;
    /**
     * Sends a line, and waits for `trigger`, or with `until: "input"` until the program reads again.
     * @param {string} text
     * @param {Options<"sessionSend", "text">} [options]
     */
    send(text: string, options?: Options<"sessionSend", "text">): Promise<import("#wire").SessionResult>;
    /** @param {Options<"sessionWait">} [options] */
    wait(options?: Options<"sessionWait">): Promise<import("#wire").SessionResult>;
    /** @param {Options<"sessionRead">} [options] */
    read(options?: Options<"sessionRead">): Promise<import("#wire").SessionResult>;
    /** @param {Options<"sessionEvents">} [options] */
    events(options?: Options<"sessionEvents">): Promise<import("#wire").SessionEvent[]>;
    close(): Promise<void>;
    #private;
}
export class Sessions {
    /** @param {Client} client */
    constructor(client: Client);
    /**
     * Starts a program, and takes its first turn.
     * @param {string} name
     * @param {string} command
     * @param {Options<"sessionExec", "name" | "command">} [options]
     */
    exec(name: string, command: string, options?: Options<"sessionExec", "name" | "command">): Promise<Session>;
    /** @param {string} name */
    get(name: string): Session;
    list(): Promise<import("#wire").SessionInfo[]>;
    #private;
}
import type { Options } from "./pane.js";
import type { Client } from "./client.js";
