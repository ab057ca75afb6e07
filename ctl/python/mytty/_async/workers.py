"""Coding agents that work in panes of their own."""

from __future__ import annotations

from collections.abc import AsyncIterator
from typing import TYPE_CHECKING, Literal

from .. import types
from .pane import AsyncPane

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from .client import AsyncClient

Until = Literal["running", "attention", "completed", "settled"]


class AsyncWorker:
    """As a context manager, it closes the worker's pane."""

    def __init__(self, client: AsyncClient, job: types.Job) -> None:
        self.job = job
        """As of the last wait or result."""
        self.id = job.job_id
        self.pane = AsyncPane(client, job.pane_id)
        self._api = client.api

    async def wait(self, until: Until = "settled", *, timeout: float | None = None) -> types.AgentWaitResult:
        """By default until it is done or needs an answer. A timeout is no error: the result says `timed_out`."""
        reply = await self._api.wait_agent(until, job_id=self.id, timeout=timeout)
        self.job = reply.job
        return reply

    async def result(self, **options: Unpack[types.AgentResultOptions]) -> types.AgentResult:
        reply = await self._api.agent_result(self.id, **options)
        self.job = reply.job
        return reply

    async def send(self, prompt: str, *, force: bool = False) -> None:
        """Returns once the agent has taken the prompt."""
        await self._api.send_agent(self.id, prompt, press_enter=True, force=force)

    async def approve(self) -> None:
        await self._api.approve_agent(self.id)

    async def deny(self) -> None:
        await self._api.deny_agent(self.id)

    async def answer(self, *labels: str, text: str | None = None) -> None:
        await self._api.answer_agent(self.id, options=labels, text=text)

    async def interrupt(self) -> None:
        await self._api.interrupt_agent(self.id)

    async def diff(self, **options: Unpack[types.AgentDiffOptions]) -> types.AgentDiff:
        return await self._api.agent_diff(self.id, **options)

    async def finish(self, how: Literal["merge", "squash", "keep", "discard"], **options: Unpack[types.FinishAgentsOptions]) -> types.FinishedJob:
        return (await self._api.finish_agents([self.id], how, **options)).jobs[0]

    async def close(self) -> None:
        await self.pane.close()

    async def __aenter__(self) -> AsyncWorker:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()


class AsyncWorkers:
    def __init__(self, client: AsyncClient) -> None:
        self._client = client

    async def spawn(self, provider: str, task: str, **options: Unpack[types.SpawnAgentOptions]) -> AsyncWorker:
        return AsyncWorker(self._client, (await self._client.api.spawn_agent(provider, task, **options)).job)

    async def get(self, id_or_label: str) -> AsyncWorker:
        return AsyncWorker(self._client, (await self._client.api.agent_result(id_or_label, part="answer")).job)

    async def as_settled(self) -> AsyncIterator[AsyncWorker]:
        """Yields the caller's workers as they finish or need an answer, until none is at work."""
        while True:
            reply = await self._client.api.next_agent()
            if reply.job:
                yield AsyncWorker(self._client, reply.job)
            elif not reply.timed_out:
                return

    async def list(self, **options: Unpack[types.ListAgentsOptions]) -> list[AsyncWorker]:
        return [AsyncWorker(self._client, job) for job in (await self._client.api.list_agents(**options)).jobs]
