package groupsim.recorder;

import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.Utils;

/** The brokers and the controller of this JVM. */
final class Nodes {
    private static final String CLUSTER_ID = "Z3JvdXBzaW0tY2x1c3Rlcg";

    private final Map<String, KafkaRaftServer> servers = new ConcurrentHashMap<>();
    private final Map<String, Object> locks = new ConcurrentHashMap<>();

    void start(String id, String propertiesFile) {
        inTurn(id, () -> {
            String[] format = {"format", "--ignore-formatted", "--cluster-id", CLUSTER_ID, "--config", propertiesFile};
            StorageTool.execute(format, new PrintStream(OutputStream.nullOutputStream()));
            KafkaConfig config = KafkaConfig.fromProps(Utils.loadProps(propertiesFile), false);
            KafkaRaftServer server = new KafkaRaftServer(config, Time.SYSTEM);
            server.startup();
            servers.put(id, server);
            Report.line("ready");
        });
    }

    void stop(String id) {
        inTurn(id, () -> servers.remove(id).shutdown());
    }

    /** Nodes start side by side, but one node's stop ends before its next start begins. */
    private void inTurn(String id, Report.Task task) {
        Report.inBackground(() -> {
            synchronized (locks.computeIfAbsent(id, key -> new Object())) {
                task.run();
            }
        });
    }
}
