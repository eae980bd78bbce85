import java.io.*;
import java.net.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import javax.tools.*;

/**
 * Compiles and runs the Main.java of each folder under the given one, all in this JVM.
 * A program reads the folder's input.txt. Unless javac rejects it, what it prints goes to output.txt.
 */
public class Runner {
    static final int MOST_MILLISECONDS = 5000;
    static final int MOST_BYTES = 100_000;
    static final ThreadLocal<ByteArrayOutputStream> PRINTED = new InheritableThreadLocal<>();

    public static void main(String[] args) throws Exception {
        Locale.setDefault(Locale.ROOT);
        // A program that never ends cannot be stopped, so each has a buffer of its own.
        System.setOut(new PrintStream(new OutputStream() {
            public void write(int value) {
                if (PRINTED.get().size() > MOST_BYTES) throw new IllegalStateException("prints too much");
                PRINTED.get().write(value);
            }
        }, true, StandardCharsets.UTF_8));
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager manager = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        for (File each : new File(args[0]).listFiles()) {
            Path folder = each.toPath();
            manager.setLocation(StandardLocation.CLASS_OUTPUT, List.of(each));
            manager.setLocation(StandardLocation.CLASS_PATH, List.of());
            var sources = manager.getJavaFileObjects(folder.resolve("Main.java"));
            if (compiler.getTask(null, manager, found -> {}, List.of("-proc:none"), null, sources).call()) {
                Files.writeString(folder.resolve("output.txt"), run(folder));
            }
        }
        System.exit(0);
    }

    static String run(Path folder) throws Exception {
        PRINTED.set(new ByteArrayOutputStream());
        System.setIn(new ByteArrayInputStream(Files.readAllBytes(folder.resolve("input.txt"))));
        String[] ending = {"\n[did not end]"};
        Thread program = new Thread(() -> {
            try (var loader = new URLClassLoader(new URL[] {folder.toUri().toURL()}, null)) {
                var main = loader.loadClass("Main").getMethod("main", String[].class);
                main.setAccessible(true);
                main.invoke(null, (Object) new String[0]);
                ending[0] = "";
            } catch (Exception error) {
                ending[0] = "\n[failed: " + (error.getCause() == null ? error : error.getCause()) + "]";
            }
        });
        program.start();
        program.join(MOST_MILLISECONDS);
        return PRINTED.get().toString(StandardCharsets.UTF_8) + ending[0];
    }
}
