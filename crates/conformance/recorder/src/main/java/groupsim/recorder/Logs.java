package groupsim.recorder;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** Gives each consumer of this JVM a standard error of its own, which the threads that it starts inherit. */
final class Logs extends OutputStream {
    private static final String FOLDER = System.getProperty("groupsim.logs");
    private static final ThreadLocal<OutputStream> OF_THREAD = new InheritableThreadLocal<>();

    private Logs() {
    }

    /** This comes before anything logs. */
    static void install() {
        if (FOLDER != null) {
            OF_THREAD.set(System.err);
            System.setErr(new PrintStream(new Logs(), true, StandardCharsets.UTF_8));
        }
    }

    static void keepAs(String name) throws IOException {
        if (FOLDER != null) {
            OF_THREAD.set(new FileOutputStream(Path.of(FOLDER, name + ".log").toFile()));
        }
    }

    @Override
    public void write(int single) throws IOException {
        write(new byte[] {(byte) single}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
        OutputStream own = OF_THREAD.get();
        if (own != null) {
            own.write(bytes, from, length);
        }
    }
}
