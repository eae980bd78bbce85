import com.sun.source.util.JavacTask;
import java.nio.file.*;
import java.util.List;
import javax.tools.*;

/** Prints javac's first error for each file or folder, or "ok". Files are attributed, never generated or run. */
public class Compiles {
    public static void main(String[] files) throws Exception {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager manager = compiler.getStandardFileManager(null, null, null);
        for (String file : files) {
            DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
            ((JavacTask) compiler.getTask(null, manager, found, List.of("-proc:none"), null,
                    manager.getJavaFileObjectsFromPaths(Files.walk(Path.of(file)).filter(Files::isRegularFile).toList()))).analyze();
            System.out.println(found.getDiagnostics().stream().filter(d -> d.getKind() == Diagnostic.Kind.ERROR)
                    .map(Diagnostic::getCode).findFirst().orElse("ok"));
        }
    }
}
