package dev.kubesim.engine.kubectl;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableSetMultimap;
import dev.kubesim.engine.kubectl.cli.Arguments;
import dev.kubesim.engine.kubectl.cli.Failure;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.cli.GlobalFlags;
import dev.kubesim.engine.kubectl.command.Unavailable;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.EditDistance;
import dev.kubesim.engine.text.GoStrings;
import dev.kubesim.engine.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A command line, split into the verb that it names and the rest.
 *
 * @param command the verb's whole name: "kubectl rollout undo"
 */
record CommandLine(String command, Verb verb, List<String> words) {
    private static final int MOST_TYPOS = 2;
    private static final ImmutableSetMultimap<String, String> OTHER_TOOLS_WORDS =
            ImmutableSetMultimap.of("list", "get", "list", "wait", "ps", "get", "ps", "wait", "rm", "delete");

    /** Flags may come before, between and after the words of the verb's name. */
    static CommandLine of(List<String> arguments) {
        List<String> words = new ArrayList<>(arguments);
        if (!words.isEmpty() && words.get(0).equals("help")) {
            words.set(0, "--help");
        }
        CommandLine line = new CommandLine("kubectl", Verbs.ROOT, words);
        for (int index = 0; index < words.size() && !words.get(index).equals("--"); ) {
            String word = words.get(index);
            if (word.startsWith("-")) {
                index += line.takesNextWord(word) ? 2 : 1;
                continue;
            }
            Optional<Verb> next = line.verb.subcommands().stream()
                    .filter(verb -> verb.usage().names().contains(word))
                    .findFirst();
            if (next.isEmpty()) {
                break;
            }
            words.remove(index);
            line = new CommandLine(line.command + " " + next.get().usage().name(), next.get(), words);
        }
        return line;
    }

    boolean isRoot() {
        return !command.contains(" ");
    }

    List<Flag> flags() {
        return Stream.concat(verb.usage().flags().stream(), GlobalFlags.ALL.stream())
                .toList();
    }

    Optional<Flag> flagSpelled(String word) {
        String name = word.startsWith("--") ? word.substring(2) : null;
        String shorthand = word.startsWith("-") ? word.substring(1) : null;
        return Stream.concat(verb.usage().flags().stream(), GlobalFlags.ALL.stream())
                .filter(flag -> flag.name().equals(name) || flag.shorthand().equals(shorthand))
                .findFirst();
    }

    boolean takesNextWord(String word) {
        boolean isWhole = word.startsWith("--") ? !word.contains("=") : word.length() == 2;
        return isWhole
                && flagSpelled(word).map(flag -> flag.bareValue() == null).orElse(true);
    }

    Arguments parse() {
        if (isRoot() && !words.isEmpty() && !words.get(0).startsWith("-")) {
            throw unknownCommand(words.get(0));
        }
        if (verb instanceof Unavailable unavailable && !words.contains("--help")) {
            throw unavailable.refusal(command);
        }
        try {
            return Arguments.parse(words, flags());
        } catch (BadInputException e) {
            if (isRoot() && flagSpelled(words.get(0)).isEmpty() && words.size() > 1) {
                throw new Failure("Error: flags cannot be placed before plugin name: " + words.get(0), 1);
            }
            throw new BadInputException(e.getMessage() + "\nSee '" + command + " --help' for usage.", e);
        }
    }

    boolean asksForHelp(Arguments arguments) {
        if (isRoot() && !arguments.operands().isEmpty()) {
            throw unknownCommand(arguments.operands().get(0));
        }
        return isRoot() || arguments.isOn(GlobalFlags.HELP);
    }

    private BadInputException unknownCommand(String word) {
        String typed = Ascii.toLowerCase(Texts.truncate(word, 64, ""));
        String suggestions = verb.subcommands().stream()
                .map(candidate -> candidate.usage().name())
                .filter(name -> name.startsWith(typed)
                        || EditDistance.between(typed, name) <= MOST_TYPOS
                        || OTHER_TOOLS_WORDS.containsEntry(typed, name))
                .map(name -> "\t" + name + "\n")
                .collect(Collectors.joining());
        return new BadInputException("unknown command " + GoStrings.quote(word) + " for \"kubectl\""
                + (suggestions.isEmpty() ? "" : "\n\nDid you mean this?\n" + suggestions));
    }
}
