package dev.kubesim.engine.shell.utility.filters;

import com.google.common.base.Strings;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Reading;
import dev.kubesim.engine.shell.utility.Utility;
import java.util.List;

public final class Cat extends Utility {
    @Stored("cat")
    public static final class Progress extends Reading {
        long numbered;
        boolean wasBlank;
    }

    Cat() {
        super(
                "cat",
                "Print files",
                "A|show-all b|number-nonblank e E|show-ends n|number s|squeeze-blank T|show-tabs v");
    }

    @Override
    protected Step run(Context context, Options options) {
        Progress progress = context.state(Progress.class).orElseGet(Progress::new);
        List<String> files = orStdin(options.operands());
        if (options.given().isEmpty()) {
            return copy(context, files);
        }
        while (progress.nextLine(context, files)) {
            String line = progress.line();
            if (!(options.has("s") && line.isEmpty() && progress.wasBlank)) {
                boolean isNumbered = options.has("b") ? !line.isEmpty() : options.has("n");
                String number = isNumbered ? Strings.padStart(Long.toString(++progress.numbered), 6, ' ') + "\t" : "";
                boolean showsEnd =
                        !progress.lineEnd().isEmpty() && (options.has("A") || options.has("E") || options.has("e"));
                context.charge(20L * line.length());
                context.stdout()
                        .print(number + visible(line, options, context) + (showsEnd ? "$" : "") + progress.lineEnd());
            }
            progress.wasBlank = line.isEmpty();
        }
        return progress.exitOrAwaitLine();
    }

    /** One step of copying the files as they are. */
    public static Step copy(Context context, List<String> files) {
        Progress progress = context.state(Progress.class).orElseGet(Progress::new);
        while (progress.nextFile(context, files)) {
            context.stdout().write(progress.input(context).read());
            if (context.shouldYield() || !progress.closeIfAtEnd(context)) {
                return progress.awaitBytes();
            }
        }
        return progress.exitOrAwaitLine();
    }

    private static String visible(String line, Options options, Context context) {
        String text = options.has("A") || options.has("T") ? line.replace("\t", "^I") : line;
        if (!options.has("A") && !options.has("v") && !options.has("e")) {
            return text;
        }
        StringBuilder out = new StringBuilder();
        for (byte value : Text.encode(text, context).toArray()) {
            int low = value & 0x7F;
            boolean isControl = value != '\t' && (low < ' ' || low == 0x7F);
            out.append(value < 0 ? "M-" : "").append(isControl ? "^" : "").append((char)
                    (isControl ? low ^ 0x40 : low));
        }
        return out.toString();
    }
}
