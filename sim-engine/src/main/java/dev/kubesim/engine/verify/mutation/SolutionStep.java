package dev.kubesim.engine.verify.mutation;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.re2j.Pattern;
import dev.kubesim.engine.shell.syntax.ScriptOutline;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A command or a pipeline of a script. */
record SolutionStep(String script, ScriptOutline.Step outline) {
    private static final List<String> LOOKING_VERBS = List.of(
            "get",
            "describe",
            "logs",
            "top",
            "wait",
            "explain",
            "events",
            "diff",
            "rollout status",
            "rollout history",
            "auth can-i");
    private static final ImmutableSet<String> LOOKING_COMMANDS = ImmutableSet.copyOf(Splitter.on(' ')
            .split("cat curl cut df echo grep head id jq ls nslookup ping printenv progress ps sleep sort tail wc"));

    /** With these, kubectl changes what is in a container, or does the same to the objects in another way. */
    private static final ImmutableSet<String> UNSEEN_WORDS =
            ImmutableSet.of("exec", "cp", "attach", "debug", ForceDrain.FLAG);

    /** All that these change is a file that they name, or the shell's own state. */
    private static final ImmutableSet<String> PLAIN_COMMANDS = ImmutableSet.copyOf(Splitter.on(' ')
            .split(
                    ": [ alias awk base64 break cat cd continue cp curl cut date diff echo exit export false grep head jq"
                            + " local ls mkdir mv nc nslookup openssl printf progress read return rm sed seq set sleep sort tail"
                            + " tee test touch tr true uniq wait wc wget yq"));

    private static final Pattern BEYOND_HOME = Pattern.compile("[\\s>]/(etc|var|usr|opt|srv|mnt|run)/");
    private static final Pattern SENDING =
            Pattern.compile("\\b(curl|wget)\\b.*\\s(-\\w*[XdToO]|--data|--json|--post|--request)");
    private static final Pattern ASSIGNMENT = Pattern.compile("(?s)\\w+\\+?=.*");

    static List<SolutionStep> allOf(String script) {
        return ScriptOutline.stepsOf(script).stream()
                .map(outline -> new SolutionStep(script, outline))
                .toList();
    }

    String text() {
        return outline.span().in(script);
    }

    /** With its here-documents. */
    String wholeText() {
        return text()
                + outline.documents().stream()
                        .map(document -> "\n" + document.body().in(script))
                        .collect(Collectors.joining());
    }

    /** The words of each stage, as they are written. */
    List<List<String>> commands() {
        return Lists.transform(outline.commands(), words -> Lists.transform(words, word -> word.in(script)));
    }

    /** Whether it only waits or reads, so that neither dropping nor changing it makes a wrong answer. */
    boolean onlyLooks() {
        String text = text().replace("2>&1", "").replaceAll("> ?/dev/null", "");
        return !text.contains(">")
                && !SENDING.matcher(text).find()
                && commands().stream().allMatch(SolutionStep::onlyLooks);
    }

    private static boolean onlyLooks(List<String> words) {
        if (!isKubectl(words)) {
            return LOOKING_COMMANDS.contains(words.get(0));
        }
        List<String> arguments = withoutNamespace(words);
        int dashes = arguments.indexOf("--");
        if (dashes > 1 && dashes + 1 < arguments.size() && arguments.get(1).equals("exec")) {
            return LOOKING_COMMANDS.contains(arguments.get(dashes + 1));
        }
        return LOOKING_VERBS.stream()
                .anyMatch(verb ->
                        (String.join(" ", arguments.subList(1, arguments.size())) + " ").startsWith(verb + " "));
    }

    /** kubectl takes it anywhere, also before the verb. */
    static List<String> withoutNamespace(List<String> words) {
        return IntStream.range(0, words.size())
                .filter(index -> index == 0
                        || !(words.get(index).matches("(-n|--namespace)(=.*)?")
                                || words.get(index - 1).matches("-n|--namespace")))
                .mapToObj(words::get)
                .toList();
    }

    /** Whether it may change something that is neither an object nor a file in the student's home. */
    boolean hasHiddenEffect() {
        return !onlyLooks()
                && commands().stream().anyMatch(words -> {
                    List<String> command =
                            words.stream().dropWhile(ASSIGNMENT::matches).toList();
                    if (command.isEmpty()) {
                        return false;
                    }
                    return isKubectl(command)
                            ? command.stream().anyMatch(UNSEEN_WORDS::contains)
                            : !PLAIN_COMMANDS.contains(command.get(0))
                                    || BEYOND_HOME.matcher(text()).find()
                                    || SENDING.matcher(text()).find();
                });
    }

    static boolean isKubectl(List<String> words) {
        return words.get(0).equals("kubectl") || words.get(0).equals("k");
    }
}
