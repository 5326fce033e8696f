package dev.kubesim.engine.program.nginx.http;

import dev.kubesim.engine.node.image.Template;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.program.nginx.config.LogTarget;
import dev.kubesim.engine.program.nginx.config.Severity;
import dev.kubesim.engine.program.web.LogFiles;
import dev.kubesim.engine.program.web.Wording;
import dev.kubesim.engine.text.Texts;
import java.util.List;

/**
 * The error logs that are in force.
 *
 * @param echoes whether warnings and worse also go to standard error, as they do until nginx has started
 */
public record ErrorLog(ProgramContext context, List<LogTarget> targets, boolean echoes) {
    private static final String TIME = "yyyy/MM/dd HH:mm:ss";
    private static final int MAX_LINE_LENGTH = 2047;

    /** The words of a notice. */
    public static String notSimulated(String what) {
        return "nginx: " + what + " is not simulated";
    }

    /** A line of the level "notice" that lacks only its time, for {@link #writeNotices}. */
    public static String notice(int pid, String message) {
        return line("{{time:" + TIME + "}}", Severity.NOTICE, pid, message) + "\n";
    }

    public void write(Severity severity, String message) {
        write(severity, context.process().id().pid(), message);
    }

    public void write(Severity severity, int pid, String message) {
        String line = line(Wording.time(TIME, context.process().now()), severity, pid, message);
        boolean isOnStandardError = false;
        for (LogTarget target : targets) {
            if (target.takes(severity)) {
                LogFiles.write(context, pathOf(target), Texts.truncate(line, MAX_LINE_LENGTH, "") + "\n");
                isOnStandardError |= target.path().equals(LogTarget.STANDARD_ERROR);
            }
        }
        if (echoes && !isOnStandardError && severity.compareTo(Severity.WARN) <= 0) {
            context.process().stderr().println("nginx: [" + severity.word() + "] " + message);
        }
    }

    /** Writes lines from {@link #notice}, which hold no text of a user's. */
    public void writeNotices(CharSequence lines) {
        targets.stream()
                .filter(target -> target.takes(Severity.NOTICE))
                .forEach(target -> LogFiles.writeShared(context, pathOf(target), new Template(lines.toString())));
    }

    private static String pathOf(LogTarget target) {
        return target.path().equals(LogTarget.STANDARD_ERROR) ? "/dev/fd/2" : target.path();
    }

    private static String line(String time, Severity severity, int pid, String message) {
        return time + " [" + severity.word() + "] " + pid + "#" + pid + ": " + message;
    }
}
