// Coding agents that work in panes of their own.

/** @import { Abortable, Client } from "./client.js" */
/** @import { Options } from "./pane.js" */

export class Worker {
  #client

  /**
   * @param {Client} client
   * @param {import("#wire").Job} job
   */
  constructor(client, job) {
    /** As of the last wait or result. */
    this.job = job
    this.id = job.jobID
    this.pane = client.pane(job.paneID)
    this.#client = client
  }

  /**
   * By default until it is done or needs an answer. A timeout is no error: the result says `timedOut`.
   * @param {Partial<Options<"waitAgent", "jobIDs" | "any">>} [options]
   */
  async wait(options) {
    const reply = await this.#client.call("waitAgent", { jobID: this.id, until: "settled", ...options })
    this.job = reply.job
    return reply
  }

  /** @param {Options<"agentResult">} [options] */
  async result(options) {
    const reply = await this.#client.call("agentResult", { jobID: this.id, ...options })
    this.job = reply.job
    return reply
  }

  /**
   * Resolves once the agent has taken the prompt.
   * @param {string} prompt
   * @param {Options<"sendAgent", "text">} [options]
   */
  async send(prompt, options) {
    await this.#client.call("sendAgent", { jobID: this.id, text: prompt, pressEnter: true, ...options })
  }

  async approve() {
    await this.#client.call("approveAgent", { jobID: this.id })
  }

  async deny() {
    await this.#client.call("denyAgent", { jobID: this.id })
  }

  /** @param {Options<"answerAgent">} answer */
  async answer(answer) {
    await this.#client.call("answerAgent", { jobID: this.id, ...answer })
  }

  async interrupt() {
    await this.#client.call("interruptAgent", { jobID: this.id })
  }

  /** @param {Options<"agentDiff">} [options] */
  diff(options) {
    return this.#client.call("agentDiff", { jobID: this.id, ...options })
  }

  /**
   * @param {import("#wire").FinishAgentsRequest["how"]} how
   * @param {Options<"finishAgents", "jobIDs" | "how">} [options]
   */
  async finish(how, options) {
    return (await this.#client.call("finishAgents", { jobIDs: [this.id], how, ...options })).jobs[0]
  }

  close() {
    return this.pane.close()
  }
}

export class Workers {
  #client

  /** @param {Client} client */
  constructor(client) {
    this.#client = client
  }

  /**
   * @param {string} provider
   * @param {string} task
   * @param {Options<"spawnAgent", "provider" | "task">} [options]
   */
  async spawn(provider, task, options) {
    return new Worker(this.#client, (await this.#client.call("spawnAgent", { provider, task, ...options })).job)
  }

  /** @param {string} idOrLabel */
  async get(idOrLabel) {
    return new Worker(this.#client, (await this.#client.call("agentResult", { jobID: idOrLabel, part: "answer" })).job)
  }

  /** @param {Options<"listAgents">} [options] */
  async list(options = {}) {
    return (await this.#client.call("listAgents", options)).jobs.map((job) => new Worker(this.#client, job))
  }

  /**
   * Yields the caller's workers as they finish or need an answer, until none is at work.
   * @param {Abortable} [options]
   * @returns {AsyncGenerator<Worker, void>}
   */
  async *asSettled(options = {}) {
    for (;;) {
      const { job, timedOut } = await this.#client.call("nextAgent", options)
      if (job) yield new Worker(this.#client, job)
      else if (!timedOut) return
    }
  }
}
