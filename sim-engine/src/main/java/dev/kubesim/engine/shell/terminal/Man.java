package dev.kubesim.engine.shell.terminal;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import dev.kubesim.engine.shell.interpreter.ShellProgram;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Launch;
import dev.kubesim.engine.shell.process.Program;
import dev.kubesim.engine.shell.process.ProgramTable;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** {@code man}. A page is made of what a program says of itself, so it lists only what a lab has. */
final class Man implements Program {
    static final String SUMMARY = "Show what a command does here, and its options";

    private static final String OPTIONS = "k|apropos f|whatis";
    private static final int NO_PAGE = 16;
    private static final String INDENT = "       ";

    @Override
    public Step run(Context context) {
        Options options = Utility.options(context, OPTIONS);
        List<String> names = options.operands().stream()
                .dropWhile(word -> word.matches("[1-8]") && options.operands().size() > 1)
                .toList();
        SortedMap<String, String> summaries = summaries(context);
        if (names.isEmpty()) {
            context.stderr().println("What manual page do you want?\nFor example, try 'man man'.");
            return Step.exit(1);
        } else if (options.has("k") || options.has("f")) {
            return search(names, options.has("k"), summaries, context);
        }
        // As "man git log" shows git-log.
        String name = String.join("-", names);
        if (!summaries.containsKey(name)) {
            context.notice("man: a lab has pages only for the commands that help lists, one at a time");
            context.stderr().println("No manual entry for " + name);
            return Step.exit(NO_PAGE);
        }
        context.stdout()
                .print(Ascii.toUpperCase(name) + "(1)\n\nNAME\n" + INDENT + name + " - " + summaries.get(name) + "\n");
        return describe(name, context);
    }

    @Override
    public List<String> optionNames() {
        return Options.describe(OPTIONS);
    }

    private static Step describe(String name, Context context) {
        ProgramTable programs = context.processes().programs();
        List<String> options =
                programs.find(name).map(entry -> entry.program().optionNames()).orElse(List.of());
        if (!options.isEmpty()) {
            context.stdout().print(section("OPTIONS IN A LAB", options));
        }
        for (ProgramTable.Entry entry : programs.addedToTerminal()) {
            for (String verb : entry.program().verbs().keySet()) {
                if (name.equals(entry.name()) || name.equals(pageOf(entry, verb))) {
                    String words = name.equals(entry.name()) ? name : entry.name() + " " + verb;
                    context.stdout().print("\nDESCRIPTION\n");
                    return Step.replaceWith(Launch.of(Splitter.on(' ').splitToList(words + " --help")));
                }
            }
        }
        return Step.exit(0);
    }

    private static Step search(List<String> words, boolean isLoose, Map<String, String> summaries, Context context) {
        boolean hasFound = false;
        for (String word : words) {
            context.charge(summaries.size() * (200L + 50L * word.length()));
            String sought = Ascii.toLowerCase(word);
            List<String> lines = summaries.entrySet().stream()
                    .filter(page -> isLoose
                            ? Ascii.toLowerCase(page.getKey() + " " + page.getValue())
                                    .contains(sought)
                            : page.getKey().equals(word))
                    .map(page -> page.getKey() + " (1) - " + page.getValue())
                    .toList();
            lines.forEach(context.stdout()::println);
            hasFound |= !lines.isEmpty();
            if (lines.isEmpty()) {
                context.stderr().println(word + ": nothing appropriate.");
            }
        }
        return Step.exit(hasFound ? 0 : NO_PAGE);
    }

    private static SortedMap<String, String> summaries(Context context) {
        ProgramTable programs = context.processes().programs();
        SortedMap<String, String> all = new TreeMap<>(ShellProgram.builtins());
        programs.standardNames()
                .forEach(name ->
                        all.putIfAbsent(name, programs.find(name).orElseThrow().summary()));
        for (ProgramTable.Entry entry : programs.addedToTerminal()) {
            all.put(entry.name(), entry.summary());
            entry.program().verbs().forEach((verb, summary) -> all.put(pageOf(entry, verb), summary));
        }
        all.values().removeIf(String::isEmpty);
        context.charge(1000L * all.size());
        return all;
    }

    private static String pageOf(ProgramTable.Entry entry, String verb) {
        return entry.name() + "-" + verb.replace(' ', '-');
    }

    private static String section(String title, List<String> lines) {
        return lines.stream()
                .map(line -> INDENT + line + "\n")
                .collect(Collectors.joining("", "\n" + title + "\n", ""));
    }
}
