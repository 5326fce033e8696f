package dev.kubesim.engine.program.chart;

import static dev.kubesim.engine.model.template.GoNil.NIL;

import dev.kubesim.engine.model.template.GoList;
import dev.kubesim.engine.model.template.GoMap;
import dev.kubesim.engine.model.template.GoPrinting;
import dev.kubesim.engine.model.template.GoStruct;
import dev.kubesim.engine.model.template.GoTypes;
import dev.kubesim.engine.model.template.TemplateBudget;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;

/** {@code toToml}: plain values first, then tables, each indented by its depth. A nil is left out. */
final class TomlWriter {
    private static final Pattern BARE_KEY = Pattern.compile("[A-Za-z0-9_-]+");
    private static final String ESCAPED = "\"\\\b\t\n\f\r";
    private static final String ESCAPES = "\"\\btnfr";

    private final TemplateBudget budget;
    private final StringBuilder out = new StringBuilder();

    private TomlWriter(TemplateBudget budget) {
        this.budget = budget;
    }

    static String write(Object value, TemplateBudget budget) {
        TomlWriter writer = new TomlWriter(budget);
        if (value == NIL) {
            throw new BadInputException("reflect: call of reflect.Value.Type on zero Value");
        } else if (value instanceof GoMap map) {
            writer.table(map, "", 0);
        } else if (isTables(value)) {
            throw new BadInputException("toml: top-level values must be Go maps or structs");
        } else {
            writer.inline(value, 0);
        }
        return writer.out.toString();
    }

    private void table(GoMap map, String prefix, int depth) {
        GoTypes.checkDepth(depth);
        String indent = "  ".repeat(depth);
        for (String key : keysInOrder(map)) {
            Object value = map.get(key);
            String path = prefix + key(key);
            if (value instanceof GoMap inner) {
                print((depth == 0 && !out.isEmpty() ? "\n" : "") + indent + "[" + path + "]\n");
                table(inner, path + ".", depth + 1);
            } else if (isTables(value)) {
                for (Object item : ((GoList) value).items()) {
                    print((out.isEmpty() ? "" : "\n") + indent + "[[" + path + "]]\n");
                    table((GoMap) item, path + ".", depth + 1);
                }
            } else {
                print(indent + key(key) + " = ");
                inline(value, depth);
                print("\n");
            }
        }
    }

    private void inline(Object value, int depth) {
        GoTypes.checkDepth(depth);
        String separator = "";
        if (value instanceof GoMap map) {
            print("{");
            for (String key : keysInOrder(map)) {
                print(separator + key(key) + " = ");
                inline(map.get(key), depth + 1);
                separator = ", ";
            }
            print("}");
        } else if (value instanceof GoList list) {
            print("[");
            for (Object item : list.items()) {
                print(separator);
                inline(item, depth + 1);
                separator = ", ";
            }
            print("]");
        } else if (value == NIL) {
            throw new BadInputException("toml: cannot encode array with nil element");
        } else {
            String text = GoPrinting.text(value, budget);
            boolean lacksPoint = value instanceof Double && !text.contains(".") && !text.contains("e");
            print(
                    value instanceof String || value instanceof GoStruct
                            ? quoted(text)
                            : lacksPoint ? text + ".0" : text);
        }
    }

    private List<String> keysInOrder(GoMap map) {
        List<String> plain = new ArrayList<>();
        List<String> tables = new ArrayList<>();
        map.entries().forEach((key, value) -> {
            budget.charge(200 + map.nanosToFind(key));
            if (!GoTypes.isNil(value)) {
                (value instanceof GoMap || isTables(value) ? tables : plain).add(key);
            }
        });
        plain.addAll(tables);
        return plain;
    }

    private static boolean isTables(Object value) {
        return value instanceof GoList list
                && !list.items().isEmpty()
                && list.items().stream().allMatch(GoMap.class::isInstance);
    }

    private String key(String key) {
        budget.charge(10L * key.length());
        return BARE_KEY.matcher(key).matches() ? key : quoted(key);
    }

    private String quoted(String text) {
        budget.charge(20L * text.length());
        StringBuilder quoted = new StringBuilder("\"");
        for (int index = 0; index < text.length(); index++) {
            char c = text.charAt(index);
            if (ESCAPED.indexOf(c) >= 0) {
                quoted.append('\\').append(ESCAPES.charAt(ESCAPED.indexOf(c)));
            } else if (c < ' ' || c == 0x7f) {
                quoted.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else {
                quoted.append(c);
            }
        }
        return quoted.append('"').toString();
    }

    private void print(String text) {
        budget.charge(50);
        budget.append(out, text);
    }
}
