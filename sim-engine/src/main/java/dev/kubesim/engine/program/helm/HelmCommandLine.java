package dev.kubesim.engine.program.helm;

import static dev.kubesim.engine.text.GoStrings.quote;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.kubectl.cli.Arguments;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.text.Cut;
import dev.kubesim.engine.program.helm.release.ReleaseFlags;
import dev.kubesim.engine.program.helm.run.HelmCall;
import dev.kubesim.engine.program.helm.run.HelmOutput;
import dev.kubesim.engine.program.helm.run.HelmSettings;
import dev.kubesim.engine.program.helm.verb.HelmVerb;
import dev.kubesim.engine.program.helm.verb.HelmVerbs;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.EditDistance;
import dev.kubesim.engine.text.Texts;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A command line, split into the verb that it names and the rest.
 *
 * @param command the verb's whole name: "helm repo add"
 */
record HelmCommandLine(String command, HelmVerb verb, List<String> words) {
    private static final int MOST_TYPOS = 2;
    private static final ImmutableSet<String> WORDS_FOR_UNINSTALL = ImmutableSet.of("rm", "remove");
    private static final List<List<String>> EXCLUSIVE = List.of(
            List.of("force", "force-conflicts"),
            List.of("force-replace", "force-conflicts"),
            List.of("validate", "dry-run"));

    /** Flags may come before, between and after the words of the verb's name. */
    static HelmCommandLine of(List<String> arguments, Work work) {
        arguments.forEach(word -> work.charge(5000 + 100L * word.length()));
        List<String> words = new ArrayList<>(arguments);
        if (!words.isEmpty() && words.get(0).equals("help")) {
            words.set(0, "--help");
        }
        HelmCommandLine line = new HelmCommandLine("helm", HelmVerbs.ROOT, words);
        for (int index = 0; index < words.size() && !words.get(index).equals("--"); ) {
            String word = words.get(index);
            if (word.startsWith("-")) {
                index += line.takesNextWord(word) ? 2 : 1;
                continue;
            }
            Optional<HelmVerb> next = line.verb.subcommands().stream()
                    .filter(verb -> verb.usage().names().contains(word))
                    .findFirst();
            if (next.isEmpty()) {
                break;
            }
            words.remove(index);
            line = new HelmCommandLine(line.command + " " + next.get().usage().name(), next.get(), words);
        }
        return line;
    }

    List<Flag> flags() {
        return Stream.concat(verb.usage().flags().stream(), HelmSettings.FLAGS.stream())
                .toList();
    }

    boolean takesNextWord(String word) {
        boolean isWhole = word.startsWith("--") ? !word.contains("=") : word.length() == 2;
        return isWhole
                && flags().stream()
                        .filter(flag -> word.equals("--" + flag.name()) || word.equals("-" + flag.shorthand()))
                        .allMatch(flag -> flag.bareValue() == null);
    }

    Arguments parse() {
        if (verb instanceof HelmVerbs.Lacking lacking) {
            throw lacking.refusal(command);
        }
        // kubectl reads "_" in a flag's name as "-", and helm does not.
        for (int index = 0; index < words.size() && !words.get(index).equals("--"); index++) {
            String name = Cut.at('=', words.get(index)).before();
            if (name.startsWith("--") && name.contains("_")) {
                throw new BadInputException("unknown flag: " + name);
            }
            index += name.startsWith("-") && takesNextWord(words.get(index)) ? 1 : 0;
        }
        Arguments arguments = Arguments.parse(words, flags());
        for (Flag flag : arguments.typed()) {
            arguments
                    .list(flag)
                    .forEach(value -> whyInvalid(flag, value).ifPresent(problem -> {
                        throw new BadInputException("invalid argument " + quote(value) + " for \"" + flag.spelling()
                                + "\" flag: " + problem);
                    }));
        }
        return arguments;
    }

    private static Optional<String> whyInvalid(Flag flag, String value) {
        if (flag.equals(HelmOutput.FLAG) && HelmOutput.named(value).isEmpty()) {
            return Optional.of("invalid format type");
        } else if (flag.equals(ReleaseFlags.WAIT) && !ReleaseFlags.isStrategy(value)) {
            return Optional.of(
                    "invalid wait input " + quote(value) + ". Valid inputs are watcher, hookOnly, and legacy");
        } else if (flag.equals(ReleaseFlags.LABELS) && !value.contains("=")) {
            return Optional.of(value + " must be formatted as key=value");
        }
        return Optional.empty();
    }

    /** A command that only gathers others shows its help whatever follows it, unless it is helm itself. */
    boolean asksForHelp(Arguments arguments) {
        if (verb.equals(HelmVerbs.ROOT) && !arguments.operands().isEmpty()) {
            throw unknownCommand(arguments.operands().get(0));
        }
        return !verb.subcommands().isEmpty() || arguments.isOn(HelmSettings.HELP);
    }

    /** What is said or refused before any verb runs. */
    void check(HelmCall call) {
        List<Flag> typed = call.arguments().typed();
        for (Flag flag : typed) {
            if (flag.standing() == Flag.Standing.DEPRECATED) {
                call.remark("Flag --" + flag.name() + " has been deprecated, " + flag.note());
            } else if (flag.equals(ReleaseFlags.WAIT)
                    && List.of("true", "false").contains(call.text(flag))) {
                call.warn(
                        "--wait=" + call.text(flag) + " is deprecated (boolean value) and can be replaced with --wait="
                                + (call.isOn(flag) ? "watcher" : "hookOnly"));
            }
        }
        verb.operands().whyNot(call.operands().size()).ifPresent(problem -> {
            throw new BadInputException(
                    quote(command) + " " + problem + "\n\nUsage:  " + HelmHelp.synopsis(command, verb));
        });
        List<String> names = typed.stream().map(Flag::name).toList();
        EXCLUSIVE.stream().filter(names::containsAll).findFirst().ifPresent(group -> {
            throw new BadInputException("if any flags in the group [" + String.join(" ", group)
                    + "] are set none of the others can be; ["
                    + group.stream().sorted().collect(Collectors.joining(" "))
                    + "] were all set");
        });
        if (call.settings().isDebugging()) {
            call.notice("the log that helm --debug writes of its own steps is not simulated");
        }
    }

    private BadInputException unknownCommand(String word) {
        String typed = Ascii.toLowerCase(Texts.truncate(word, 64, ""));
        String suggestions = verb.subcommands().stream()
                .map(candidate -> candidate.usage().name())
                .filter(name -> name.startsWith(typed)
                        || EditDistance.between(typed, name) <= MOST_TYPOS
                        || (name.equals("uninstall") && WORDS_FOR_UNINSTALL.contains(typed)))
                .map(name -> "\t" + name + "\n")
                .collect(Collectors.joining());
        return new BadInputException("unknown command " + quote(word) + " for \"helm\""
                + (suggestions.isEmpty() ? "" : "\n\nDid you mean this?\n" + suggestions)
                + "\nRun 'helm --help' for usage.");
    }
}
