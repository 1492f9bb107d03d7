"""Exports for the browser: kept until the campaign changes, and made by a process of their own.

A thread would not do, since it holds the interpreter's lock against the one that answers presses.
"""

import asyncio
import pickle
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import msgspec
import psutil

from campaign_kit.errors import CampaignError
from campaign_kit.keeper import Keeper
from campaign_kit.storage.history import History

_PATIENCE_SECONDS = 1  # a reload hangs up before it asks again
_IDLE_SECONDS = 120
_ENTRIES_AT_A_TIME = 50
_LOW_PRIORITY = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 5)
# It is given this process's import path, which a notebook or a script may have changed.
_START = "import sys; sys.path[:] = sys.argv[1:]; from campaign_kit.publish.printer import main; main()"


@dataclass(frozen=True)
class Made:
    data: bytes
    gzipped: bytes | None


@dataclass(eq=False)
class _Job:
    keeper: Keeper
    ending: str
    language: str
    history: History | None = None  # None until its turn comes, when it takes the latest
    waiting: int = 0
    task: asyncio.Task[Made] = field(init=False)


class Exports:
    """One is made at a time, and all who ask for it share it. Use this on the server's thread."""

    def __init__(self) -> None:
        self._jobs: list[_Job] = []
        self._printer: _Printer | None = None
        self._turn = asyncio.Lock()
        self._rest: asyncio.TimerHandle | None = None

    async def get(self, keeper: Keeper, ending: str, language: str) -> Made:
        now = keeper.store.history
        self._jobs = [job for job in self._jobs if job.keeper is keeper and job.history in (None, now)]
        job = next((job for job in self._jobs if (job.ending, job.language) == (ending, language)), None)
        if job is None:
            self._jobs.append(job := _Job(keeper, ending, language))
            job.task = asyncio.create_task(self._make(job))
        job.waiting += 1
        try:
            return await asyncio.shield(job.task)
        finally:
            job.waiting -= 1
            if not job.task.done():
                asyncio.get_running_loop().call_later(_PATIENCE_SECONDS, self._drop_if_unwanted, job)

    def close(self) -> None:
        """Ends the process. The next export starts another."""
        if self._printer is not None:
            self._printer.kill()
            self._printer = None

    def _drop_if_unwanted(self, job: _Job) -> None:
        if not job.waiting and job.task.cancel():
            self._forget(job)

    def _forget(self, job: _Job) -> None:
        self._jobs = [other for other in self._jobs if other is not job]

    async def _make(self, job: _Job) -> Made:
        async with self._turn:
            if self._rest is not None:
                self._rest.cancel()
            job.history = job.keeper.store.history
            try:
                if self._printer is None or not self._printer.can_follow(job.keeper.folder, job.history):
                    self.close()
                    self._printer = _Printer(job.keeper.folder)
                made = await asyncio.to_thread(self._printer.make, job.history, job.ending, job.language)
                if job.ending == "xlsx":  # the process now holds polars and every table, which no other needs
                    self.close()
                return made
            except BaseException:
                self._forget(job)
                self.close()
                raise
            finally:
                self._rest = asyncio.get_running_loop().call_later(_IDLE_SECONDS, self.close)


class _Printer:
    """The process. It is told the history from memory, since reading the journal would hold up a save."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._told = folder, History()
        self._process = psutil.Popen(
            [sys.executable, "-P", "-c", _START, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        with suppress(psutil.Error):
            self._process.nice(_LOW_PRIORITY)

    def can_follow(self, folder: Path, history: History) -> bool:
        told = self._told.entries
        same = folder == self._folder and history.entries[len(told) - 1 : len(told)] == told[-1:]
        return same and self._process.poll() is None

    def make(self, history: History, ending: str, language: str) -> Made:
        for first in range(self._told.revision + 1, history.revision + 1, _ENTRIES_AT_A_TIME):
            self._tell(msgspec.json.encode(history.entries[first : first + _ENTRIES_AT_A_TIME]))
            time.sleep(0)  # the server's thread may be waiting
        self._tell(b"")
        self._told = history
        self._tell((self._folder, ending, language))
        answer = pickle.load(self._process.stdout)
        if isinstance(answer, tuple):
            return Made(*answer)
        raise CampaignError(answer)

    def kill(self) -> None:
        with suppress(psutil.Error):
            for process in (*self._process.children(recursive=True), self._process):
                with suppress(psutil.Error):
                    process.kill()
        self._process.wait()
        for pipe in (self._process.stdin, self._process.stdout):
            with suppress(OSError):
                pipe.close()

    def _tell(self, what: object) -> None:
        pickle.dump(what, self._process.stdin)
        self._process.stdin.flush()
