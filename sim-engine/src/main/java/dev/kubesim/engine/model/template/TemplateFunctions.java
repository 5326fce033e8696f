package dev.kubesim.engine.model.template;

import static dev.kubesim.engine.model.template.GoNil.NIL;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.RawText;
import dev.kubesim.engine.text.Work;
import java.net.URLEncoder;
import java.util.HexFormat;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Go's own functions, which every template may call. */
public final class TemplateFunctions {
    /** A run stops at the argument that decides this one or {@link #OR}. */
    static final TemplateFunction AND = TemplateFunction.of("any any...", call -> call.any(call.count() - 1));

    static final TemplateFunction OR = TemplateFunction.of("any any...", call -> call.any(call.count() - 1));

    static final ImmutableMap<String, TemplateFunction> BUILT_IN = ImmutableMap.<String, TemplateFunction>builder()
            .put("and", AND)
            .put("or", OR)
            .put("not", TemplateFunction.of("any", call -> !GoTypes.isTrue(call.any(0))))
            .putAll(GoComparisons.functions())
            .put("len", TemplateFunction.of(TemplateFunction.REFLECTED, call -> length(call.any(0), call.budget())))
            .put("index", TemplateFunction.of("any any...", call -> index(call.from(0), call.budget())))
            .put("slice", TemplateFunction.of("any any...", TemplateFunctions::slice))
            .put("print", TemplateFunction.of("any...", call -> GoPrinting.print(call.from(0), call.budget())))
            .put("println", TemplateFunction.of("any...", call -> GoPrinting.println(call.from(0), call.budget())))
            .put(
                    "printf",
                    TemplateFunction.of(
                                    "string any...",
                                    call -> GoPrinting.printf(call.string(0), call.from(1), call.budget()))
                            .costing(5))
            .put("html", escaping(TemplateFunctions::html))
            .put("js", escaping(TemplateFunctions::javaScript))
            .put(
                    "urlquery",
                    escaping(text ->
                            URLEncoder.encode(text, UTF_8).replace("*", "%2A").replace("%7E", "~")))
            .buildOrThrow();

    private TemplateFunctions() {}

    private static int length(Object value, Work work) {
        if (value instanceof String text) {
            work.charge(4L * text.length());
            return RawText.size(text);
        } else if (value instanceof GoMap map) {
            return map.size();
        } else if (value instanceof GoList list) {
            return list.items().size();
        } else if (value instanceof GoBytes bytes) {
            return bytes.bytes().size();
        } else if (value instanceof TemplateRun.Boxed) {
            throw new BadInputException("len of nil pointer");
        }
        throw new BadInputException(
                value == NIL
                        ? "reflect: call of reflect.Value.Type on zero Value"
                        : "len of type " + GoTypes.typeOf(value));
    }

    static GoList itemsOf(GoBytes bytes, TemplateBudget budget) {
        budget.allocateEntries(bytes.bytes().size());
        return GoList.of(
                IntStream.range(0, bytes.bytes().size())
                        .mapToObj(index -> new GoInteger(bytes.bytes().at(index), "uint8"))
                        .toList(),
                "[]uint8");
    }

    /** What the first argument holds under the keys and positions that follow it. */
    public static Object index(List<Object> arguments, Work work) {
        Object value = arguments.get(0);
        if (value == NIL) {
            throw new BadInputException("index of untyped nil");
        }
        for (Object key : arguments.subList(1, arguments.size())) {
            if (value instanceof GoMap map) {
                if (!(key instanceof String name)) {
                    throw new BadInputException(
                            key == NIL
                                    ? "value is nil; should be of type string"
                                    : "value has type " + GoTypes.typeOf(key) + "; should be string");
                }
                work.charge(map.nanosToFind(name));
                value = map.get(name);
            } else if (value instanceof GoList || value instanceof String || value instanceof GoBytes) {
                value = item(value, key, work);
            } else {
                throw new BadInputException(
                        value == NIL ? "index of nil pointer" : "can't index item of type " + GoTypes.typeOf(value));
            }
        }
        return value;
    }

    private static Object item(Object sequence, Object key, Work work) {
        int length = length(sequence, work);
        int position = position(key, length);
        if (position == length) {
            throw new BadInputException("reflect: " + GoTypes.kindOf(sequence) + " index out of range");
        } else if (sequence instanceof GoList list) {
            return list.items().get(position);
        }
        return new GoInteger(
                sequence instanceof GoBytes bytes
                        ? bytes.bytes().at(position)
                        : Byte.toUnsignedInt(RawText.encode((String) sequence)[position]),
                "uint8");
    }

    private static Object slice(TemplateCall call) {
        Object value = call.any(0);
        if (!(value instanceof String) && !(value instanceof GoList)) {
            throw new BadInputException(
                    value == NIL ? "slice of untyped nil" : "can't slice item of type " + GoTypes.typeOf(value));
        }
        int length = length(value, call.budget());
        int start = call.count() > 1 ? position(call.any(1), length) : 0;
        int end = call.count() > 2 ? position(call.any(2), length) : length;
        if (start > end) {
            throw new BadInputException("invalid slice index: " + start + " > " + end);
        }
        return value instanceof GoList list
                ? GoList.of(List.copyOf(list.items().subList(start, end)), list.type())
                : RawText.slice((String) value, start, end);
    }

    private static int position(Object index, int highest) {
        if (!(index instanceof GoInteger integer)) {
            throw new BadInputException(
                    "cannot index slice/array with " + (index == NIL ? "nil" : "type " + GoTypes.typeOf(index)));
        } else if (integer.value() < 0 || integer.value() > highest) {
            throw new BadInputException("index out of range: " + integer.value());
        }
        return (int) integer.value();
    }

    private static TemplateFunction escaping(UnaryOperator<String> escape) {
        return TemplateFunction.of("any...", call -> {
            List<Object> values = Lists.transform(call.from(0), value -> value == NIL ? "<no value>" : value);
            String text = GoPrinting.print(values, call.budget());
            call.budget().charge(40L * text.length());
            return escape.apply(text);
        });
    }

    private static String html(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&#34;")
                .replace("'", "&#39;")
                .replace('\0', '\uFFFD');
    }

    private static String javaScript(String text) {
        StringBuilder out = new StringBuilder();
        for (int index = 0; index < text.length(); index++) {
            char c = text.charAt(index);
            if (c < ' ' || "<>&=\u2028\u2029".indexOf(c) >= 0) {
                out.append("\\u").append(HexFormat.of().withUpperCase().toHexDigits(c));
            } else {
                out.append(c == '\\' || c == '\'' || c == '"' ? "\\" : "").append(c);
            }
        }
        return out.toString();
    }
}
