package dev.kubesim.engine.shell.interpreter;

import com.google.common.base.Strings;
import com.google.re2j.Matcher;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.syntax.Conditional;
import dev.kubesim.engine.shell.syntax.Dialect;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.shell.text.Regex;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** The tests of {@code [[ ]]}, most of which {@code test} shares. */
final class Conditionals {
    private final Interpreter shell;
    private final Expander expander;

    Conditionals(Interpreter shell) {
        this.shell = shell;
        this.expander = shell.expander();
    }

    boolean holds(Conditional expression) {
        if (expression instanceof Conditional.Not not) {
            return !holds(not.operand());
        } else if (expression instanceof Conditional.All all) {
            return all.operands().stream().allMatch(this::holds);
        } else if (expression instanceof Conditional.Any any) {
            return any.operands().stream().anyMatch(this::holds);
        } else if (expression instanceof Conditional.Unary unary) {
            return unary(unary.operator(), expander.text(unary.operand()));
        }
        Conditional.Binary binary = (Conditional.Binary) expression;
        String left = expander.text(binary.left());
        return switch (binary.operator()) {
            case "=", "==" -> expander.glob(binary.right()).matches(left);
            case "!=" -> !expander.glob(binary.right()).matches(left);
            case "=~" -> matches(left, expander.regularExpression(binary.right()));
            default ->
                binary(
                        left,
                        binary.operator(),
                        expander.text(binary.right()),
                        text -> Arithmetic.evaluate(text, shell));
        };
    }

    boolean unary(String operator, String operand) {
        return switch (operator) {
            case "-n" -> !operand.isEmpty();
            case "-z" -> operand.isEmpty();
            case "-v" -> Reference.parse(operand).value(shell) != null;
            case "-o" ->
                ShellOption.named(operand, false).filter(shell.state::is).isPresent();
            case "-t" ->
                shell.context.descriptors().isTty((int) Numbers.integer(operand).orElse(-1));
            case "-h", "-L" ->
                shell.context.files().findLink(operand).filter(Inode::isSymlink).isPresent();
            case "-r" -> shell.context.files().permits(operand, Inode.READ);
            // BusyBox looks only at the mode, so to it a read-only mount is writable.
            case "-w" ->
                shell.dialect() == Dialect.ASH
                        ? shell.context
                                .files()
                                .find(operand)
                                .filter(file -> shell.context.user().isRoot()
                                        || shell.context
                                                .privileges()
                                                .credentials()
                                                .permits(file, Inode.WRITE))
                                .isPresent()
                        : shell.context.files().permits(operand, Inode.WRITE);
            case "-x" -> shell.context.files().permits(operand, Inode.EXECUTE);
            default ->
                shell.context
                        .files()
                        .find(operand)
                        .filter(inode -> fileIs(operator, inode))
                        .isPresent();
        };
    }

    boolean binary(String left, String operator, String right, ToLongFunction<String> number) {
        return switch (operator) {
            case "=", "==" -> left.equals(right);
            case "!=" -> !left.equals(right);
            case "<" -> left.compareTo(right) < 0;
            case ">" -> left.compareTo(right) > 0;
            case "-nt" -> modified(left) > modified(right);
            case "-ot" -> modified(left) < modified(right);
            case "-ef" ->
                modified(left) >= 0 && modified(right) >= 0 && identity(left).equals(identity(right));
            default -> {
                int order = Long.compare(number.applyAsLong(left), number.applyAsLong(right));
                yield (order < 0 ? "-lt -le -ne" : order > 0 ? "-gt -ge -ne" : "-eq -le -ge").contains(operator);
            }
        };
    }

    private boolean fileIs(String operator, Inode inode) {
        return switch (operator) {
            case "-a", "-e" -> true;
            case "-f" -> inode.isRegular();
            case "-d" -> inode.isDirectory();
            case "-c" -> inode.type() == Inode.Type.DEVICE;
            case "-s" -> inode.isDirectory() || !inode.content().isEmpty();
            case "-u" -> (inode.mode() & 04000) != 0;
            case "-g" -> (inode.mode() & 02000) != 0;
            case "-k" -> (inode.mode() & 01000) != 0;
            case "-O" -> inode.uid() == shell.context.user().uid();
            case "-G" -> inode.gid() == shell.context.user().gid();
            default -> false;
        };
    }

    private long modified(String path) {
        return shell.context.files().find(path).map(Inode::modifiedMillis).orElse(-1L);
    }

    boolean matches(String text, String pattern) {
        Matcher matcher = Regex.compile(pattern, Regex.Dialect.EXTENDED, false, shell.context)
                .matcher(text);
        boolean isFound = matcher.find();
        List<String> groups = IntStream.range(0, isFound ? matcher.groupCount() + 1 : 0)
                .mapToObj(group -> Strings.nullToEmpty(matcher.group(group)))
                .toList();
        if (shell.dialect().isBash()) {
            shell.state.variables.put("BASH_REMATCH", Variable.UNSET.withValues(groups));
        }
        return isFound;
    }

    private FileAccess.Location identity(String path) {
        return shell.context.files().identity(shell.context.files().realPath(path));
    }
}
