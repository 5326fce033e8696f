package dev.kubesim.engine.kubectl.printers;

import com.google.common.base.Ascii;
import dev.kubesim.engine.apiserver.schema.Encoder;
import dev.kubesim.engine.kubectl.cli.Arguments;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.text.Cut;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.model.Trees;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Prints objects in the format that {@code -o} names; with none, as "deployment.apps/web created". */
public final class ObjectPrinter {
    public static final Flag OUTPUT = Flag.text(
            "output,o",
            "Print as json, yaml, name, jsonpath=..., jsonpath-as-json=... or go-template=...; get also has wide and custom-columns=...");
    public static final Flag TEMPLATE =
            Flag.text("template", "The template, or its file, for -o go-template and -o jsonpath.");
    public static final Flag ALLOW_MISSING = Flag.bool(
                    "allow-missing-template-keys", "Let a template name fields that are not there.")
            .byDefault("true");
    public static final Flag SHOW_MANAGED_FIELDS =
            Flag.bool("show-managed-fields", "Keep metadata.managedFields in JSON and YAML.");
    public static final List<Flag> FLAGS = List.of(OUTPUT, TEMPLATE, ALLOW_MISSING, SHOW_MANAGED_FIELDS);

    private static final List<String> TEMPLATE_FORMATS = List.of(
            "go-template",
            "go-template-file",
            "template",
            "templatefile",
            "jsonpath",
            "jsonpath-as-json",
            "jsonpath-file");
    private static final String INDENT = "    ";

    private final Context context;
    private final Arguments arguments;
    private final String format;
    private final @Nullable TemplatePrinter template;
    private boolean printedYaml;

    /** @param otherFormats those that the command prints by itself */
    public ObjectPrinter(Context context, Arguments arguments, List<String> otherFormats) {
        this.context = context;
        this.arguments = arguments;
        String output = arguments.text(OUTPUT);
        String source = output.contains("=") ? Cut.at('=', output).after() : arguments.text(TEMPLATE);
        format = output.isEmpty() && !source.isEmpty()
                ? "go-template"
                : Ascii.toLowerCase(Cut.at('=', output).before());
        Set<String> allowed = new TreeSet<>(List.of("json", "yaml", "name"));
        allowed.addAll(TEMPLATE_FORMATS);
        allowed.addAll(otherFormats);
        if (!format.isEmpty() && !allowed.contains(format)) {
            throw new BadInputException("unable to match a printer suitable for the output format "
                    + GoStrings.quote(output) + ", allowed formats are: " + String.join(",", allowed));
        }
        template = TEMPLATE_FORMATS.contains(format)
                ? new TemplatePrinter(context, format, source, arguments.isOn(ALLOW_MISSING))
                : null;
    }

    /** The format's name, without its template; "" if none was asked for. */
    public String format() {
        return format;
    }

    /** Whether whole objects are shown rather than their names. */
    public boolean showsObjects() {
        return !format.isEmpty() && !format.equals("name");
    }

    /** "deployment.apps/web". */
    public static String nameOf(JsonObject object) {
        String name = object.object("metadata").string("name");
        return typeOf(object.string("apiVersion"), object.string("kind")) + "/" + (name.isEmpty() ? "<unknown>" : name);
    }

    /** "deployment.apps". */
    public static String typeOf(String apiVersion, String kind) {
        int slash = apiVersion.indexOf('/');
        return Ascii.toLowerCase(kind) + (slash < 0 ? "" : "." + apiVersion.substring(0, slash));
    }

    /** @param typed whether JSON has the field order of Kubernetes' types, as it has when kubectl built the object */
    public void print(JsonObject object, String operation, boolean typed) {
        if (template != null) {
            template.print(object);
        } else if (format.equals("json")) {
            context.stdout().print(json(object, typed));
        } else if (format.equals("yaml")) {
            context.stdout().print((printedYaml ? "---\n" : "") + YamlText.write(shown(object), context));
            printedYaml = true;
        } else {
            context.stdout()
                    .println(nameOf(object) + (format.isEmpty() && !operation.isEmpty() ? " " + operation : ""));
        }
    }

    /** Each prints a part of the List, and a command may pause between them. */
    public List<Runnable> partsOfList(List<JsonObject> items, JsonObject metadata) {
        JsonObject list = JsonObject.of("apiVersion", "v1", "kind", "List", "metadata", metadata);
        if (showsObjects() && (template != null || items.isEmpty())) {
            return List.of(() -> print(list.with("items", items), "", false));
        }
        return IntStream.range(0, items.size())
                .<Runnable>mapToObj(index -> () -> {
                    if (showsObjects()) {
                        printPart(list.with("items", List.of(items.get(index))), index == 0, index == items.size() - 1);
                    } else {
                        print(items.get(index), "", false);
                    }
                })
                .toList();
    }

    /** Writes a List of one item, and leaves out what comes only before the first or after the last. */
    private void printPart(JsonObject list, boolean isFirst, boolean isLast) {
        boolean isJson = format.equals("json");
        String text = isJson ? json(list, false) : YamlText.write(shown(list), context);
        String opening = isJson ? "\"items\": [\n" : "items:\n";
        int start = isFirst ? 0 : text.indexOf(opening) + opening.length();
        int end = isLast ? text.length() : text.lastIndexOf(isJson ? "\n" + INDENT + "]," : "\nkind: List");
        context.stdout().print(text.substring(start, end) + (isLast ? "" : isJson ? ",\n" : "\n"));
    }

    private String json(JsonObject object, boolean typed) {
        JsonObject shown = shown(object);
        Trees.charge(context, shown, 200, 4);
        return (typed ? Encoder.indented(shown, INDENT) : JsonText.indented(shown, INDENT)) + "\n";
    }

    public boolean hasPrintedYaml() {
        return printedYaml;
    }

    /** For a command that printed objects in an earlier step. */
    public void continueStream() {
        printedYaml = true;
    }

    private JsonObject shown(JsonObject object) {
        return arguments.isOn(SHOW_MANAGED_FIELDS)
                ? object
                : withoutManagedFields(object).updateEach("items", ObjectPrinter::withoutManagedFields);
    }

    public static JsonObject withoutManagedFields(JsonObject object) {
        return object.updateIfPresent("metadata", metadata -> metadata.without("managedFields"));
    }
}
