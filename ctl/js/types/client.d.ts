/** @import { Event, PaneInfo, Requests } from "#wire" */
/** @import { Options } from "./pane.js" */
/**
 * @typedef {object} Abortable
 * @property {AbortSignal} [signal] ends the call, and never a program
 */
/** Talks to one server, which it starts when a request needs one. With `host`, that is on another machine, through ssh. */
export class Client {
    /** Returns a client with a private server. That and all its programs end at `close`, or when this process does. */
    static isolated(): Promise<Client>;
    /** @param {{ socket?: string, host?: string, sshArgs?: string[] }} [options] */
    constructor(options?: {
        socket?: string;
        host?: string;
        sshArgs?: string[];
    });
    /** @type {Pty} */
    pty: Pty;
    /** @type {Commands} */
    commands: Commands;
    /** @type {Sessions} */
    sessions: Sessions;
    /** @type {Workers} */
    workers: Workers;
    expectTimeoutMs: number;
    snapshotDir: string;
    updatesSnapshots: boolean;
    socket: string;
    /**
     * Sends any of the socket's requests.
     * @template {Exclude<keyof Requests, "stream">} Type
     * @param {Type} type
     * @param {Requests[Type]["request"] & (Type extends "signal" ? unknown : Abortable)} request
     * @returns {Promise<Requests[Type]["reply"]>}
     */
    call<Type extends Exclude<keyof Requests, "stream">>(type: Type, request: Requests[Type]["request"] & (Type extends "signal" ? unknown : Abortable)): Promise<Requests[Type]["reply"]>;
    /** @param {import("#wire").StreamRequest & Abortable} request */
    stream({ signal, ...request }: import("#wire").StreamRequest & Abortable): Promise<import("./stream.js").Stream>;
    /**
     * Opens a pane in a tab of its own, with a program or else the user's shell.
     * @param {string[]} [argv]
     * @param {Options<"newTab", "argv">} [options]
     */
    open(argv?: string[], options?: Options<"newTab", "argv">): Promise<Pane>;
    /**
     * Stands for the pane with a UUID or a name, or "pid:N".
     * @param {string} target
     * @returns {Pane}
     */
    pane(target: string): Pane;
    /**
     * Returns every pane, which with no server is none.
     * @returns {Promise<PaneInfo[]>}
     */
    list(): Promise<PaneInfo[]>;
    /**
     * Returns an endless iterator of agents' events, or with `all` every pane's, from now or after a sequence number.
     * An event of the kind "gap" stands for those that were dropped before they were read.
     * @param {{ after?: number, all?: boolean } & Abortable} [options]
     * @returns {AsyncGenerator<Event, void>}
     */
    events({ after, ...options }?: {
        after?: number;
        all?: boolean;
    } & Abortable): AsyncGenerator<Event, void>;
    /** Ends a private server. On any other, programs run on, and only this client's PTYs that have ended are closed. */
    close(): Promise<void>;
    #private;
}
export type Abortable = {
    /**
     * ends the call, and never a program
     */
    signal?: AbortSignal | undefined;
};
import { Pty } from "./pty.js";
import { Commands } from "./pty.js";
import { Sessions } from "./sessions.js";
import { Workers } from "./workers.js";
import type { Requests } from "#wire";
import type { Options } from "./pane.js";
import { Pane } from "./pane.js";
import type { PaneInfo } from "#wire";
import type { Event } from "#wire";
