package dev.kubesim.engine.kubectl.cli;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.stream.Stream;

/**
 * All that is known about a command without running it. Parsing, help, completion and the manual read it.
 *
 * @param names its name, then its aliases
 * @param synopsis its operands, as help shows them
 * @param completes the resource whose names are its operands, {@link #ANY_RESOURCE}, or ""
 */
public record CommandUsage(
        List<String> names,
        String synopsis,
        String summary,
        List<String> examples,
        List<Flag> flags,
        String completes) {
    public static final String ANY_RESOURCE = "*";

    /** Any aliases follow the name after commas: "deployment,deploy". */
    public static CommandUsage of(String names, String synopsis, String summary) {
        String completes = synopsis.contains("TYPE") ? ANY_RESOURCE : "";
        return new CommandUsage(
                Splitter.on(',').splitToList(names), synopsis, summary, List.of(), List.of(), completes);
    }

    public CommandUsage withExamples(String... commands) {
        return new CommandUsage(names, synopsis, summary, List.of(commands), flags, completes);
    }

    public CommandUsage with(Flag... more) {
        return with(List.of(more));
    }

    public CommandUsage with(List<Flag> more) {
        List<Flag> all = Stream.concat(flags.stream(), more.stream()).toList();
        return new CommandUsage(names, synopsis, summary, examples, all, completes);
    }

    public CommandUsage completing(String resource) {
        return new CommandUsage(names, synopsis, summary, examples, flags, resource);
    }

    public String name() {
        return names.get(0);
    }
}
