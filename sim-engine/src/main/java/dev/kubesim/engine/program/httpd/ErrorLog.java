package dev.kubesim.engine.program.httpd;

import dev.kubesim.engine.node.image.Template;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.program.web.Errno;
import dev.kubesim.engine.program.web.LogFiles;
import dev.kubesim.engine.program.web.Wording;

/** The lines of httpd's error log. */
record ErrorLog(ProgramContext context, Settings settings) {
    private static final String TIME = "EEE MMM dd HH:mm:ss.SSSSSS yyyy";

    /** For words that are the same in every replica. */
    void notice(String module, String message) {
        LogFiles.writeShared(
                context,
                settings.errorLog(),
                new Template(line(
                        "{{time:" + TIME + "}}",
                        module + ":notice",
                        context.process().id().pid(),
                        message)));
    }

    /** @param source the module and the level, as in "core:error" */
    void write(String source, int pid, String message) {
        LogFiles.write(
                context,
                settings.errorLog(),
                line(Wording.time(TIME, context.process().now()), source, pid, message));
    }

    /** As httpd puts it before a message. */
    static String prefix(Errno errno) {
        return "(" + errno.number() + ")" + errno.text() + ": ";
    }

    private static String line(String time, String source, int pid, String message) {
        return "[" + time + "] [" + source + "] [pid " + pid + ":tid " + pid + "] " + message + "\n";
    }
}
