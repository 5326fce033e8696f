package dev.kubesim.engine.kubectl.command;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.text.TabWriter;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** A command's help page, from its {@link CommandUsage}. */
public final class Help {
    private Help() {}

    /** @param command its whole name: "kubectl rollout undo" */
    public static String of(String command, Verb verb) {
        CommandUsage usage = verb.usage();
        StringBuilder page = new StringBuilder(usage.summary() + ".\n");
        section(page, "Aliases", usage.names().size() > 1 ? "  " + String.join(", ", usage.names()) + "\n" : "");
        section(
                page,
                "Examples",
                usage.examples().stream()
                        .map(example -> "  " + command + " " + example + "\n")
                        .collect(Collectors.joining()));
        section(
                page,
                "Available Commands",
                TabWriter.table(verb.subcommands().stream()
                        .map(subcommand -> "  " + subcommand.usage().name() + "\t"
                                + subcommand.usage().summary() + "\n")
                        .collect(Collectors.joining())));
        section(page, "Options", options(usage.flags()));
        section(page, "Usage", ("  " + command + " " + usage.synopsis()).stripTrailing() + " [options]\n");
        page.append('\n');
        if (!verb.subcommands().isEmpty()) {
            page.append("Use \"").append(command).append(" <command> --help\" for more about one command.\n");
        }
        return page.append("Use \"kubectl options\" for the options that every command takes.\n")
                .toString();
    }

    public static String options(List<Flag> flags) {
        return flags.stream()
                .filter(flag -> flag.standing() != Flag.Standing.DEPRECATED)
                .sorted(Comparator.comparing(Flag::name))
                .map(flag -> "    " + flag.spelling() + "=" + shownDefault(flag) + ":\n\t" + flag.help() + "\n")
                .collect(Collectors.joining("\n"));
    }

    private static String shownDefault(Flag flag) {
        return switch (flag.type()) {
            case TEXT -> "'" + flag.defaultValue() + "'";
            case LIST, REPEATED -> "[]";
            case BOOLEAN, NUMBER, DURATION -> flag.defaultValue();
        };
    }

    private static void section(StringBuilder page, String title, String body) {
        if (!body.isEmpty()) {
            page.append('\n').append(title).append(":\n").append(body);
        }
    }
}
