package dev.kubesim.engine.program.nginx.config;

import com.google.common.collect.ImmutableMap;
import java.util.List;

/** What a location is for. */
public record Match(Kind kind, String name) {
    static final Match NONE = new Match(Kind.PREFIX, "");

    public enum Kind {
        PREFIX,
        /** "^~", after which no expression is tried. */
        FINAL_PREFIX,
        EXACT,
        EXPRESSION,
        CASELESS_EXPRESSION,
        NAMED
    }

    private static final ImmutableMap<String, Kind> MODIFIERS = ImmutableMap.of(
            "=", Kind.EXACT, "^~", Kind.FINAL_PREFIX, "~*", Kind.CASELESS_EXPRESSION, "~", Kind.EXPRESSION);

    static Match of(List<String> arguments, Place place) {
        String first = arguments.get(0);
        if (arguments.size() == 2) {
            Kind kind = MODIFIERS.get(first);
            if (kind == null) {
                throw place.refuse("invalid location modifier '%s'", first);
            }
            return new Match(kind, arguments.get(1));
        }
        return MODIFIERS.entrySet().stream()
                .filter(modifier -> first.startsWith(modifier.getKey()))
                .map(modifier -> new Match(
                        modifier.getValue(), first.substring(modifier.getKey().length())))
                .findFirst()
                .orElse(new Match(first.startsWith("@") ? Kind.NAMED : Kind.PREFIX, first));
    }

    public boolean isExpression() {
        return kind == Kind.EXPRESSION || kind == Kind.CASELESS_EXPRESSION;
    }

    public boolean isPrefix() {
        return kind == Kind.PREFIX || kind == Kind.FINAL_PREFIX;
    }

    public Expression expression() {
        return new Expression(name, kind == Kind.CASELESS_EXPRESSION);
    }

    void requireFitsIn(Match outer, Place place) {
        if (outer.kind == Kind.EXACT || outer.kind == Kind.NAMED) {
            String what = outer.kind == Kind.EXACT ? "exact" : "named";
            throw place.refuse("location '%s' cannot be inside the %s location '%s'", name, what, outer.name);
        } else if (kind == Kind.NAMED) {
            throw place.refuse("named location '%s' can be on the server level only", name);
        } else if (!isExpression() && !name.startsWith(outer.name)) {
            throw place.refuse("location '%s' is outside location '%s'", name, outer.name);
        }
    }
}
