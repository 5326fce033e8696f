package dev.kubesim.engine.shell.interpreter;

import com.google.common.base.Strings;
import com.google.common.collect.ImmutableList;
import dev.kubesim.engine.shell.process.ProcessId;
import dev.kubesim.engine.shell.process.Signal;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A command that was started with {@code &}, or that has been stopped. What became of it is there once it has been collected.
 *
 * @param number 0 while it has only been in the foreground
 * @param process its last stage, and {@code earlier} the others
 * @param group its group on the terminal; 0 without job control
 * @param directory where the shell was when it started
 * @param order greater for one that was started, stopped or continued later
 * @param signal what has stopped or killed it
 * @param isNews whether the user has yet to be told that it has stopped or ended
 */
record Job(
        int number,
        ProcessId process,
        List<ProcessId> earlier,
        int group,
        String source,
        String directory,
        int order,
        @Nullable Integer exitCode,
        @Nullable Signal signal,
        boolean isNews) {
    /** What is quoted stays, blanks are squeezed, and a file is set off from its operator. */
    private static final Pattern SPACED =
            Pattern.compile("(?<kept>'[^']*'|\"[^\"]*\"|\\\\.|[<>]\\(|<<+-?|[<>]&)|(?<operator>>>?|<)[ \t]*|[ \t]+");

    static Job of(List<ProcessId> stages, String source, Interpreter shell) {
        return new Job(
                0,
                stages.get(stages.size() - 1),
                List.copyOf(stages.subList(0, stages.size() - 1)),
                shell.controlsJobs() ? stages.get(0).pid() : 0,
                shell.dialect().isBash() ? respace(source) : source,
                shell.state.directory,
                0,
                null,
                null,
                false);
    }

    List<ProcessId> stages() {
        return ImmutableList.<ProcessId>builder().addAll(earlier).add(process).build();
    }

    boolean hasEnded() {
        return exitCode != null;
    }

    boolean isStopped() {
        return exitCode == null && signal != null;
    }

    boolean isRunning() {
        return exitCode == null && signal == null;
    }

    Job placed(int newNumber, int newOrder) {
        return new Job(newNumber, process, earlier, group, source, directory, newOrder, exitCode, signal, isNews);
    }

    /** With neither, it runs. */
    Job changed(@Nullable Integer newExitCode, @Nullable Signal newSignal) {
        return new Job(
                number,
                process,
                earlier,
                group,
                source,
                directory,
                order,
                newExitCode,
                newSignal,
                newExitCode != null || newSignal != null);
    }

    Job told() {
        return new Job(number, process, earlier, group, source, directory, order, exitCode, signal, false);
    }

    /** bash prints a job from its syntax tree. */
    private static String respace(String source) {
        Matcher matcher = SPACED.matcher(source);
        StringBuilder out = new StringBuilder();
        while (matcher.find()) {
            String kept = matcher.group("kept");
            matcher.appendReplacement(
                    out,
                    Matcher.quoteReplacement(
                            kept != null ? kept : Strings.nullToEmpty(matcher.group("operator")) + " "));
        }
        return matcher.appendTail(out).toString();
    }
}
