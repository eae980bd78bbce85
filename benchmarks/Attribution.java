import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.nio.file.*;
import java.util.*;
import java.util.regex.Pattern;
import javax.lang.model.element.*;
import javax.lang.model.type.*;
import javax.lang.model.util.Types;
import javax.tools.*;

/**
 * Prints what javac makes of each name in the programs given as folders: the file, where the name ends, its
 * role, and its erased type (a method's is its result). Nothing is generated or run.
 * With -Dmodules=true, each folder holds some sources of the JDK's module of its name.
 */
public class Attribution extends TreePathScanner<Void, Void> {
    private static final java.io.PrintWriter OUT = new java.io.PrintWriter(System.out);
    private final Trees trees;
    private final Types types;
    private final CompilationUnitTree unit;
    private final String text;

    Attribution(JavacTask task, CompilationUnitTree unit) throws Exception {
        this.trees = Trees.instance(task);
        this.types = task.getTypes();
        this.unit = unit;
        this.text = unit.getSourceFile().getCharContent(true).toString();
    }

    public static void main(String[] folders) throws Exception {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager manager = compiler.getStandardFileManager(null, null, null);
        for (String folder : folders) {
            List<Path> files = Files.walk(Path.of(folder)).filter(p -> p.toString().endsWith(".java")).toList();
            List<String> options = new ArrayList<>(List.of("-proc:none", "-XDshould-stop.ifError=FLOW"));
            if (Boolean.getBoolean("modules")) {
                options.addAll(List.of("--patch-module", Path.of(folder).getFileName() + "=" + folder));
                manager = compiler.getStandardFileManager(null, null, null);
            }
            JavacTask task = (JavacTask) compiler.getTask(null, manager, diagnostic -> {},
                    options, null, manager.getJavaFileObjectsFromPaths(files));
            Iterable<? extends CompilationUnitTree> units = task.parse();
            task.analyze();
            for (CompilationUnitTree unit : units) {
                new Attribution(task, unit).scan(unit, null);
            }
        }
        OUT.flush();
    }

    @Override
    public Void visitIdentifier(IdentifierTree tree, Void nothing) {
        print(tree.getName(), end(tree));
        return null;
    }

    @Override
    public Void visitMemberSelect(MemberSelectTree tree, Void nothing) {
        print(tree.getIdentifier(), end(tree));
        return super.visitMemberSelect(tree, nothing);
    }

    @Override
    public Void visitVariable(VariableTree tree, Void nothing) {
        print(tree.getName(), endOfDeclaredName(tree, tree.getName()));
        return super.visitVariable(tree, nothing);
    }

    @Override
    public Void visitMethod(MethodTree tree, Void nothing) {
        print(tree.getName(), endOfDeclaredName(tree, tree.getName()));
        return super.visitMethod(tree, nothing);
    }

    private int end(Tree tree) {
        return (int) trees.getSourcePositions().getEndPosition(unit, tree);
    }

    private int endOfDeclaredName(Tree tree, Name name) {
        int start = (int) trees.getSourcePositions().getStartPosition(unit, tree);
        var match = Pattern.compile("\\b" + Pattern.quote(name.toString()) + "\\b").matcher(text);
        return start >= 0 && match.find(start) && match.end() <= end(tree) ? match.end() : -1;
    }

    private void print(Name name, int end) {
        Element element = trees.getElement(getCurrentPath());
        TypeMirror type = trees.getTypeMirror(getCurrentPath());
        boolean written = end > 0 && text.startsWith(name.toString(), end - name.length());
        if (!written || element == null || type == null || element instanceof PackageElement) {
            return;
        }
        String role = element instanceof VariableElement ? "variable" : "type";
        if (type instanceof ExecutableType method) {
            role = "method";
            // An array's clone() is declared to give Object, and only the call has the array's type.
            TreePath call = getCurrentPath().getParentPath();
            boolean isClone = name.contentEquals("clone") && call.getLeaf() instanceof MethodInvocationTree;
            type = isClone ? trees.getTypeMirror(call) : method.getReturnType();
        }
        if (type.getKind() != TypeKind.ERROR) {
            TypeMirror label = type.getKind() == TypeKind.TYPEVAR && role.equals("type") ? type : types.erasure(type);
            OUT.println(String.join("\t", unit.getSourceFile().getName(),
                    String.valueOf(text.codePointCount(0, end)), role, label.toString()));
        }
    }
}
