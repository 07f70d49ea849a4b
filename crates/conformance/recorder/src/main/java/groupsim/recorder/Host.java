package groupsim.recorder;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.utils.internals.AppInfoParser;

/** A JVM that runs brokers, consumers or the operator, as told by tab-separated lines on standard input. */
public final class Host {
    private final Nodes nodes = new Nodes();
    private final Map<String, Application> applications = new HashMap<>();
    private Operator operator;

    private Host() {
    }

    public static void main(String[] arguments) throws IOException {
        Logs.install();
        Host host = new Host();
        Report.line("kafka", AppInfoParser.getVersion());
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            List<String> words = List.of(line.split("\t", -1));
            Report.orDie(() -> host.obey(words.get(0), words.subList(1, words.size())));
        }
        // Input ends when the recorder does, however it ends.
        Runtime.getRuntime().halt(0);
    }

    private void obey(String command, List<String> words) throws Exception {
        switch (command) {
            case "start-node" -> nodes.start(words.get(0), words.get(1));
            case "stop-node" -> nodes.stop(words.get(0));
            case "operate" -> operator = new Operator(words.get(0));
            case "warm-up" -> Application.warmUp(words.get(0), words.subList(1, words.size()));
            case "start" -> applications.put(words.get(0), Application.start(words));
            case "stall" -> applications.get(words.get(0)).stall(true);
            case "resume" -> applications.get(words.get(0)).stall(false);
            case "close" -> applications.get(words.get(0)).close();
            default -> operator.obey(command, words);
        }
    }
}
