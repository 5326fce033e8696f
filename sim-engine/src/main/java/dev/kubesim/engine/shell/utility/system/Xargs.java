package dev.kubesim.engine.shell.utility.system;

import com.google.common.collect.Lists;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Launch;
import dev.kubesim.engine.shell.process.ProcessId;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.shell.text.Escapes;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Substrings;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** It reads all of its input before it runs anything. */
final class Xargs extends Utility {
    private static final int MAX_ITEMS_PER_COMMAND = 5000;
    private static final int MAX_PARALLEL = 64;
    private static final int SOME_FAILED = 123;

    @Stored("xargs")
    private static final class Batches {
        final Deque<List<String>> waiting = new ArrayDeque<>();
        final List<ProcessId> running = new ArrayList<>();
        int exitCode;
    }

    Xargs() {
        super(
                "xargs",
                "Run a command with arguments from standard input",
                "+0|null d|delimiter= i|replace=? I= L= n|max-args= P|max-procs= r|no-run-if-empty t|verbose");
    }

    @Override
    protected Step run(Context context, Options options) {
        Batches batches = context.state(Batches.class).orElseGet(() -> plan(readText(context, "-"), options, context));
        batches.running.removeIf(child -> {
            OptionalInt exitCode = context.children().takeExitCode(child);
            batches.exitCode = exitCode.orElse(0) != 0 ? SOME_FAILED : batches.exitCode;
            return exitCode.isPresent();
        });
        int parallel = options.count("P", 1) == 0 ? MAX_PARALLEL : Math.min(MAX_PARALLEL, options.count("P", 1));
        while (!batches.waiting.isEmpty() && batches.running.size() < parallel) {
            List<String> command = command(batches.waiting.remove(), options, context);
            context.stderr().print(options.has("t") ? String.join(" ", command) + "\n" : "");
            batches.running.add(context.children().spawn(Launch.of(command).withInput(Bytes.EMPTY)));
        }
        return batches.running.stream()
                .map(Wait::child)
                .reduce(Wait::or)
                .map(wait -> Step.await(wait, batches))
                .orElse(Step.exit(batches.exitCode));
    }

    private static Optional<String> placeholder(Options options) {
        return options.value("I").or(() -> options.value("i")).map(text -> text.isEmpty() ? "{}" : text);
    }

    private static List<String> command(List<String> items, Options options, Context context) {
        List<String> template = options.operands().isEmpty() ? List.of("echo") : options.operands();
        return placeholder(options)
                .map(placeholder ->
                        template.stream().map(word -> Substrings.replace(word, placeholder, items.get(0), context)))
                .orElseGet(() -> Stream.concat(template.stream(), items.stream()))
                .toList();
    }

    private static Batches plan(String input, Options options, Context context) {
        Optional<String> delimiter = options.has("0")
                ? Optional.of("\0")
                : options.value("d")
                        .map(text -> Escapes.FORMAT.apply(text).text())
                        .filter(text -> !text.isEmpty());
        context.charge(30L * input.length());
        boolean replaces = placeholder(options).isPresent();
        List<List<String>> lines = delimiter
                .map(separator -> Substrings.split(input, separator, context).stream()
                        .filter(item -> !item.isEmpty())
                        .map(List::of))
                .orElseGet(() -> Text.lines(input, context).stream()
                        .map(line -> words(line.stripLeading(), !replaces))
                        .filter(words -> !words.isEmpty()))
                .toList();
        context.spend(lines.size());
        Batches batches = new Batches();
        if (options.has("L")) {
            Lists.partition(lines, Math.max(1, options.count("L", 1)))
                    .forEach(group -> batches.waiting.add(
                            group.stream().flatMap(List::stream).toList()));
        } else {
            int size = replaces ? 1 : Math.max(1, options.count("n", MAX_ITEMS_PER_COMMAND));
            batches.waiting.addAll(
                    Lists.partition(lines.stream().flatMap(List::stream).toList(), size));
        }
        if (lines.isEmpty() && !replaces && !options.has("r")) {
            batches.waiting.add(List.of());
        }
        return batches;
    }

    private static List<String> words(String line, boolean splitsAtBlanks) {
        List<String> words = new ArrayList<>();
        StringBuilder word = null;
        for (int index = 0; index <= line.length(); index++) {
            char c = index < line.length() ? line.charAt(index) : ' ';
            if (index == line.length() || (splitsAtBlanks && (c == ' ' || c == '\t'))) {
                Optional.ofNullable(word).map(String::valueOf).ifPresent(words::add);
                word = null;
                continue;
            }
            word = word == null ? new StringBuilder() : word;
            if (c == '"' || c == '\'') {
                int close = line.indexOf(c, index + 1);
                if (close < 0) {
                    throw new BadInputException(
                            "unmatched quote; by default quotes are special to xargs unless you use the -0 option");
                }
                word.append(line, index + 1, close);
                index = close;
            } else {
                word.append(c == '\\' && index + 1 < line.length() ? line.charAt(++index) : c);
            }
        }
        return words;
    }
}
