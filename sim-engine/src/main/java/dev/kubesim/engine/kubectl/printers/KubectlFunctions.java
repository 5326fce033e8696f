package dev.kubesim.engine.kubectl.printers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.template.TemplateFunction;
import dev.kubesim.engine.model.template.TemplateFunctions;
import dev.kubesim.engine.text.BadInputException;
import java.util.Base64;
import java.util.List;

/** What kubectl adds to the functions of a Go template. */
public final class KubectlFunctions {
    public static final ImmutableMap<String, TemplateFunction> ALL = ImmutableMap.of(
            "exists",
            TemplateFunction.lookingUp(1, KubectlFunctions::pathExists),
            "base64decode",
            TemplateFunction.of(1, arguments -> decode(arguments.get(0).asText())));

    private KubectlFunctions() {}

    private static boolean pathExists(List<Json> arguments) {
        try {
            return !TemplateFunctions.index(arguments).isNull();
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
