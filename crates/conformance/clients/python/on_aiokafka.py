"""The application on aiokafka. Its work is awaited, so the event loop runs on meanwhile."""

import asyncio
from typing import Any

import aiokafka
from aiokafka import errors
from aiokafka.coordinator.assignors.range import RangePartitionAssignor
from aiokafka.coordinator.assignors.roundrobin import RoundRobinPartitionAssignor
from aiokafka.coordinator.assignors.sticky.sticky_assignor import StickyPartitionAssignor

from application import POLL_TIMEOUT, STEP, Application, Fatal, Partition, named

VERSION = aiokafka.__version__
ASSIGNORS = {
    "range": RangePartitionAssignor,
    "roundrobin": RoundRobinPartitionAssignor,
    "sticky": StickyPartitionAssignor,
}


class Listener(aiokafka.ConsumerRebalanceListener):
    def __init__(self, application: Application, consumer: Any) -> None:
        self.application, self.consumer = application, consumer
        self.is_watching = False

    def on_partitions_assigned(self, assigned: set[Partition]) -> None:
        coordinator = self.consumer._coordinator
        self.application.report_assigned(assigned, coordinator.member_id, coordinator.generation)
        if not self.is_watching:
            self.is_watching = True
            watch_commits(self.application, coordinator)

    def on_partitions_revoked(self, revoked: set[Partition]) -> None:
        self.application.report_gone("revoked", revoked)


def watch_commits(application: Application, coordinator: Any) -> None:
    """It has no callback for them."""
    commit = coordinator._do_commit_offsets

    async def commit_and_report(assignment: object, offsets: dict[Partition, Any]) -> None:
        await commit(assignment, offsets)
        application.report_committed((partition, own.offset) for partition, own in offsets.items())

    coordinator._do_commit_offsets = commit_and_report


def live(application: Application) -> None:
    asyncio.run(consume(application))


async def consume(application: Application) -> None:
    keywords = application.keywords(ASSIGNORS)
    # Unless a limit is set, it takes one record at a time, as `async for` does.
    most = keywords.get("max_poll_records", 1)
    try:
        consumer = aiokafka.AIOKafkaConsumer(**keywords)
    except ValueError as refusal:
        raise Fatal("config") from refusal
    try:
        await consumer.start()
        consumer.subscribe(application.topics, listener=Listener(application, consumer))
        while not application.is_closing:
            if application.is_stalled:
                await asyncio.sleep(STEP)
            else:
                batch = await consumer.getmany(timeout_ms=POLL_TIMEOUT * 1000, max_records=most)
                await process(application, consumer, batch, can_seek_back=most > 1)
    except errors.NoOffsetForPartitionError as failure:
        raise Fatal("no-offset") from failure
    except errors.KafkaError as failure:
        raise Fatal(getattr(failure, "errno", type(failure).__name__)) from failure
    finally:
        await consumer.stop()


async def process(
    application: Application, consumer: Any, batch: dict[Partition, list[Any]], can_seek_back: bool
) -> None:
    is_long = application.take({named(partition): len(records) for partition, records in batch.items()})
    for partition, records in batch.items():
        for record in records:
            for length in application.sleeps(is_long):
                await asyncio.sleep(length)
            if application.is_closing and can_seek_back:
                if partition in consumer.assignment():
                    consumer.seek(partition, record.offset)
                break
            application.report("processed", named(partition), record.offset)
    if batch and application.commits_by_hand:
        try:
            await consumer.commit()
        except (errors.CommitFailedError, errors.IllegalStateError) as failure:
            application.commit_failed("commit", failure)
