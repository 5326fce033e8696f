package dev.kubesim.engine.program.sprig;

import static dev.kubesim.engine.model.template.GoNil.NIL;

import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.model.Trees;
import dev.kubesim.engine.model.template.GoJson;
import dev.kubesim.engine.model.template.TemplateCall;
import dev.kubesim.engine.model.template.TemplateLimitException;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Work;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Sprig's JSON. */
public final class JsonFunctions {
    private static final Pattern ESCAPE = Pattern.compile("\\\\(\\\\|u003c|u003e|u0026)");

    private JsonFunctions() {}

    static void addTo(FunctionTable table) {
        table.add("mustToJson", "any", call -> write(call, ""));
        table.add("mustToPrettyJson", "any", call -> write(call, "  "));
        table.add("toJson", "any", call -> orElse(() -> write(call, ""), error -> ""));
        table.add("toPrettyJson", "any", call -> orElse(() -> write(call, "  "), error -> ""));
        table.add("toRawJson mustToRawJson", "any", call -> withoutHtmlEscapes(write(call, ""), call.budget()));
        table.add("mustFromJson", "string", JsonFunctions::read);
        table.add("fromJson", "string", call -> orElse(() -> read(call), error -> NIL));
    }

    /** For the functions that answer an error of Go's with a value. */
    public static Object orElse(Supplier<Object> attempt, Function<String, Object> answer) {
        try {
            return attempt.get();
        } catch (TemplateLimitException e) {
            throw e;
        } catch (BadInputException e) {
            return answer.apply(String.valueOf(e.getMessage()));
        }
    }

    private static String write(TemplateCall call, String indent) {
        Json tree = GoJson.encode(call.any(0), call.budget());
        Trees.charge(call.budget(), tree, 200, 10);
        return JsonText.indented(tree, indent);
    }

    private static Object read(TemplateCall call) {
        return GoJson.decode(JsonScanner.parse(call.string(0), call.budget()), call.budget());
    }

    private static String withoutHtmlEscapes(String json, Work work) {
        work.charge(30L * json.length());
        return ESCAPE.matcher(json)
                .replaceAll(escape -> escape.group(1).equals("\\")
                        ? "$0"
                        : Character.toString(Integer.parseInt(escape.group(1).substring(1), 16)));
    }
}
