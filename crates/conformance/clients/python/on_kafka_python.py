"""The application on kafka-python: a loop around poll(), as in Java."""

import time
from typing import Any

import kafka
from kafka import errors
from kafka.coordinator.assignors.cooperative_sticky import CooperativeStickyAssignor
from kafka.coordinator.assignors.range import RangePartitionAssignor
from kafka.coordinator.assignors.roundrobin import RoundRobinPartitionAssignor
from kafka.coordinator.assignors.sticky.sticky_assignor import StickyPartitionAssignor

from application import Application, Fatal, Partition, named

VERSION = kafka.__version__
# It drops a join that ends between two polls, and joins again. Long polls make that rare.
POLL_TIMEOUT_MS = 1000
ASSIGNORS = {
    "range": RangePartitionAssignor,
    "roundrobin": RoundRobinPartitionAssignor,
    "sticky": StickyPartitionAssignor,
    "cooperative-sticky": CooperativeStickyAssignor,
}


class Listener(kafka.ConsumerRebalanceListener):
    def __init__(self, application: Application, coordinator: Any) -> None:
        self.application, self.coordinator = application, coordinator

    def on_partitions_assigned(self, assigned: set[Partition]) -> None:
        own = self.coordinator.generation_if_stable()
        self.application.report_assigned(assigned, own.member_id, own.generation_id)

    def on_partitions_revoked(self, revoked: set[Partition]) -> None:
        self.application.report_gone("revoked", revoked)

    def on_partitions_lost(self, lost: set[Partition]) -> None:
        self.application.report_gone("lost", lost)


def watch_commits(application: Application, coordinator: Any) -> None:
    """The public callback misses the commits before a rebalance and on closing."""
    handle = coordinator._handle_offset_commit_response

    def handle_and_report(offsets: dict[Partition, Any], *rest: object) -> None:
        handle(offsets, *rest)
        application.report_committed((partition, own.offset) for partition, own in offsets.items())

    coordinator._handle_offset_commit_response = handle_and_report


def live(application: Application) -> None:
    keywords = application.keywords(ASSIGNORS)
    keywords["bootstrap_servers"] = keywords["bootstrap_servers"].split(",")
    try:
        consumer = kafka.KafkaConsumer(**keywords)
    except errors.KafkaConfigurationError as refusal:
        raise Fatal("config") from refusal
    watch_commits(application, consumer._coordinator)
    consumer.subscribe(application.topics, listener=Listener(application, consumer._coordinator))
    try:
        while application.may_go_on():
            process(application, consumer, consumer.poll(POLL_TIMEOUT_MS))
    except errors.NoOffsetForPartitionError as failure:
        raise Fatal("no-offset") from failure
    except errors.KafkaError as failure:
        raise Fatal(getattr(failure, "errno", type(failure).__name__)) from failure
    finally:
        consumer.close()


def process(application: Application, consumer: Any, batch: dict[Partition, list[Any]]) -> None:
    is_long = application.take({named(partition): len(records) for partition, records in batch.items()})
    for partition, records in batch.items():
        for record in records:
            for length in application.sleeps(is_long):
                time.sleep(length)
            if application.is_closing:
                consumer.seek(partition, record.offset)
                break
            application.report("processed", named(partition), record.offset)
    if batch and application.commits_by_hand:
        try:
            consumer.commit()
        except (errors.CommitFailedError, errors.RebalanceInProgressError) as failure:
            application.commit_failed(getattr(failure, "errno", "commit"), failure)
