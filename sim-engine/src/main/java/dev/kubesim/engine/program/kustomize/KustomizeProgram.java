package dev.kubesim.engine.program.kustomize;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.kubectl.cli.Arguments;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.command.Help;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Program;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The program {@code kustomize}, at the version that kubectl has in it. */
public final class KustomizeProgram implements Program {
    public static final String SUMMARY = "Build, create or edit a kustomization";

    private static final Flag HELP = Flag.bool("help,h", "Show this help.");

    /** Made when the program is first run, and not with each lab. */
    private static final class Table {
        static final ImmutableList<Subcommand> ALL = ImmutableList.<Subcommand>builder()
                .addAll(Building.COMMANDS)
                .add(Creation.COMMAND)
                .addAll(ListEdits.COMMANDS)
                .addAll(SettingEdits.COMMANDS)
                .addAll(MetadataEdits.COMMANDS)
                .addAll(GeneratorEdits.COMMANDS)
                .add(new Subcommand(
                        "version",
                        "",
                        "Show the version",
                        call -> call.context().stdout().println("v5.7.1")))
                .build();
        static final ImmutableList<String> LACKING = ImmutableList.of(
                "cfg",
                "completion",
                "fn",
                "localize",
                "openapi",
                "edit alpha-list-builtin-plugin",
                "edit add buildmetadata",
                "edit add generator",
                "edit add transformer",
                "edit remove buildmetadata",
                "edit remove transformer",
                "edit set buildmetadata");
    }

    @Override
    public Step run(Context context) {
        context.arguments().forEach(word -> context.charge(2000 + 100L * word.length()));
        List<String> words = normalized(context.arguments());
        Optional<Subcommand> command = Table.ALL.stream()
                .filter(each -> startsWith(words, each.name()))
                .findFirst();
        try {
            command.ifPresentOrElse(found -> run(found, words, context), () -> explain(words, context));
            return Step.exit(0);
        } catch (NotSimulatedException e) {
            throw e;
        } catch (BadInputException e) {
            context.stderr().println("Error: " + e.getMessage());
            command.filter(found -> !found.name().equals("build"))
                    .ifPresent(found -> context.stderr().print(usageOf(found)));
            return Step.exit(1);
        }
    }

    @Override
    public List<String> complete(Context context) {
        List<String> typed = context.arguments().subList(0, context.arguments().size() - 1);
        return Table.ALL.stream()
                .map(command -> wordsOf(command.name()))
                .filter(name -> name.size() > typed.size()
                        && name.subList(0, typed.size()).equals(typed))
                .map(name -> name.get(typed.size()))
                .distinct()
                .toList();
    }

    @Override
    public Map<String, String> verbs() {
        return Table.ALL.stream().collect(ImmutableMap.toImmutableMap(Subcommand::name, Subcommand::summary));
    }

    private static List<String> normalized(List<String> words) {
        String first = words.isEmpty() ? "" : words.get(0);
        Stream<String> rest = words.stream().skip(1);
        return switch (first) {
            case "init" -> Stream.concat(Stream.of("create"), rest).toList();
            case "help" -> Stream.concat(rest, Stream.of("--help")).toList();
            default -> words;
        };
    }

    private static void run(Subcommand command, List<String> words, Context context) {
        Arguments arguments = Arguments.parse(
                words.subList(wordsOf(command.name()).size(), words.size()),
                Stream.concat(command.flags().stream(), Stream.of(HELP)).toList());
        if (arguments.isOn(HELP)) {
            context.stdout().print(command.summary() + ".\n\n" + usageOf(command));
        } else {
            command.action().accept(new Subcommand.Call(context, arguments));
        }
    }

    /** For words that name no command, or only a group of them. */
    private static void explain(List<String> words, Context context) {
        Table.LACKING.stream()
                .filter(name -> startsWith(words, name))
                .findFirst()
                .ifPresent(name -> {
                    throw new NotSimulatedException(name + " is not simulated");
                });
        List<String> group =
                words.stream().takeWhile(word -> !word.startsWith("-")).toList();
        if (group.isEmpty()) {
            Arguments.parse(words, List.of(HELP));
        } else if (!group.get(0).equals("edit")) {
            throw new BadInputException("unknown command " + GoStrings.quote(group.get(0))
                    + " for \"kustomize\"\nRun 'kustomize --help' for usage.");
        }
        context.stdout()
                .print(Table.ALL.stream()
                        .filter(command -> group.isEmpty() || command.name().startsWith("edit "))
                        .map(command -> "  " + Strings.padEnd(command.name(), 24, ' ') + command.summary() + "\n")
                        .sorted()
                        .collect(Collectors.joining("", SUMMARY + ".\n\nAvailable Commands:\n", "")));
    }

    private static String usageOf(Subcommand command) {
        return ("Usage:\n  kustomize " + command.name() + " " + command.synopsis()).stripTrailing() + " [flags]\n"
                + (command.flags().isEmpty() ? "" : "\nFlags:\n" + Help.options(command.flags()));
    }

    private static boolean startsWith(List<String> words, String name) {
        List<String> start = wordsOf(name);
        return words.size() >= start.size() && words.subList(0, start.size()).equals(start);
    }

    private static List<String> wordsOf(String name) {
        return Splitter.on(' ').splitToList(name);
    }
}
