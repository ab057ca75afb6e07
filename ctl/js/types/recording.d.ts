/** @import { Client } from "./client.js" */
/** @import { Stream } from "./stream.js" */
/**
 * Returns how much a pane has printed, and its size.
 * @param {Client} client
 * @param {string} paneID
 * @param {AbortSignal} [signal]
 */
export function presentOf(client: Client, paneID: string, signal?: AbortSignal): Promise<import("./wire.js").StreamStart>;
/**
 * @param {Client} client
 * @param {string} paneID
 * @param {string} path
 * @param {{ keys?: boolean, signal?: AbortSignal }} options
 * @returns {Promise<{ stop: () => Promise<void> }>}
 */
export function record(client: Client, paneID: string, path: string, { keys, signal }: {
    keys?: boolean;
    signal?: AbortSignal;
}): Promise<{
    stop: () => Promise<void>;
}>;
/**
 * @param {Client} client
 * @param {string} paneID
 * @param {string} folder
 */
export function saveArtifacts(client: Client, paneID: string, folder: string): Promise<void>;
import type { Client } from "./client.js";
