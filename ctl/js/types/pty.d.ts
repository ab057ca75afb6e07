/** @import { Abortable, Client } from "./client.js" */
/**
 * @typedef {object} Listeners
 * @property {(data: Uint8Array) => unknown} [onData] gets the output. If it returns a promise, reading waits for that
 * @property {(bytes: number) => unknown} [onMissed] is told where bytes were dropped because they were read more than 16 MiB late
 *
 * @typedef {object} PtyResult
 * @property {number} exitCode 128 plus the signal's number, if the program was killed
 * @property {number} missed
 */
/** It keeps its output and exit code until it is closed. */
export class PtyHandle {
    /**
     * @param {Client} client
     * @param {{ pid: number, paneID: string, offset: number }} from
     * @param {Listeners & Abortable} options
     */
    constructor(client: Client, { pid, paneID, offset }: {
        pid: number;
        paneID: string;
        offset: number;
    }, options: Listeners & Abortable);
    pid: number;
    pane: import("./pane.js").Pane;
    /**
     * Resolves once the program has ended and `onData` has had all its output.
     * @returns {Promise<PtyResult>}
     */
    wait(): Promise<PtyResult>;
    /** Stops listening, and rejects a wait. The program runs on. */
    disconnect(): void;
    kill(): Promise<boolean>;
    close(): Promise<void>;
    #private;
}
export class Pty {
    /** @param {Client} client */
    constructor(client: Client);
    /**
     * Starts the user's shell, which is killed after `timeoutMs`: 60,000 by default, and unlimited if 0.
     * @param {{ cols: number, rows: number, user?: string, cwd?: string, envs?: Record<string, string>, timeoutMs?: number } & Listeners & Abortable} options
     */
    create(options: {
        cols: number;
        rows: number;
        user?: string;
        cwd?: string;
        envs?: Record<string, string>;
        timeoutMs?: number;
    } & Listeners & Abortable): Promise<PtyHandle>;
    /**
     * Returns a handle that gets the output from now on.
     * @param {number} pid
     * @param {Listeners & Abortable} [options]
     */
    connect(pid: number, options?: Listeners & Abortable): Promise<PtyHandle>;
    /**
     * @param {number} pid
     * @param {Uint8Array} data
     */
    sendInput(pid: number, data: Uint8Array): Promise<void>;
    /**
     * @param {number} pid
     * @param {{ cols: number, rows: number }} size
     */
    resize(pid: number, size: {
        cols: number;
        rows: number;
    }): Promise<void>;
    /**
     * Sends SIGKILL, and reports whether there was a running PTY to send it to.
     * @param {number} pid
     * @returns {Promise<boolean>}
     */
    kill(pid: number): Promise<boolean>;
    /** Closes those that this client created and whose programs have ended. */
    closeEnded(): Promise<void>;
    #private;
}
export class Commands {
    /** @param {Client} client */
    constructor(client: Client);
    /** Returns the program of each pane that still has one. */
    list(): Promise<{
        pid: number;
        cmd: string;
        cwd: string;
        paneID: string;
    }[]>;
    #private;
}
export type Listeners = {
    /**
     * gets the output. If it returns a promise, reading waits for that
     */
    onData?: ((data: Uint8Array) => unknown) | undefined;
    /**
     * is told where bytes were dropped because they were read more than 16 MiB late
     */
    onMissed?: ((bytes: number) => unknown) | undefined;
};
export type PtyResult = {
    /**
     * 128 plus the signal's number, if the program was killed
     */
    exitCode: number;
    missed: number;
};
import type { Client } from "./client.js";
import type { Abortable } from "./client.js";
