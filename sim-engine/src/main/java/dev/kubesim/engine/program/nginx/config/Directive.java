package dev.kubesim.engine.program.nginx.config;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One directive. In a table, the name is a row's first word. */
public record Directive(
        String name,
        List<String> arguments,
        Place place,
        @Nullable Block block) {
    public String first() {
        return arguments.get(0);
    }

    public String last() {
        return arguments.get(arguments.size() - 1);
    }

    /** "" if there are not so many. */
    public String argument(int index) {
        return index < arguments.size() ? arguments.get(index) : "";
    }

    public List<String> rest() {
        return arguments.subList(1, arguments.size());
    }

    public Block body() {
        return requireNonNull(block);
    }

    /** The value of a parameter such as "weight=2". */
    public Optional<String> parameter(String key) {
        return arguments.stream()
                .filter(argument -> argument.startsWith(key + "="))
                .map(argument -> argument.substring(key.length() + 1))
                .reduce((earlier, later) -> later);
    }

    ConfigException refuse(String template, Object... values) {
        return place.refuse(template, values);
    }

    /** As in: "root" directive is duplicate. */
    ConfigException complain(String fault) {
        return place.refuse("'%s' directive %s", name, fault);
    }
}
