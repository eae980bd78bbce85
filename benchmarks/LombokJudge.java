import com.sun.source.util.*;
import java.nio.file.*;
import java.util.*;
import java.util.stream.Collectors;
import javax.lang.model.element.*;
import javax.tools.*;

/** For each folder after Lombok's jar, prints javac's errors and the members of each class. Nothing is run. */
public class LombokJudge {
    public static void main(String[] arguments) throws Exception {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager manager = compiler.getStandardFileManager(null, null, null);
        // One loader serves all folders, since Lombok takes seconds to load.
        ClassLoader lombok = new java.net.URLClassLoader(new java.net.URL[] {Path.of(arguments[0]).toUri().toURL()});
        for (String folder : List.of(arguments).subList(1, arguments.length)) {
            System.out.println("folder\t" + folder);
            DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
            List<Path> files = Files.walk(Path.of(folder)).filter(path -> path.toString().endsWith(".java")).toList();
            JavacTask task = (JavacTask) compiler.getTask(null, manager, found,
                    List.of("-cp", arguments[0], "-d", folder, "-XDshould-stop.ifError=FLOW"), null,
                    manager.getJavaFileObjectsFromPaths(files));
            task.setProcessors(ServiceLoader.load(javax.annotation.processing.Processor.class, lombok).stream()
                    .map(ServiceLoader.Provider::get).toList());
            task.addTaskListener(new TaskListener() {
                public void finished(TaskEvent event) {
                    if (event.getKind() == TaskEvent.Kind.ANALYZE) {
                        print(event.getTypeElement());
                    }
                }
            });
            try {
                task.analyze();
            } catch (RuntimeException crash) {
                System.out.println("error\t\t0");
            }
            for (Diagnostic<? extends JavaFileObject> one : found.getDiagnostics()) {
                if (one.getKind() == Diagnostic.Kind.ERROR) {
                    String file = one.getSource() == null ? "" : Path.of(one.getSource().getName()).getFileName().toString();
                    System.out.println("error\t" + file + "\t" + one.getLineNumber());
                }
            }
        }
    }

    private static void print(Element owner) {
        for (Element member : owner instanceof TypeElement ? owner.getEnclosedElements() : List.<Element>of()) {
            Set<Modifier> modifiers = EnumSet.of(Modifier.PUBLIC, Modifier.PROTECTED, Modifier.PRIVATE, Modifier.STATIC);
            modifiers.retainAll(member.getModifiers());
            String head = "member\t" + owner.getSimpleName() + ": "
                    + modifiers.stream().map(one -> one + " ").collect(Collectors.joining()) + member.getSimpleName();
            if (member instanceof ExecutableElement method) {
                String parameters = method.getParameters().stream().map(one -> one.asType().toString())
                        .collect(Collectors.joining(", "));
                System.out.println(head + "(" + parameters + ") " + method.getReturnType());
            } else if (member.getKind().isField()) {
                boolean isFinal = member.getModifiers().contains(Modifier.FINAL);
                System.out.println(head + (isFinal ? " final" : ""));
            }
            print(member);
        }
    }
}
