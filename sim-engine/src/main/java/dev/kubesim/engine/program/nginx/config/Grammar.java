package dev.kubesim.engine.program.nginx.config;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableListMultimap;
import dev.kubesim.engine.program.web.Version;
import dev.kubesim.engine.program.web.WordTable;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Every directive of the official build: where it may stand, what it takes, and how far it is simulated. */
final class Grammar {
    enum Treatment {
        MODELLED,
        INERT,
        NOTICED
    }

    /** One entry of directives.txt, whose head describes the words. */
    record Rule(Treatment treatment, Set<Level> levels, String counts, String kind, List<String> choices) {
        boolean opensBlock() {
            return counts.endsWith("{");
        }

        boolean takes(int count) {
            return counts.contains("+") ? count >= counts.charAt(0) - '0' : count < 10 && counts.contains("" + count);
        }

        boolean mayRepeat() {
            return kind.equals("any") || kind.equals("choices");
        }
    }

    private static final ImmutableListMultimap<String, Rule> RULES = load();

    private Grammar() {}

    /** One for each module that has a directive of this name. */
    static List<Rule> rulesOf(String name, Version version) {
        boolean exists = switch (name) {
            case "http2" -> version.isAtLeast(1, 25, 1);
            case "http3" -> version.isAtLeast(1, 25, 0);
            case "ssl" -> !version.isAtLeast(1, 25, 1);
            default -> true;
        };
        return exists ? RULES.get(name) : List.of();
    }

    private static ImmutableListMultimap<String, Rule> load() {
        ImmutableListMultimap.Builder<String, Rule> rules = ImmutableListMultimap.builder();
        for (List<String> words : WordTable.read(Grammar.class, "directives.txt")) {
            Rule rule = ruleOf(words);
            words.subList(4, words.size()).forEach(name -> rules.put(name, rule));
        }
        return rules.build();
    }

    private static Rule ruleOf(List<String> words) {
        Set<Level> levels = words.get(1).equals("any")
                ? EnumSet.allOf(Level.class)
                : EnumSet.copyOf(Splitter.on(',')
                        .splitToStream(Ascii.toUpperCase(words.get(1)))
                        .map(Level::valueOf)
                        .toList());
        List<String> kind = Splitter.on(CharMatcher.anyOf("=|")).splitToList(words.get(3));
        return new Rule(
                Treatment.valueOf(Ascii.toUpperCase(words.get(0))),
                levels,
                words.get(2),
                kind.get(0),
                kind.subList(1, kind.size()));
    }
}
