package dev.kubesim.engine.shell.utility.query;

import dev.kubesim.engine.shell.syntax.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Parses paths, literals, strings and calls. */
final class TermParser {
    private static final Filter NULL = Filter.constant(Values.NULL);

    private final QueryText in;
    private final QueryParser parser;
    private final boolean isYq;

    TermParser(QueryText in, QueryParser parser, boolean isYq) {
        this.in = in;
        this.parser = parser;
        this.isYq = isYq;
    }

    Filter postfix() {
        Filter term = primary();
        while (true) {
            if (in.sees(".") && in.peek(1) != '.') {
                in.next();
                term = in.peek(0) == '[' ? term : field(term);
            } else if (in.take("[")) {
                term = subscript(term);
            } else if (in.take("?")) {
                term = Filters.attempt(term, Filters.EMPTY);
            } else {
                return term;
            }
        }
    }

    /** A question mark after one step of a path forgives that step alone, for each value in turn. */
    private Filter step(Filter container, Filter step) {
        return Filters.pipe(container, in.take("?") ? Filters.attempt(step, Filters.EMPTY) : step);
    }

    private Filter primary() {
        Optional<Filter> simple = in.number().map(Filter::constant).or(parser::construct);
        if (simple.isPresent()) {
            return simple.get();
        } else if (in.take("..")) {
            return Filters.call("recurse", List.of());
        } else if (in.take(".")) {
            return Names.isStart(in.peek(0)) || in.peek(0) == '"' ? field(Filter.IDENTITY) : Filter.IDENTITY;
        } else if (in.sees("\"")) {
            return string("tostring");
        } else if (in.take("@")) {
            String format = "@" + in.name("");
            return in.sees("\"") ? string(format) : Filters.call(format, List.of());
        } else if (in.take("$")) {
            return Filters.variable("$" + in.name(""));
        } else if (in.take("(")) {
            return closedBy(")", parser.pipe());
        } else if (in.take("[")) {
            return closedBy("]", Filters.array(in.sees("]") ? Filters.EMPTY : parser.pipe()));
        }
        return in.take("{") ? object() : call(in.name(""));
    }

    private Filter field(Filter container) {
        Filter name = in.sees("\"") ? string("tostring") : Filter.constant(in.name(isYq ? "-/" : ""));
        return step(container, Filters.index(Filter.IDENTITY, name));
    }

    private Filter subscript(Filter container) {
        if (in.take("]")) {
            return step(container, Filters.CHILDREN);
        }
        Filter from = in.sees(":") ? NULL : parser.pipe();
        return closedBy(
                "]",
                in.take(":")
                        ? Filters.slice(container, from, in.sees("]") ? NULL : parser.pipe())
                        : Filters.index(container, from));
    }

    private Filter call(String name) {
        List<Filter> arguments = new ArrayList<>();
        if (in.take("(")) {
            do {
                boolean isVariableName = isYq && (name.equals("env") || name.equals("strenv"));
                arguments.add(
                        isVariableName ? Filter.constant(in.name("")) : parser.pipe(!(isYq && name.equals("sub"))));
            } while (in.take(";") || in.take(","));
            in.expect(")");
        }
        return Filters.call(isYq && name.equals("sub") ? "gsub" : name, arguments);
    }

    private Filter object() {
        Filter result = Filter.constant(new Values.Fields());
        while (!in.take("}")) {
            boolean isVariable = in.take("$");
            String name = in.seesName() ? in.name("") : "";
            Filter key = !name.isEmpty() ? Filter.constant(name) : in.nested(this::postfix);
            Filter value = in.take(":")
                    ? parser.pipe(false)
                    : isVariable ? Filters.variable("$" + name) : Filters.index(Filter.IDENTITY, key);
            result = Filters.withField(result, key, value);
            if (!in.sees("}")) {
                in.expect(",");
            }
        }
        return result;
    }

    /** Each interpolated value goes through the function of that name. */
    private Filter string(String format) {
        in.next();
        Filter result = Filter.constant("");
        StringBuilder literal = new StringBuilder();
        for (char c = in.next(); c != '"'; c = in.next()) {
            if (c != '\\') {
                literal.append(c);
            } else if (in.peek(0) != '(') {
                in.appendEscape(literal);
            } else {
                in.next();
                Filter inserted = Filters.pipe(closedBy(")", parser.pipe()), Filters.call(format, List.of()));
                result =
                        Filters.binary(Filters.binary(result, "+", Filter.constant(literal.toString())), "+", inserted);
                literal.setLength(0);
            }
        }
        return Filters.binary(result, "+", Filter.constant(literal.toString()));
    }

    private Filter closedBy(String closer, Filter inner) {
        in.expect(closer);
        return inner;
    }
}
