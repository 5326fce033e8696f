package dev.kubesim.engine.model.template;

import com.google.common.base.Splitter;
import java.util.List;

/** A function that templates may call, with Go's types for its parameters. It refuses with a {@link BadInputException}. */
public record TemplateFunction(List<String> parameters, boolean isVariadic, int nanosPerCharacter, Body body) {
    static final String ANY = "interface {}";

    /** As {@link #ANY}, but a nil that was found in a map or a list arrives as {@link TemplateRun.Boxed}. */
    static final String REFLECTED = "reflect.Value";

    /**
     * Returns a template's value, or an {@code Integer} for an int. Its text and the items of its list are counted
     * afterwards, so one that may make far more than it was given checks the budget first.
     */
    @FunctionalInterface
    public interface Body {
        Object call(TemplateCall call);
    }

    /**
     * One that reads its strings about once, and charges any other work itself.
     *
     * @param signature such as "int string" or "map any...": Go's types, with "any", "map" and "list" for short
     */
    public static TemplateFunction of(String signature, Body body) {
        List<String> parameters = Splitter.on(' ')
                .omitEmptyStrings()
                .splitToStream(signature.replace("...", ""))
                .map(type -> switch (type) {
                    case "any" -> ANY;
                    case "map" -> GoMap.OF_ANY;
                    case "list" -> GoList.OF_ANY;
                    default -> type;
                })
                .toList();
        return new TemplateFunction(parameters, signature.endsWith("..."), 2, body);
    }

    /** With another charge for each character of the parameters that are strings. */
    public TemplateFunction costing(int nanos) {
        return new TemplateFunction(parameters, isVariadic, nanos, body);
    }

    String typeOf(int position) {
        return parameters.get(Math.min(position, parameters.size() - 1));
    }
}
