package groupsim.recorder;

import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerInterceptor;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** Reports successful commits, automatic ones included, at most once a second. */
public final class CommitReporter implements ConsumerInterceptor<byte[], byte[]> {
    static final String NAME = "groupsim.name";
    private static final long LEAST_GAP_MILLIS = 1000;

    private String name;
    private long reportedAt;

    @Override
    public void configure(Map<String, ?> settings) {
        name = String.valueOf(settings.get(NAME));
    }

    @Override
    public ConsumerRecords<byte[], byte[]> onConsume(ConsumerRecords<byte[], byte[]> records) {
        return records;
    }

    @Override
    public void onCommit(Map<TopicPartition, OffsetAndMetadata> offsets) {
        if (!offsets.isEmpty() && System.currentTimeMillis() - reportedAt >= LEAST_GAP_MILLIS) {
            reportedAt = System.currentTimeMillis();
            Report.line("committed", name, offsets.entrySet().stream()
                .map(entry -> Report.partition(entry.getKey()) + "=" + entry.getValue().offset())
                .collect(Collectors.joining("\t")));
        }
    }

    @Override
    public void close() {
    }
}
