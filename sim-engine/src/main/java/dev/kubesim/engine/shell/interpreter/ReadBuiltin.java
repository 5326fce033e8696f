package dev.kubesim.engine.shell.interpreter;

import com.google.common.base.CharMatcher;
import dev.kubesim.engine.shell.process.Input;
import dev.kubesim.engine.shell.process.Reading;
import dev.kubesim.engine.shell.process.Signal;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.UnifiedDiff;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** {@code read} and {@code mapfile}. */
final class ReadBuiltin implements Builtin {
    /** Stands before a character that a backslash has protected from splitting. */
    private static final char PROTECTED = '\uFFFE';

    @Override
    public int run(Interpreter shell, BuiltinFrame call) {
        Options options = call.options("a= d= e n= p= r s t= u=");
        if (options.operands().isEmpty() && shell.dialect().isDash()) {
            throw new Options.UsageException("arg count");
        }
        int descriptor = options.count("u", 0);
        if (call.startMillis < 0) {
            call.startMillis = shell.context.now();
            options.value("p")
                    .filter(prompt -> shell.context.descriptors().isKeyboard(descriptor))
                    .ifPresent(shell.context.stderr()::print);
        }
        Input input = shell.context.descriptors().input(descriptor);
        boolean byCharacter = options.has("d") || options.has("n");
        boolean isWhole =
                byCharacter ? readCharacters(input, options, call) : readLine(input, options, call, shell.context);
        shell.context.charge(call.partialInput.length());
        long deadline = options.value("t")
                .map(seconds -> call.startMillis + Numbers.intervalMillis(seconds))
                .orElse(Long.MAX_VALUE);
        if (!isWhole && !input.isAtEnd() && shell.context.now() < deadline) {
            Reading reading = byCharacter ? Reading.KEYS : Reading.LINES;
            throw shell.suspend(Wait.typing(descriptor, options.has("s") ? reading.withoutEcho() : reading)
                    .or(Wait.until(deadline)));
        }
        String line = Text.decode(Text.encode(call.partialInput, shell.context), shell.context);
        assign(options.has("r") ? line : protect(line), options, shell);
        return isWhole ? 0 : input.isAtEnd() || !shell.dialect().isBash() ? 1 : Signal.ALRM.exitCode();
    }

    static int mapfile(Interpreter shell, BuiltinFrame call) {
        Options options = call.options("t");
        Input stdin = shell.context.stdin();
        if (!stdin.isComplete()) {
            throw shell.suspend(Wait.endOfInput());
        }
        String text = Text.decode(stdin.read(), shell.context);
        shell.assigner()
                .assignList(
                        options.operands(0, 1).stream().findFirst().orElse("MAPFILE"),
                        options.has("t")
                                ? Text.lines(text, shell.context)
                                : UnifiedDiff.linesWithEnds(text, shell.context));
        return 0;
    }

    private static boolean readLine(Input input, Options options, BuiltinFrame call, Work work) {
        for (Optional<String> next = input.readLine(); next.isPresent(); next = input.readLine()) {
            String line = next.get();
            boolean continues = !options.has("r") && line.endsWith("\\\n") && !line.endsWith("\\\\\n");
            work.charge(call.partialInput.length() / 2);
            call.partialInput += line.substring(0, line.length() - (continues ? 2 : line.endsWith("\n") ? 1 : 0));
            if (!continues) {
                return line.endsWith("\n");
            }
        }
        return false;
    }

    private static boolean readCharacters(Input input, Options options, BuiltinFrame call) {
        char delimiter = (options.value("d").orElse("\n") + "\0").charAt(0);
        int limit = options.count("n", Integer.MAX_VALUE);
        StringBuilder read = new StringBuilder(call.partialInput);
        boolean isWhole = limit == 0;
        while (!isWhole) {
            Bytes next = input.read(1);
            if (next.isEmpty()) {
                break;
            }
            Text.checkLength(read.length());
            read.append(next.at(0) == delimiter ? "" : String.valueOf(Text.ofByte(next.at(0))));
            isWhole = next.at(0) == delimiter || read.length() >= limit;
        }
        call.partialInput = read.toString();
        return isWhole;
    }

    private static String protect(String line) {
        StringBuilder out = new StringBuilder();
        for (int index = 0; index < line.length(); index++) {
            if (line.charAt(index) != '\\') {
                out.append(line.charAt(index));
            } else if (++index < line.length()) {
                out.append(PROTECTED).append(line.charAt(index));
            }
        }
        return out.toString();
    }

    private static void assign(String line, Options options, Interpreter shell) {
        String separators = shell.state.variables.value("IFS", Fields.DEFAULT_SEPARATORS);
        shell.context.charge(40L * (line.length() + separators.length()));
        List<String> names = options.operands();
        if (options.has("a")) {
            shell.assigner().assignList(options.value("a").orElseThrow(), split(line, separators, Integer.MAX_VALUE));
        } else if (names.isEmpty()) {
            shell.assigner().assign("REPLY", CharMatcher.is(PROTECTED).removeFrom(line));
        } else {
            List<String> fields = split(line, separators, names.size());
            for (int index = 0; index < names.size(); index++) {
                shell.assigner().assign(names.get(index), index < fields.size() ? fields.get(index) : "");
            }
        }
    }

    /** The last of that many fields takes the rest of the line. */
    private static List<String> split(String line, String separators, int limit) {
        CharMatcher separator = CharMatcher.anyOf(separators);
        CharMatcher blank = separator.and(CharMatcher.anyOf(Fields.DEFAULT_SEPARATORS));
        String text = blank.trimFrom(line);
        List<String> fields = new ArrayList<>();
        int start = 0;
        while (start < text.length()) {
            int end = start;
            while (end < text.length() && !separator.matches(text.charAt(end))) {
                end = Math.min(text.length(), end + (text.charAt(end) == PROTECTED ? 2 : 1));
            }
            int next = skip(text, end, blank);
            next = next < text.length() && separator.matches(text.charAt(next)) ? skip(text, next + 1, blank) : next;
            boolean takesRest = fields.size() == limit - 1 && next < text.length();
            fields.add(CharMatcher.is(PROTECTED).removeFrom(text.substring(start, takesRest ? text.length() : end)));
            start = takesRest ? text.length() : next;
        }
        return fields;
    }

    private static int skip(String text, int from, CharMatcher skipped) {
        int index = skipped.negate().indexIn(text, from);
        return index < 0 ? text.length() : index;
    }
}
