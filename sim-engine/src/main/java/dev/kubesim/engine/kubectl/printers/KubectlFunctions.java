package dev.kubesim.engine.kubectl.printers;

import static dev.kubesim.engine.model.template.GoNil.NIL;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.model.template.TemplateCall;
import dev.kubesim.engine.model.template.TemplateFunction;
import dev.kubesim.engine.model.template.TemplateFunctions;
import dev.kubesim.engine.text.BadInputException;
import java.util.Base64;

/** What kubectl adds to the functions of a Go template. */
public final class KubectlFunctions {
    public static final ImmutableMap<String, TemplateFunction> ALL = ImmutableMap.of(
            "exists",
            TemplateFunction.of("any any...", KubectlFunctions::pathExists),
            "base64decode",
            TemplateFunction.of("string", call -> decode(call.string(0))).costing(10));

    private KubectlFunctions() {}

    private static boolean pathExists(TemplateCall call) {
        try {
            return TemplateFunctions.index(call.from(0), call.budget()) != NIL;
        } catch (BadInputException absent) {
            return false;
        }
    }

    private static String decode(String text) {
        try {
            return new String(Base64.getDecoder().decode(text), UTF_8);
        } catch (IllegalArgumentException e) {
            throw new BadInputException("base64 decode failed: illegal base64 data", e);
        }
    }
}
