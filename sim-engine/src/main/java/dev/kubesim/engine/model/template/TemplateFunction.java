package dev.kubesim.engine.model.template;

import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonString;
import dev.kubesim.engine.model.Trees;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Work;
import java.util.List;
import java.util.function.Function;

/**
 * A function that templates may call. It refuses its arguments with a {@link BadInputException}.
 *
 * @param nanosPerValue charged before the call for each value in its arguments; 0 for one that does not go through the maps and lists that it is given
 */
public record TemplateFunction(int fewestArguments, int nanosPerValue, Body body) {
    /** Returns anything that {@link Json#of} takes. Work beyond one pass over the arguments is its own to charge. */
    @FunctionalInterface
    public interface Body {
        Object call(List<Json> arguments, Work work);
    }

    /** One that reads its arguments once. */
    public static TemplateFunction of(int fewestArguments, Function<List<Json>, Object> body) {
        return new TemplateFunction(fewestArguments, 100, (arguments, work) -> body.apply(arguments));
    }

    /** One that only looks into its arguments, so their size costs nothing. */
    public static TemplateFunction lookingUp(int fewestArguments, Function<List<Json>, Object> body) {
        return new TemplateFunction(fewestArguments, 0, (arguments, work) -> body.apply(arguments));
    }

    Json call(List<Json> arguments, Work work) {
        if (arguments.size() < fewestArguments) {
            throw new BadInputException("wrong number of args: want " + fewestArguments + " got " + arguments.size());
        }
        for (Json argument : arguments) {
            if (argument instanceof JsonString || nanosPerValue > 0) {
                Trees.charge(work, argument, Math.max(100, nanosPerValue), 20);
            } else {
                work.charge(10);
            }
        }
        return Json.of(body.call(arguments, work));
    }
}
