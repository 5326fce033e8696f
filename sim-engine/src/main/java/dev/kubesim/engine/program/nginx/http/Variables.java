package dev.kubesim.engine.program.nginx.http;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import com.google.re2j.Matcher;
import dev.kubesim.engine.program.nginx.config.Block;
import dev.kubesim.engine.program.nginx.config.Directive;
import dev.kubesim.engine.program.nginx.config.Expression;
import dev.kubesim.engine.program.nginx.config.Severity;
import dev.kubesim.engine.program.nginx.config.Units;
import dev.kubesim.engine.program.nginx.config.VariableNames;
import dev.kubesim.engine.program.web.Wording;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Regexes;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The values of one request's variables, and the groups of the last expression that matched. */
final class Variables {
    private static final int MAX_DEPTH = 50;

    private final Request request;
    private final Map<String, String> assigned = new TreeMap<>();
    private List<String> groups = List.of();
    private int depth;

    Variables(Request request) {
        this.request = request;
    }

    String get(String name) {
        return find(name).orElse("");
    }

    /** Empty where a log shows "-". */
    Optional<String> find(String name) {
        if (name.length() == 1 && Units.number(name) > 0) {
            return Optional.of(
                    groups.stream().skip(Units.number(name)).findFirst().orElse(""));
        } else if (assigned.containsKey(name)) {
            return Optional.of(assigned.get(name));
        }
        Directive map = request.configuration.maps().get(name);
        if (map != null) {
            return Optional.of(evaluate(name, map));
        } else if (VariableNames.isBuiltIn(name)) {
            return Optional.ofNullable(new BuiltInVariables(request).find(name));
        } else if (request.block.flag("uninitialized_variable_warn", true)) {
            assigned.put(name, "");
            request.log(Severity.WARN, Wording.of("using uninitialized '%s' variable", name), "");
        }
        return Optional.of("");
    }

    void set(String name, String value) {
        if (name.equals("args")) {
            request.query = value;
            request.isInternal = true;
        } else {
            assigned.put(name, value);
        }
    }

    /** Remembers the groups if it does. One that cannot be compiled has had its notice, and matches nothing. */
    boolean matches(Expression expression, String text) {
        Matcher matcher;
        try {
            matcher = Regexes.matcher(expression.compile(request.work()), text, request.work());
        } catch (BadInputException unsimulated) {
            return false;
        }
        if (!matcher.find()) {
            return false;
        }
        groups = IntStream.rangeClosed(0, matcher.groupCount())
                .mapToObj(group -> Strings.nullToEmpty(matcher.group(group)))
                .toList();
        matcher.pattern()
                .namedGroups()
                .forEach((name, group) -> assigned.put(Ascii.toLowerCase(name), groups.get(group)));
        return true;
    }

    private String evaluate(String name, Directive map) {
        if (depth == MAX_DEPTH) {
            request.log(Severity.ERROR, Wording.of("cycle while evaluating variable '%s'", name), "");
            assigned.put(name, "");
            return "";
        }
        depth++;
        String key = map.arguments().size() == 1 ? request.client : request.expand(map.first());
        String value = switch (map.name()) {
            case "geo" -> Tables.byAddress(map.body(), key, request.work());
            case "split_clients" -> Tables.byShare(map.body(), key, request.work());
            default ->
                request.expand(rowFor(map.body(), key).map(Directive::first).orElse(""));
        };
        depth--;
        if (!map.body().has("volatile")) {
            assigned.put(name, value);
        }
        return value;
    }

    /** A plain key comes first, then a wildcard, then the first expression that matches. */
    private Optional<Directive> rowFor(Block table, String key) {
        request.work().charge(150L * table.directives().size());
        List<Directive> rows = table.directives().stream()
                .filter(row -> !row.arguments().isEmpty() && !row.name().equals("default"))
                .toList();
        return rows.stream()
                .filter(row -> !row.name().startsWith("~")
                        && Ascii.equalsIgnoreCase(
                                row.name().substring(row.name().startsWith("\\") ? 1 : 0), key))
                .findFirst()
                .or(() -> rows.stream()
                        .filter(row -> table.has("hostnames") && Servers.fit(row.name(), Ascii.toLowerCase(key)) > 0)
                        .max(Comparator.comparingInt(row -> Servers.fit(row.name(), Ascii.toLowerCase(key)))))
                .or(() -> rows.stream()
                        .filter(row -> !key.isEmpty()
                                && row.name().startsWith("~")
                                && matches(Expression.afterTilde(row.name()), key))
                        .findFirst())
                .or(() -> table.own("default").stream().findFirst());
    }
}
