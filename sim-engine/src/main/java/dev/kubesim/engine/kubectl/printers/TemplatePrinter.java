package dev.kubesim.engine.kubectl.printers;

import dev.kubesim.engine.kubectl.client.LocalFiles;
import dev.kubesim.engine.model.GoValues;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonPath;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.model.Trees;
import dev.kubesim.engine.model.template.GoTemplate;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Prints through a JSONPath or a Go template. */
final class TemplatePrinter {
    private static final String MORE = ". Printing more information for debugging the template:\n\ttemplate was:\n\t\t";

    private final Context context;
    private final String source;
    private final Consumer<JsonObject> printer;

    TemplatePrinter(Context context, String format, String argument, boolean allowsMissingKeys) {
        if (argument.isEmpty()) {
            throw new BadInputException("template format specified but no template given");
        }
        this.context = context;
        this.source = format.endsWith("file") ? LocalFiles.readText(context, argument) : argument;
        boolean isPath = format.startsWith("jsonpath");
        context.charge(300L * source.length());
        try {
            if (isPath) {
                JsonPath path = allowsMissingKeys
                        ? JsonPath.parse(source)
                        : JsonPath.parse(source).strict();
                printer = object -> printPath(path, format.endsWith("as-json"), object);
            } else {
                GoTemplate template = GoTemplate.parse("output", source, KubectlFunctions.ALL);
                printer = object -> printTemplate(template, allowsMissingKeys, object);
            }
        } catch (BadInputException e) {
            throw new BadInputException(
                    "error parsing " + (isPath ? "jsonpath " : "template ") + source + ", " + e.getMessage() + "\n", e);
        }
    }

    void print(JsonObject object) {
        printer.accept(object);
    }

    private void printPath(JsonPath path, boolean asJson, JsonObject object) {
        String text;
        try {
            text = asJson
                    ? path.results(object, context).stream()
                            .map(values -> {
                                Trees.charge(context, Json.of(values), 200, 4);
                                return JsonText.indented(Json.of(values), "    ") + "\n";
                            })
                            .collect(Collectors.joining())
                    : path.print(object, context);
        } catch (BadInputException e) {
            Trees.charge(context, object, 300, 30);
            throw new BadInputException(
                    "error executing jsonpath " + GoStrings.quote(source) + ": Error executing template: "
                            + e.getMessage() + MORE + source + "\n\tobject given to jsonpath engine was:\n\t\t"
                            + GoValues.source(object, "string") + "\n\n\n",
                    e);
        }
        context.stdout().print(text);
    }

    private void printTemplate(GoTemplate template, boolean allowsMissingKeys, JsonObject object) {
        StringBuilder out = new StringBuilder();
        try {
            template.run(object, allowsMissingKeys, out, context);
        } catch (BadInputException e) {
            Trees.charge(context, object, 300, 10);
            context.stdout()
                    .print(out + "Error executing template: " + e.getMessage() + MORE + source
                            + "\n\traw data was:\n\t\t" + object + "\n\tobject given to template engine was:\n\t\t"
                            + GoValues.format(object) + "\n\n");
            throw new BadInputException(
                    "error executing template " + GoStrings.quote(source) + ": " + e.getMessage(), e);
        }
        context.stdout().print(out);
    }
}
