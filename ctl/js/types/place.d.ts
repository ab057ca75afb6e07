/**
 * Starts a server that lasts while a pipe from this process is open, so not even a kill leaves it behind.
 * @returns {Promise<{ socket: string, stop: () => Promise<void> }>}
 */
export function startPrivateServer(): Promise<{
    socket: string;
    stop: () => Promise<void>;
}>;
export const relayMark: "mytty-relay";
export class Place {
    /** @param {{ socket?: string, host?: string, sshArgs?: string[] }} options */
    constructor({ socket, host, sshArgs }: {
        socket?: string;
        host?: string;
        sshArgs?: string[];
    });
    isPrivate: boolean;
    /** @type {ReturnType<import("./lines.js").Lines["setAside"]> | undefined} */
    takeSpare: ReturnType<import("./lines.js").Lines["setAside"]> | undefined;
    socket: string;
    host: string;
    sshArgs: string[];
    /** @param {boolean} withEnv */
    caller(withEnv: boolean): {
        paneID: string | undefined;
        directory: string;
        env: string[] | undefined;
    } | undefined;
    /** In a shared temp folder, someone else could be listening for our environment. */
    checkOwner(): void;
    /**
     * Runs `mytty server VERB`, and returns its failure if it has one.
     * @param {"start" | "status"} verb
     * @param {AbortSignal} [signal]
     * @returns {Promise<MyttyError | undefined>}
     */
    askProgram(verb: "start" | "status", signal?: AbortSignal): Promise<MyttyError | undefined>;
    /** @param {boolean} startsServer */
    sshArguments(startsServer: boolean): string[];
}
import { MyttyError } from "./error.js";
