package dev.kubesim.engine.work;

/** Plays something in a fresh lab and finds its worst step. It is what the test and the counted engine share. */
public interface Trial {
    /** A unit of the tally takes about a nanosecond, so this is how far a price may be too low. */
    int TOLERANCE = 3;

    /** What any step may do for nothing. */
    long FREE = 1_500_000;

    /** A controller or a kubelet is bounded by the size of what it reads, and pays only for what it writes. */
    int FREE_PER_BYTE = 300;

    /**
     * The step that did the most beyond what it paid for.
     *
     * @param most the largest charge of any step
     * @param output the end of what was printed or answered
     */
    record Worst(String step, long done, long charged, long allowed, long most, String output) {
        boolean isPaidFor() {
            return done <= allowed;
        }
    }

    /** A line that starts with "tab " is completed, not run. */
    Worst script(String script, int size);

    /** Compiles and evaluates CEL, in which {@code self} has large values of every type. */
    Worst expression(String expression, int size);

    /** A chart's only template. */
    Worst chart(String template, int size);

    /** Creates the object, lets the cluster act on it, and reads, changes and deletes it in every way. */
    Worst object(String path, String json);

    /** Does quadratic work in a library, for nothing. */
    Worst unpaid(String fault, int size);
}
