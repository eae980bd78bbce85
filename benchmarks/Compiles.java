import com.sun.source.util.JavacTask;
import java.nio.file.*;
import java.util.*;
import java.util.stream.*;
import javax.tools.*;

/**
 * Prints javac's first error for each file or folder, or "ok". Files are attributed, never generated or run.
 * With -Dlines=true it prints all the errors, each as CODE:LINE. -Djars gives the class path. 11@FILE judges a file by that release.
 */
public class Compiles {
    public static void main(String[] files) throws Exception {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager manager = compiler.getStandardFileManager(null, null, null);
        List<String> options = List.of("-proc:none", "-Xmaxerrs", "1000",
                "-classpath", System.getProperty("jars", "none"));
        for (String argument : files) {
            String[] parts = argument.split("(?<=^\\d{1,2})@", 2);
            String file = parts[parts.length - 1];
            List<String> all = new ArrayList<>(options);
            if (parts.length > 1) {
                all.addAll(List.of("--release", parts[0]));
                manager = compiler.getStandardFileManager(null, null, null);
            }
            DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
            List<Path> paths = Files.walk(Path.of(file)).filter(Files::isRegularFile).toList();
            try {
                ((JavacTask) compiler.getTask(null, manager, found, all, null,
                        manager.getJavaFileObjectsFromPaths(paths))).analyze();
            } catch (RuntimeException | StackOverflowError crash) {
                System.out.println("crash");
                continue;
            }
            var errors = found.getDiagnostics().stream().filter(d -> d.getKind() == Diagnostic.Kind.ERROR);
            String verdict = Boolean.getBoolean("lines")
                    ? errors.map(d -> d.getCode() + ":" + d.getLineNumber()).collect(Collectors.joining(","))
                    : errors.map(Diagnostic::getCode).findFirst().orElse("");
            System.out.println(verdict.isEmpty() ? "ok" : verdict);
        }
    }
}
