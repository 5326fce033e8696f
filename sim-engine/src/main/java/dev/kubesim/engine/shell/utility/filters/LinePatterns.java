package dev.kubesim.engine.shell.utility.filters;

import com.google.re2j.Matcher;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.syntax.Names;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.text.Regex;
import dev.kubesim.engine.text.Regexes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The patterns of one {@code grep}. */
final class LinePatterns {
    private static final String SHOWN = "shown";

    record Span(int start, int end) {}

    private final List<Regex> patterns;
    private final boolean wholeWords;
    private final boolean wholeLines;

    LinePatterns(List<String> sources, Regex.Dialect dialect, Options options, Context context) {
        wholeWords = options.has("w");
        wholeLines = options.has("x");
        patterns = sources.stream()
                .map(source -> Regex.compile(
                        dialect == Regex.Dialect.PERL ? withoutLookaround(source) : source,
                        dialect,
                        options.has("i"),
                        context))
                .toList();
    }

    /** The matches from left to right: all of them, or just enough to tell whether there is one. */
    List<Span> matches(String line, boolean findsAll) {
        List<Span> spans = new ArrayList<>();
        for (Regex pattern : patterns) {
            Matcher matcher = pattern.matcher(line);
            int group = findsAll ? pattern.namedGroups().getOrDefault(SHOWN, 0) : 0;
            while ((findsAll || spans.isEmpty()) && Regexes.findNext(matcher, line)) {
                if (isAcceptable(line, matcher.start(), matcher.end()) && matcher.start(group) >= 0) {
                    spans.add(new Span(matcher.start(group), matcher.end(group)));
                }
            }
        }
        spans.sort(Comparator.comparingInt(Span::start).thenComparingInt(span -> -span.end()));
        List<Span> matches = new ArrayList<>();
        int covered = 0;
        for (Span span : spans) {
            if (span.start() >= covered) {
                matches.add(span);
                covered = span.end();
            }
        }
        return matches;
    }

    private boolean isAcceptable(String line, int start, int end) {
        if (wholeLines) {
            return start == 0 && end == line.length();
        }
        return !wholeWords
                || ((start == 0 || !Names.isPart(line.charAt(start - 1)))
                        && (end == line.length() || !Names.isPart(line.charAt(end))));
    }

    /** RE2 cannot look around, but at the ends of a pattern that only says which part of the match to show. */
    private static String withoutLookaround(String source) {
        int keep = source.indexOf("\\K");
        int behindEnd = source.startsWith("(?<=") ? source.indexOf(')') : -1;
        String before = keep >= 0 ? source.substring(0, keep) : behindEnd > 0 ? source.substring(4, behindEnd) : "";
        String rest = source.substring(keep >= 0 ? keep + 2 : behindEnd + 1);
        int ahead = rest.endsWith(")") ? rest.lastIndexOf("(?=") : -1;
        return "(?:" + before + ")(?P<" + SHOWN + ">"
                + (ahead < 0 ? rest + ")" : rest.substring(0, ahead) + ")(?:" + rest.substring(ahead + 3));
    }
}
