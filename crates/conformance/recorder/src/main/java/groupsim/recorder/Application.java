package groupsim.recorder;

import java.time.Duration;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.locks.LockSupport;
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

    private final String name;
    private final List<String> topics;
    private final long workNanos;
    private final long restartAfterMillis;
    private final Properties properties;
    private volatile boolean stalled;
    private volatile boolean closing;
    private int start;
    private KafkaConsumer<byte[], byte[]> consumer;
    private String memberId;

    /** The words are a name, its start count, topics, work, restart delay (or -1), then properties. */
    private Application(List<String> words) {
        name = words.get(0);
        start = Integer.parseInt(words.get(1));
        topics = List.of(words.get(2).split(","));
        workNanos = Long.parseLong(words.get(3)) * NANOS_PER_MILLI;
        restartAfterMillis = Long.parseLong(words.get(4));
        properties = properties(words.subList(5, words.size()));
        properties.put("interceptor.classes", CommitReporter.class.getName());
        properties.put(CommitReporter.NAME, name);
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

    private void supervise() {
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
        try {
            consumer = new KafkaConsumer<>(properties);
            consumer.subscribe(topics, this);
            while (mayGoOn()) {
                ConsumerRecords<byte[], byte[]> records = consumer.poll(POLL_TIMEOUT);
                reportMemberId();
                process(records);
            }
            return true;
        } catch (KafkaException fatal) {
            report("fatal", fatal.getClass().getSimpleName());
            return false;
        } finally {
            closeConsumer();
        }
    }

    private void closeConsumer() {
        try {
            if (consumer != null) {
                consumer.close();
            }
        } catch (KafkaException whileExiting) {
            whileExiting.printStackTrace();
        }
    }

    private void process(ConsumerRecords<byte[], byte[]> records) {
        long due = System.nanoTime();
        for (TopicPartition partition : records.partitions()) {
            Iterator<ConsumerRecord<byte[], byte[]>> batch = records.records(partition).iterator();
            while (batch.hasNext()) {
                long offset = batch.next().offset();
                // Pacing by the clock keeps sleeps from adding up; a pause must not be made up for.
                due = Math.max(due, System.nanoTime() - POLL_TIMEOUT.toNanos()) + workNanos;
                sleepUntil(due);
                if (!mayGoOn()) {
                    consumer.seek(partition, offset);
                    break;
                }
                report("processed", partition, offset);
            }
        }
        if (!records.isEmpty() && "false".equals(properties.get("enable.auto.commit"))) {
            try {
                consumer.commitSync();
            } catch (CommitFailedException | RebalanceInProgressException | TimeoutException survivable) {
                report("caught", survivable.getClass().getSimpleName());
            }
        }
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
        if (!current.isEmpty() && !current.equals(memberId)) {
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
        report("revoked", Report.partitions(partitions), -1);
    }

    @Override
    public void onPartitionsLost(Collection<TopicPartition> partitions) {
        report("lost", Report.partitions(partitions), -1);
    }
}
