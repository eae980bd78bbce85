import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Iterator;
import java.util.List;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticListener;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** Reads a Base64 text from each line, and answers with javac's first syntax error in it, or "ok". */
public class ConformanceJudge {
    /** javac names the implicit class of a compact source file after the file. */
    static final String IMPLICIT = "Implicit$Class";

    /** Setting up a task costs more than parsing a short text, so texts share one. */
    static final int BATCH = 250;

    static final class Text extends SimpleJavaFileObject {
        final String content;
        String error;

        Text(int number, String content) {
            super(URI.create("text:///" + number + "/" + IMPLICIT + ".java"), Kind.SOURCE);
            this.content = content;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return content;
        }

        void reject(String code) {
            error = error == null ? code : error;
        }
    }

    public static void main(String[] arguments) throws IOException {
        int batch = List.of(arguments).contains("--one-by-one") ? 1 : BATCH;
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        Iterator<String> lines = new BufferedReader(new InputStreamReader(System.in)).lines().iterator();
        while (lines.hasNext()) {
            List<Text> texts = new ArrayList<>();
            while (texts.size() < batch && lines.hasNext()) {
                byte[] content = Base64.getDecoder().decode(lines.next());
                texts.add(new Text(texts.size(), new String(content, StandardCharsets.UTF_8)));
            }
            judge(javac, texts);
            texts.forEach(text -> System.out.println(text.error == null ? "ok" : text.error));
        }
    }

    static void judge(JavaCompiler javac, List<Text> texts) throws IOException {
        DiagnosticListener<JavaFileObject> listener = found -> {
            if (found.getKind() == Diagnostic.Kind.ERROR && found.getSource() instanceof Text text) {
                text.reject(found.getCode().replace("compiler.err.", ""));
            }
        };
        List<String> options = List.of("-proc:none", "-Xmaxerrs", "1000000");
        try {
            int at = 0;
            for (CompilationUnitTree unit : ((JavacTask) javac.getTask(null, null, listener, options, null, texts)).parse()) {
                Text text = texts.get(at++);
                if (lacksMain(unit)) {
                    text.reject("compact.file.without.main");
                }
            }
        } catch (RuntimeException | AssertionError crash) {
            if (texts.size() == 1) {
                texts.getFirst().reject("javac.crashed");
            } else {
                judge(javac, texts.subList(0, texts.size() / 2));
                judge(javac, texts.subList(texts.size() / 2, texts.size()));
            }
        }
    }

    /** The parser takes any members outside a class for a compact source file, though one must be `main`. */
    static boolean lacksMain(CompilationUnitTree unit) {
        for (Tree declaration : unit.getTypeDecls()) {
            if (declaration instanceof ClassTree type && IMPLICIT.contentEquals(type.getSimpleName())) {
                return type.getMembers().stream()
                        .noneMatch(member -> member instanceof MethodTree method && "main".contentEquals(method.getName()));
            }
        }
        return false;
    }
}
