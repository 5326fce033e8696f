package dev.kubesim.engine.verify.mutation;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.re2j.Pattern;
import dev.kubesim.engine.shell.syntax.ScriptOutline;
import java.util.List;
import java.util.stream.Collectors;

/** A command or a pipeline of a script. */
record Step(String script, ScriptOutline.Step outline) {
    private static final ImmutableSet<String> LOOKING_VERBS =
            ImmutableSet.of("get", "describe", "logs", "top", "wait", "explain", "events", "diff", "status", "history");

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
            Pattern.compile("\\b(curl|wget)\\b.*\\s(-X|-d|-T|--data|--json|--post|--request)");
    private static final Pattern ASSIGNMENT = Pattern.compile("(?s)\\w+\\+?=.*");

    static List<Step> allOf(String script) {
        return ScriptOutline.stepsOf(script).stream()
                .map(outline -> new Step(script, outline))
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
        List<String> first = commands().get(0);
        return commands().size() == 1
                && !text().replace("2>&1", "").replaceAll("> ?/dev/null", "").contains(">")
                && (first.get(0).equals("sleep")
                        || (isKubectl(first) && first.stream().skip(1).limit(2).anyMatch(LOOKING_VERBS::contains)));
    }

    /** Whether it may change something that is neither an object nor a file in the student's home. */
    boolean hasHiddenEffect() {
        return commands().stream().anyMatch(words -> {
            List<String> command = words.stream().dropWhile(ASSIGNMENT::matches).toList();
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
