package dev.kubesim.engine.program.nettools;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import dev.kubesim.engine.text.NotSimulatedException;
import dev.kubesim.engine.text.Work;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** curl's ways to name many URLs in one: {@code [1-10]} and {@code {a,b}}. */
final class UrlGlobs {
    private static final int MAX_URLS = 1000;
    private static final Pattern GLOB = Pattern.compile("\\[(\\d{1,9})-(\\d{1,9})]|\\{([^{}]*+)}");

    private UrlGlobs() {}

    static List<String> expand(List<String> typed, Work work) {
        Deque<String> open = new ArrayDeque<>(typed);
        List<String> urls = new ArrayList<>();
        while (!open.isEmpty()) {
            String url = open.removeFirst();
            work.charge(100 + 20L * url.length());
            Matcher glob = GLOB.matcher(url);
            if (!glob.find()) {
                urls.add(url);
                continue;
            }
            for (String choice : Lists.reverse(choices(glob))) {
                work.charge(url.length());
                open.addFirst(url.substring(0, glob.start()) + choice + url.substring(glob.end()));
            }
            if (open.size() + urls.size() > Math.max(MAX_URLS, typed.size())) {
                throw new NotSimulatedException("a pattern for more than " + MAX_URLS + " URLs is not simulated");
            }
        }
        return urls;
    }

    private static List<String> choices(Matcher glob) {
        if (glob.group(3) != null) {
            return Splitter.on(',').limit(MAX_URLS + 1).splitToList(glob.group(3));
        }
        return IntStream.rangeClosed(Integer.parseInt(glob.group(1)), Integer.parseInt(glob.group(2)))
                .limit(MAX_URLS + 1)
                .mapToObj(number ->
                        Strings.padStart(Integer.toString(number), glob.group(1).length(), '0'))
                .toList();
    }
}
