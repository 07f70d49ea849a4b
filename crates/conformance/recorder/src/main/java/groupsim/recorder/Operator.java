package groupsim.recorder;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.DescribeConsumerGroupsOptions;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.admin.MemberToRemove;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.tools.consumer.group.ConsumerGroupCommand;

/** Makes topics, produces their records, and watches groups from outside. */
final class Operator {
    private static final int SAMPLE_MILLIS = 150;
    private static final int ADMIN_TIMEOUT_MILLIS = 1500;

    private final String bootstrap;
    private final Admin admin;
    private final KafkaProducer<byte[], byte[]> producer;
    /** Keeps records behind the partitions that they need. */
    private final ExecutorService traffic = Executors.newSingleThreadExecutor();

    Operator(String bootstrap) {
        this.bootstrap = bootstrap;
        Map<String, Object> settings = Map.of("bootstrap.servers", bootstrap, "max.block.ms", Integer.MAX_VALUE);
        admin = Admin.create(settings);
        producer = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
    }

    void obey(String command, List<String> words) throws Exception {
        String name = words.get(0);
        switch (command) {
            case "create" -> create(name, Integer.parseInt(words.get(1)), Integer.parseInt(words.get(2)));
            case "grow" -> inOrder(() -> grow(name, Integer.parseInt(words.get(1))));
            case "produce" -> inOrder(() -> produce(name, Integer.parseInt(words.get(1)), words.get(2)));
            case "flush" -> inOrder(this::flush);
            case "watch" -> Report.inBackground(() -> watch(name));
            case "offsets" -> Report.inBackground(() -> reportOffsets(name, words.get(1)));
            case "delete" -> admin.deleteConsumerGroups(List.of(name)).all().thenApply(done -> deleted(name));
            case "evict" -> evict(name, words.get(1));
            case "reset" -> Report.inBackground(() -> reset(name, words.get(1), words.subList(2, words.size())));
            case "trim" -> inOrder(() -> trim(name, words.get(1).split(",")));
            case "tool" -> runTool(name);
            default -> throw new IllegalArgumentException("unknown command " + command);
        }
    }

    private void inOrder(Report.Task task) {
        traffic.execute(() -> Report.orDie(task));
    }

    /** Partition p is led by broker p % brokers + 1, and the next two are its replicas. */
    private void create(String topic, int partitions, int brokers) throws Exception {
        Map<Integer, List<Integer>> replicas = new HashMap<>();
        for (int partition = 0; partition < partitions; partition++) {
            IntStream turns = IntStream.range(partition, partition + Math.min(3, brokers));
            replicas.put(partition, turns.mapToObj(turn -> turn % brokers + 1).toList());
        }
        NewTopic plan = new NewTopic(topic, replicas);
        admin.createTopics(List.of(topic.startsWith("__") ? plan.configs(Map.of("cleanup.policy", "compact")) : plan))
            .all().get();
    }

    private void grow(String topic, int partitions) throws Exception {
        admin.createPartitions(Map.of(topic, NewPartitions.increaseTo(partitions))).all().get();
    }

    private void produce(String topic, int partition, String count) {
        for (long left = Long.parseLong(count); left > 0; left--) {
            producer.send(new ProducerRecord<>(topic, partition, null, new byte[1]));
        }
    }

    private void trim(String topic, String[] starts) throws Exception {
        producer.flush();
        Map<TopicPartition, RecordsToDelete> deletions = new HashMap<>();
        for (int index = 0; index < starts.length; index++) {
            long start = Long.parseLong(starts[index]);
            deletions.put(new TopicPartition(topic, index), RecordsToDelete.beforeOffset(start));
        }
        admin.deleteRecords(deletions).all().get();
    }

    /** With the real tool, since it is the tool that refuses, and that keeps an offset within the log. */
    private void reset(String group, String to, List<String> topics) {
        List<String> options = new ArrayList<>(List.of("--reset-offsets", "--execute"));
        options.addAll(Character.isDigit(to.charAt(0)) ? List.of("--to-offset", to) : List.of("--to-" + to));
        topics.forEach(topic -> options.addAll(List.of("--topic", topic)));
        System.err.println(toolOutput(group, options));
    }

    private void flush() {
        producer.flush();
        Report.line("ready");
    }

    /** Like the simulation, it gives up if there is no such member, or no coordinator just now. */
    private void evict(String group, String instanceId) {
        var members = new RemoveMembersFromConsumerGroupOptions(List.of(new MemberToRemove(instanceId)));
        admin.removeMembersFromConsumerGroup(group, members.timeoutMs(ADMIN_TIMEOUT_MILLIS));
    }

    private Void deleted(String group) {
        Report.line("deleted", group);
        return null;
    }

    private void watch(String group) throws InterruptedException {
        for (String last = ""; true; Thread.sleep(SAMPLE_MILLIS)) {
            String now = describe(group);
            if (!now.equals(last)) {
                Report.line("described", group, now);
            }
            last = now;
        }
    }

    private String describe(String group) throws InterruptedException {
        try {
            var options = new DescribeConsumerGroupsOptions().timeoutMs(ADMIN_TIMEOUT_MILLIS);
            ConsumerGroupDescription found =
                admin.describeConsumerGroups(List.of(group), options).all().get().get(group);
            String head = found.groupState() + "\t" + found.coordinator().id() + "\t" + found.partitionAssignor();
            return found.members().stream().map(Operator::describe).sorted()
                .collect(Collectors.joining("\t", head + "\t", ""));
        } catch (ExecutionException failure) {
            return failure.getCause() instanceof GroupIdNotFoundException ? "missing" : "unreachable";
        }
    }

    private static String describe(MemberDescription member) {
        return member.consumerId() + "=" + Report.partitions(member.assignment().topicPartitions())
            + member.memberEpoch().map(epoch -> "@" + epoch).orElse("");
    }

    private void reportOffsets(String group, String logEnd) throws InterruptedException {
        try {
            long committed = admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata().get().values()
                .stream().filter(offset -> offset != null).mapToLong(OffsetAndMetadata::offset).sum();
            Report.line("lag", group, Math.max(0, Long.parseLong(logEnd) - committed));
        } catch (ExecutionException noCoordinator) {
            noCoordinator.printStackTrace();
        }
    }

    /** Runs the real kafka-consumer-groups, so that our tables can be held against its own. */
    private void runTool(String group) {
        for (String aspect : List.of("--offsets", "--members", "--state")) {
            List<String> lines = toolOutput(group, List.of("--describe", aspect)).lines()
                .filter(line -> !line.isBlank()).map(line -> line.trim().replaceAll("\\s+", " ")).limit(3).toList();
            Report.line("tool", group, aspect, String.join("\t", lines));
        }
        Report.line("ready");
    }

    private synchronized String toolOutput(String group, List<String> options) {
        List<String> arguments = new ArrayList<>(List.of("--bootstrap-server", bootstrap, "--group", group));
        arguments.addAll(options);
        PrintStream standardOutput = System.out;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
        ConsumerGroupCommand.main(arguments.toArray(String[]::new));
        System.setOut(standardOutput);
        return printed.toString(StandardCharsets.UTF_8);
    }
}
