package dev.kubesim.engine.program.chart;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.kubesim.engine.model.template.TemplateLimitException;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Work;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** A pattern of paths, in which {@code *} and {@code ?} stop at a slash. It follows every way at once, so it never backtracks. */
public final class FileGlob {
    private static final int MOST_ALTERNATIVES = 256;

    private record Part(CharMatcher characters, boolean repeats) {}

    private final List<List<Part>> alternatives;

    private FileGlob(List<List<Part>> alternatives) {
        this.alternatives = alternatives;
    }

    /** As in .helmignore: a class is negated by {@code ^}. */
    public static FileGlob plain(String pattern) {
        return new FileGlob(List.of(parts(pattern, '^')));
    }

    /** As in {@code .Files.Glob}: a class is negated by {@code !}, and there are {@code **} and <code>{a,b}</code>. */
    static FileGlob extended(String pattern, Work work) {
        List<List<Part>> alternatives = new ArrayList<>();
        Deque<String> pending = new ArrayDeque<>(List.of(pattern));
        while (!pending.isEmpty()) {
            String next = pending.pop();
            work.charge(100 + 30L * next.length());
            int close = next.indexOf('}');
            int open = close < 0 ? -1 : next.lastIndexOf('{', close);
            if (open < 0) {
                alternatives.add(parts(next, '!'));
                continue;
            }
            for (String choice : Splitter.on(',').split(next.substring(open + 1, close))) {
                if (pending.size() + alternatives.size() >= MOST_ALTERNATIVES) {
                    throw new TemplateLimitException(
                            "a pattern has more than the limit of " + MOST_ALTERNATIVES + " alternatives");
                }
                work.charge(next.length());
                pending.add(next.substring(0, open) + choice + next.substring(close + 1));
            }
        }
        return new FileGlob(alternatives);
    }

    private static List<Part> parts(String pattern, char negation) {
        List<Part> parts = new ArrayList<>();
        for (int at = 0; at < pattern.length(); ) {
            char c = pattern.charAt(at++);
            if (c == '*' && pattern.startsWith("*", at)) {
                parts.add(new Part(CharMatcher.any(), true));
                at++;
            } else if (c == '*' || c == '?') {
                parts.add(new Part(CharMatcher.isNot('/'), c == '*'));
            } else if (c == '[') {
                int close = pattern.indexOf(']', at);
                if (close <= at) {
                    throw malformed();
                }
                parts.add(new Part(characterClass(pattern.substring(at, close), negation), false));
                at = close + 1;
            } else if (c == '\\' && at == pattern.length()) {
                throw malformed();
            } else {
                parts.add(new Part(CharMatcher.is(c == '\\' ? pattern.charAt(at++) : c), false));
            }
        }
        return parts;
    }

    private static CharMatcher characterClass(String inside, char negation) {
        boolean isNegated = inside.charAt(0) == negation;
        java.util.BitSet members = new java.util.BitSet();
        for (int at = isNegated ? 1 : 0; at < inside.length(); at++) {
            char first = inside.charAt(at);
            at += at + 2 < inside.length() && inside.charAt(at + 1) == '-' ? 2 : 0;
            members.set(first, Math.max(first, inside.charAt(at) + 1));
        }
        return CharMatcher.forPredicate(c -> members.get(c) != isNegated);
    }

    private static BadInputException malformed() {
        return new BadInputException("syntax error in pattern");
    }

    public boolean matches(String path, Work work) {
        return alternatives.stream().anyMatch(parts -> matches(parts, path, work));
    }

    private static boolean matches(List<Part> parts, String path, Work work) {
        boolean[] reached = new boolean[path.length() + 1];
        reached[0] = true;
        for (Part part : parts) {
            work.charge(30 + 3L * path.length());
            boolean[] next = new boolean[reached.length];
            boolean isAlive = false;
            for (int at = 0; at < next.length; at++) {
                boolean steps = at > 0
                        && (part.repeats() ? next : reached)[at - 1]
                        && part.characters().matches(path.charAt(at - 1));
                next[at] = steps || (part.repeats() && reached[at]);
                isAlive |= next[at];
            }
            if (!isAlive) {
                return false;
            }
            reached = next;
        }
        return reached[path.length()];
    }
}
