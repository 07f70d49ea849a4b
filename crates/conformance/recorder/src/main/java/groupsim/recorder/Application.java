package groupsim.recorder;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** The application that scenarios describe, around a real KafkaConsumer, with its supervisor. */
final class Application implements ConsumerRebalanceListener {
    private static final Duration POLL_TIMEOUT = Duration.ofMillis(100);
    private static final long NANOS_PER_MILLI = 1_000_000;
    private static final long PAUSE_NANOS = 500 * NANOS_PER_MILLI;

    private final String name;
    private final List<String> topics;
    private final long workNanos;
    private final long restartAfterMillis;
    private final List<TopicPartition> picked;
    private final boolean exitsOnCommitFailure;
    /** auto, after, before, async, or the milliseconds between commits. */
    private final String commit;
    private final boolean commitsOnRevoke;
    private final boolean hangsOnRevoke;
    private final boolean leavesOnClose;
    private final Properties properties;
    private volatile boolean stalled;
    private volatile boolean closing;
    private boolean isExiting;
    private int start;
    private KafkaConsumer<byte[], byte[]> consumer;
    private String memberId;
    private long committedAt;

    /** The words are a name and its start count, then the application's settings and the client's together. */
    private Application(List<String> words) {
        name = words.get(0);
        start = Integer.parseInt(words.get(1));
        properties = properties(words.subList(2, words.size()));
        topics = List.of(take("topics").split(","));
        workNanos = Long.parseLong(take("work")) * NANOS_PER_MILLI;
        restartAfterMillis = Long.parseLong(take("restart-after"));
        picked = partitions(take("assign"));
        exitsOnCommitFailure = Boolean.parseBoolean(take("exits-on-commit-failure"));
        commit = take("commit");
        commitsOnRevoke = Boolean.parseBoolean(take("commits-on-revoke"));
        hangsOnRevoke = Boolean.parseBoolean(take("hangs-on-revoke"));
        leavesOnClose = Boolean.parseBoolean(take("leaves-on-close"));
        properties.put("interceptor.classes", CommitReporter.class.getName());
        properties.put(CommitReporter.NAME, name);
    }

    private String take(String key) {
        return String.valueOf(properties.remove(key));
    }

    /** Reads orders:0,1;payments:2, or none. */
    private static List<TopicPartition> partitions(String text) {
        List<TopicPartition> partitions = new ArrayList<>();
        for (String ofTopic : "none".equals(text) ? new String[0] : text.split(";")) {
            String[] parts = ofTopic.split(":");
            for (String index : parts[1].split(",")) {
                partitions.add(new TopicPartition(parts[0], Integer.parseInt(index)));
            }
        }
        return partitions;
    }

    static Application start(List<String> words) {
        Application application = new Application(words);
        Report.inBackground(application::supervise);
        return application;
    }

    /** Loads the client's classes, so that a scenario's `start` is quick. */
    static void warmUp(String topic, List<String> settings) {
        try (KafkaConsumer<byte[], byte[]> consumer = new KafkaConsumer<>(properties(settings))) {
            consumer.subscribe(List.of(topic));
            while (consumer.poll(POLL_TIMEOUT).isEmpty()) {
                Report.partitions(consumer.assignment());
            }
            consumer.commitSync();
        }
        Report.line("ready");
    }

    private static Properties properties(List<String> settings) {
        Properties properties = new Properties();
        properties.put("key.deserializer", ByteArrayDeserializer.class.getName());
        properties.put("value.deserializer", ByteArrayDeserializer.class.getName());
        settings.forEach(setting -> properties.put(setting.split("=", 2)[0], setting.split("=", 2)[1]));
        return properties;
    }

    void stall(boolean stall) {
        stalled = stall;
    }

    void close() {
        closing = true;
    }

    private void supervise() throws IOException {
        Logs.keepAs(name + "." + start);
        while (!live() && restartAfterMillis >= 0) {
            sleepUntil(System.nanoTime() + restartAfterMillis * NANOS_PER_MILLI);
            if (closing) {
                return;
            }
            start++;
            stalled = false;
            report("restarted");
        }
    }

    /** One life of the process. Returns whether it ended without a fatal error. */
    private boolean live() {
        consumer = null;
        memberId = "";
        isExiting = false;
        committedAt = System.nanoTime();
        try {
            consumer = new KafkaConsumer<>(properties);
            if (picked.isEmpty()) {
                consumer.subscribe(topics, this);
            } else {
                consumer.assign(picked);
                report("picked", Report.partitions(picked), -1);
            }
            while (mayGoOn()) {
                ConsumerRecords<byte[], byte[]> records = consumer.poll(POLL_TIMEOUT);
                reportMemberId();
                if ("before".equals(commit) && !records.isEmpty()) {
                    commitSync();
                }
                process(records);
                commitAfter(records);
            }
            if ("async".equals(commit) || commitsByTheClock()) {
                commitSync();
            }
            return true;
        } catch (KafkaException fatal) {
            fatal.printStackTrace();
            report("fatal", fatal.getClass().getSimpleName());
            return false;
        } finally {
            closeConsumer();
        }
    }

