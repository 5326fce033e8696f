package dev.kubesim.engine.program.helm;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.text.TabWriter;
import dev.kubesim.engine.program.helm.run.HelmSettings;
import dev.kubesim.engine.program.helm.verb.HelmVerb;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A command's help page, from its {@link CommandUsage}. */
final class HelmHelp {
    private HelmHelp() {}

    static String synopsis(String command, HelmVerb verb) {
        return (command + " " + verb.usage().synopsis()).strip()
                + (verb.subcommands().isEmpty() ? " [flags]" : "");
    }

    static String of(String command, HelmVerb verb) {
        CommandUsage usage = verb.usage();
        return usage.summary() + ".\n"
                + section("Usage", Stream.of(synopsis(command, verb)))
                + section("Aliases", Stream.of(String.join(", ", usage.names())).filter(names -> names.contains(",")))
                + section("Examples", usage.examples().stream().map(example -> command + " " + example))
                + section(
                        "Available Commands",
                        verb.subcommands().stream()
                                .map(HelmVerb::usage)
                                .sorted(Comparator.comparing(CommandUsage::name))
                                .map(subcommand -> subcommand.name() + "\t" + subcommand.summary()))
                + section("Flags", lines(usage.flags()))
                + section("Global Flags", lines(HelmSettings.FLAGS))
                + (verb.subcommands().isEmpty()
                        ? ""
                        : "\nUse \"" + command + " [command] --help\" for more about one command.\n");
    }

    private static Stream<String> lines(List<Flag> flags) {
        return flags.stream()
                .filter(flag -> flag.standing() != Flag.Standing.DEPRECATED)
                .sorted(Comparator.comparing(Flag::name))
                .map(flag -> (flag.shorthand().isEmpty() ? "    " : "") + flag.spelling()
                        + (flag.bareValue() == null ? " VALUE" : "") + "\t" + flag.help()
                        + (List.of("", "0", "false").contains(flag.defaultValue())
                                ? ""
                                : " (default " + flag.defaultValue() + ")"));
    }

    private static String section(String title, Stream<String> lines) {
        String body = lines.map(line -> "  " + line + "\n").collect(Collectors.joining());
        return body.isEmpty() ? "" : "\n" + title + ":\n" + TabWriter.table(body);
    }
}
