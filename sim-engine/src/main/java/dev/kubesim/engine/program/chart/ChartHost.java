package dev.kubesim.engine.program.chart;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.program.sprig.SprigHost;
import dev.kubesim.engine.text.Work;

/** What loading and rendering need of the process that does them. */
public interface ChartHost extends Work, SprigHost {
    /** A whole line for standard error, without its newline. */
    void warn(String line);

    /** Says that something was passed over, where the work can go on without it. */
    default void notice(String statement) {
        warn("kubesim: " + statement);
    }

    /**
     * An object, or a list of them if the name is empty.
     *
     * @return the empty object if there is none, or no cluster is asked
     */
    JsonObject lookup(String apiVersion, String kind, String namespace, String name);
}