    private void closeConsumer() {
        isExiting = true;
        var membership = leavesOnClose
            ? CloseOptions.GroupMembershipOperation.LEAVE_GROUP : CloseOptions.GroupMembershipOperation.DEFAULT;
        try {
            if (consumer != null) {
                consumer.close(CloseOptions.groupMembershipOperation(membership));
            }
        } catch (KafkaException whileExiting) {
            whileExiting.printStackTrace();
        }
    }

    private void process(ConsumerRecords<byte[], byte[]> records) {
        long due = System.nanoTime();
        boolean isLong = records.count() * workNanos > POLL_TIMEOUT.toNanos() * 3 / 2;
        if (isLong) {
            report("batch", records.partitions().stream()
                .map(own -> Report.partition(own) + "=" + records.records(own).size()).toArray());
        }
        for (TopicPartition partition : records.partitions()) {
            Iterator<ConsumerRecord<byte[], byte[]>> batch = records.records(partition).iterator();
            while (batch.hasNext()) {
                long offset = batch.next().offset();
                due = workUntil(due + workNanos, isLong);
                if (closing) {
                    consumer.seek(partition, offset);
                    break;
                }
                report("processed", Report.partition(partition), offset);
            }
        }
    }

    private boolean commitsByTheClock() {
        return Character.isDigit(commit.charAt(0));
    }

    private void commitAfter(ConsumerRecords<byte[], byte[]> records) {
        if (commitsByTheClock()) {
            if (System.nanoTime() - committedAt >= Long.parseLong(commit) * NANOS_PER_MILLI) {
                committedAt = System.nanoTime();
                commitSync();
            }
        } else if (!records.isEmpty()) {
            if ("async".equals(commit)) {
                consumer.commitAsync();
            } else if ("after".equals(commit) || "before".equals(commit) && closing) {
                commitSync();
            }
        }
    }

    private void commitSync() {
        try {
            consumer.commitSync();
        } catch (CommitFailedException | RebalanceInProgressException | TimeoutException survivable) {
            if (exitsOnCommitFailure) {
                throw survivable;
            }
            survivable.printStackTrace();
            report("caught", survivable.getClass().getSimpleName());
        }
    }

    /** Pacing by the clock keeps sleeps from adding up. Returns the end, which each stall or freeze puts off. */
    private long workUntil(long nanos, boolean canStall) {
        long due = nanos;
        // A stall waits for a short batch to end, so that it does not hang on which of two threads ran first.
        for (long last = System.nanoTime(); canStall ? mayGoOn() : !closing; ) {
            long now = System.nanoTime();
            due += now - last > PAUSE_NANOS ? now - last : 0;
            if (now >= due) {
                break;
            }
            last = now;
            LockSupport.parkNanos(Math.min(due - now, 20 * NANOS_PER_MILLI));
        }
        return due;
    }

    /** Blocks for as long as a stall lasts. */
    private boolean mayGoOn() {
        while (stalled && !closing) {
            LockSupport.parkNanos(5 * NANOS_PER_MILLI);
        }
        return !closing;
    }

    private void sleepUntil(long nanos) {
        while (!closing && System.nanoTime() < nanos) {
            LockSupport.parkNanos(Math.min(nanos - System.nanoTime(), 20 * NANOS_PER_MILLI));
        }
    }

    private void reportMemberId() {
        String current = consumer.groupMetadata().memberId();
        if (picked.isEmpty() && !current.isEmpty() && !current.equals(memberId)) {
            memberId = current;
            report("member", current);
        }
    }

    private void report(String what, Object... details) {
        Report.line(what, name, start, String.join("\t", List.of(details).stream().map(String::valueOf).toList()));
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
        reportMemberId();
        report("assigned", Report.partitions(partitions), consumer.groupMetadata().generationId());
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        if (hangsOnRevoke && !partitions.isEmpty() && !isExiting) {
            stalled = true;
            report("hung");
            mayGoOn();
        }
        if (commitsOnRevoke) {
            try {
                consumer.commitSync();
            } catch (CommitFailedException | RebalanceInProgressException | TimeoutException ignored) {
                ignored.printStackTrace();
            }
        }
        report("revoked", Report.partitions(partitions), -1);
    }

    @Override
    public void onPartitionsLost(Collection<TopicPartition> partitions) {
        report("lost", Report.partitions(partitions), -1);
    }
}
