package dev.kubesim.engine.shell.text;

import com.google.common.base.Strings;
import dev.kubesim.engine.shell.process.Context;

/** The lines that Kubernetes' programs log to standard error. */
public final class Klog {
    private Klog() {}

    /**
     * @param severity I, W or E
     * @param source the real program's file and line
     */
    public static void print(Context context, char severity, String source, String message) {
        context.stderr()
                .println(severity + Strftime.format("%m%d %T.%3N000 ", context.now(), context)
                        + Strings.padStart(Integer.toString(context.id().pid()), 7, ' ') + " " + source + "] "
                        + message);
    }
}
