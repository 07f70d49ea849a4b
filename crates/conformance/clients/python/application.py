"""What the application that scenarios describe has in common, whichever library it uses."""

import logging
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Protocol

POLL_TIMEOUT = 0.1
# Work that takes longer is reported, and a stall can interrupt it.
LONG_WORK = 0.15
STEP = 0.02
# A step that took this long was frozen.
PAUSE = 0.5

log = logging.getLogger("application")


class Partition(Protocol):
    @property
    def topic(self) -> str: ...
    @property
    def partition(self) -> int: ...


class Fatal(Exception):
    """Ends a life. Its argument is the number of Kafka's error, or a word for one of the client's own."""


def say(*fields: object) -> None:
    os.write(sys.stdout.fileno(), ("\t".join(map(str, fields)) + "\n").encode())


def named(own: Partition) -> str:
    return f"{own.topic}:{own.partition}"


class Application:
    def __init__(self, words: list[str]) -> None:
        """The words are a name and its start count, then the application's settings and the client's together."""
        self.name, self.start = words[0], int(words[1])
        pairs = dict(word.split("=", 1) for word in words[2:])
        self.settings = {key: value for key, value in pairs.items() if "." in key}
        self.topics = pairs["topics"].split(",")
        self.work = int(pairs["work"]) / 1000
        self.restart_after = int(pairs["restart-after"]) / 1000
        self.exits_on_commit_failure = pairs["exits-on-commit-failure"] == "true"
        self.commits_by_hand = pairs.get("enable.auto.commit") == "false"
        self.is_stalled = False
        self.is_closing = False
        self.member_id = ""

    def keywords(self, assignors: Mapping[str, object]) -> dict[str, Any]:
        """The settings as the two pure Python clients take them."""

        def typed(key: str, value: str) -> object:
            if key == "partition.assignment.strategy":
                if not set(value.split(",")) <= set(assignors):
                    raise Fatal("config")
                return [assignors[name] for name in value.split(",")]
            if key == "enable.auto.commit":
                return value == "true"
            return int(value) if key.endswith((".ms", ".records")) else value

        return {key.replace(".", "_"): typed(key, value) for key, value in self.settings.items()}

    def supervise(self, live: Callable[["Application"], None]) -> None:
        while not self.is_closing:
            try:
                live(self)
            except Fatal as fatal:
                log.error("Consumer failed", exc_info=fatal.__cause__)
                self.report("fatal", fatal)
                if self.restart_after < 0:
                    return
                time.sleep(self.restart_after)
                if not self.is_closing:
                    self.start, self.is_stalled = self.start + 1, False
                    self.report("restarted", "")
            except Exception as failure:
                say("broken", repr(failure))
                raise

    def may_go_on(self) -> bool:
        """Blocks for as long as a stall lasts."""
        while self.is_stalled and not self.is_closing:
            time.sleep(STEP)
        return not self.is_closing

    def take(self, counts: Mapping[str, int]) -> bool:
        """Reports a batch if it is long, and says whether it is."""
        is_long = sum(counts.values()) * self.work > LONG_WORK
        if is_long:
            self.report("batch", *(f"{partition}={count}" for partition, count in counts.items()))
        return is_long

    def sleeps(self, can_stall: bool) -> Iterator[float]:
        """The sleeps that one record takes. A stall or a freeze adds to them, and closing ends them."""
        left = self.work
        while left > 0 and not self.is_closing:
            began = time.monotonic()
            yield min(left, STEP)
            slept = time.monotonic() - began
            if slept < PAUSE and not (can_stall and self.is_stalled):
                left -= slept

    def commit_failed(self, code: object, failure: Exception) -> None:
        if self.exits_on_commit_failure:
            raise Fatal(code) from failure
        log.error("Commit failed: %s", failure)
        self.report("caught", code)

    def report(self, what: str, *details: object) -> None:
        say(what, self.name, self.start, *details)

    def report_assigned(self, partitions: Iterable[Partition], member_id: str, generation: int) -> None:
        if member_id != self.member_id:
            self.member_id = member_id
            self.report("member", member_id)
        self.report("assigned", ";".join(map(named, partitions)), generation)

    def report_gone(self, how: str, partitions: Iterable[Partition]) -> None:
        self.report(how, ";".join(map(named, partitions)), -1)

    def report_committed(self, offsets: Iterable[tuple[Partition, int]]) -> None:
        if fields := [f"{named(own)}={offset}" for own, offset in offsets if offset >= 0]:
            say("committed", self.name, *fields)
