package dev.kubesim.engine.shell.utility.system;

import com.google.common.base.Splitter;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.shell.utility.Walk;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import java.util.List;

/** Reads and writes the files under {@code /proc/sys}. */
final class Sysctl extends Utility {
    private static final String TOP = "/proc/sys/";

    Sysctl() {
        super("sysctl", "Show or set the kernel's parameters", "a|A|all e|ignore n|values q|quiet w|write");
    }

    @Override
    protected Step run(Context context, Options options) {
        int exitCode = 0;
        for (String operand : options.has("a") ? context.files().list(TOP) : options.operands(1)) {
            List<String> parts = Splitter.on('=').limit(2).trimResults().splitToList(operand);
            String path = TOP + parts.get(0).replace('.', '/');
            if (options.has("w") && parts.size() == 1) {
                throw new BadInputException("error: '" + operand + "' must be of the form name=value");
            }
            try {
                context.files().stat(path);
                if (parts.size() > 1) {
                    context.files().write(path, Bytes.utf8(parts.get(1) + "\n"));
                }
                if (parts.size() == 1 || !options.has("q")) {
                    show(context, options, path);
                }
            } catch (FileException e) {
                if (e.reason() != FileException.Reason.NOT_FOUND || !options.has("e")) {
                    context.stderr().println("sysctl: " + complaint(context, parts.get(0), e.reason()));
                    exitCode = 1;
                }
            }
        }
        return Step.exit(exitCode);
    }

    private static void show(Context context, Options options, String top) {
        for (String path : Walk.from(top, context)) {
            if (!context.files().isDirectory(path)) {
                context.stdout()
                        .print((options.has("n")
                                        ? ""
                                        : path.substring(TOP.length()).replace('/', '.') + " = ")
                                + context.files().read(path).text());
            }
        }
    }

    private static String complaint(Context context, String name, FileException.Reason reason) {
        String path = name.replace('.', '/');
        if (reason == FileException.Reason.NOT_FOUND) {
            return context.isApplet()
                    ? "error: '" + path + "' is an unknown key"
                    : "cannot stat " + TOP + path + ": " + reason.text();
        } else if (context.isApplet()) {
            return "error setting key '" + name + "': " + reason.text();
        }
        return reason == FileException.Reason.INVALID
                ? "setting key \"" + name + "\": " + reason.text()
                : "permission denied on key \"" + name + "\"";
    }
}
