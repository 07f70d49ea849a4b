package groupsim.recorder;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.stream.Collectors;
import org.apache.kafka.common.TopicPartition;

/** What a host tells the recorder: tab-separated lines on standard output. */
final class Report {
    private static final PrintStream OUT =
        new PrintStream(new FileOutputStream(FileDescriptor.out), true, StandardCharsets.UTF_8);

    interface Task {
        void run() throws Exception;
    }

    private Report() {
    }

    static void line(Object... fields) {
        OUT.print(Arrays.stream(fields).map(String::valueOf).collect(Collectors.joining("\t", "", "\n")));
    }

    static String partition(TopicPartition partition) {
        return partition.topic() + ":" + partition.partition();
    }

    /** In the form that facts have: orders:0,1;payments:2, or none. */
    static String partitions(Collection<TopicPartition> partitions) {
        StringBuilder text = new StringBuilder();
        String topic = null;
        Comparator<TopicPartition> order =
            Comparator.comparing(TopicPartition::topic).thenComparing(TopicPartition::partition);
        for (TopicPartition partition : partitions.stream().sorted(order).toList()) {
            text.append(partition.topic().equals(topic) ? "," : ";" + partition.topic() + ":");
            text.append(partition.partition());
            topic = partition.topic();
        }
        return topic == null ? "none" : text.substring(1);
    }

    /** A failure of the recorder itself spoils the recording, so it ends the run. */
    static void orDie(Task task) {
        try {
            task.run();
        } catch (Exception | LinkageError failure) {
            failure.printStackTrace();
            line("broken", String.valueOf(failure).replace('\n', ' '));
            Runtime.getRuntime().halt(1);
        }
    }

    static void inBackground(Task task) {
        new Thread(() -> orDie(task)).start();
    }
}
