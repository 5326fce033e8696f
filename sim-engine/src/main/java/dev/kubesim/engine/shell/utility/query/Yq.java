package dev.kubesim.engine.shell.utility.query;

import com.google.common.collect.Iterables;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.SavedText;
import java.util.List;

/** The everyday syntax of the Go program, mikefarah/yq version 4. */
public final class Yq extends Utility {
    private static final List<String> JSON = List.of("json", "j");

    public Yq() {
        super(
                "yq",
                "Query and edit YAML",
                "e|exit-status i|inplace I|indent= M|no-colors n|null-input N|no-doc o|output-format= p|input-format= P|prettyPrint r|unwrapScalar");
    }

    @Override
    protected List<String> normalize(List<String> arguments) {
        return arguments.stream()
                .skip(!arguments.isEmpty() && List.of("e", "eval").contains(arguments.get(0)) ? 1 : 0)
                .map(word -> word.length() > 2 && word.startsWith("-") && word.charAt(2) == '='
                        ? word.substring(0, 2) + word.substring(3)
                        : word)
                .toList();
    }

    @Override
    protected Step run(Context context, Options options) {
        for (String format : Iterables.concat(options.values("o"), options.values("p"))) {
            if (!JSON.contains(format) && !List.of("yaml", "y", "yml").contains(format)) {
                throw new Options.UsageException("the formats supported here are yaml and json, not " + format);
            }
        }
        List<String> operands = options.operands();
        boolean hasExpression = !operands.isEmpty()
                && !operands.get(0).equals("-")
                && context.files()
                        .find(operands.get(0))
                        .filter(Inode::isRegular)
                        .isEmpty();
        Filter filter = QueryParser.parse(hasExpression ? operands.get(0) : ".", true, context);
        List<String> files = orStdin(operands.subList(hasExpression ? 1 : 0, operands.size()));
        if (options.has("i") && files.get(0).equals("-")) {
            throw new Options.UsageException(
                    "write in place flag only applicable when giving an expression and at least one file");
        }
        Values values = new Values(context, true);
        try {
            Printer printer = new Printer(values, options);
            files.forEach(file ->
                    printer.evaluate(filter, options.has("n") ? "" : SavedText.decode(readBytes(context, file))));
            context.stdout().print(options.has("i") ? "" : printer.out);
            if (options.has("e") && !printer.hasMatch) {
                throw new BadInputException("no matches found");
            } else if (options.has("i")) {
                context.files().write(files.get(0), Text.encode(printer.out.toString(), context));
            }
        } catch (QueryException e) {
            throw new BadInputException(values.text(e.value), e);
        }
        return Step.exit(0);
    }

    private static final class Printer {
        private final Values values;
        private final Options options;
        private final YamlValues yaml;
        private final StringBuilder out = new StringBuilder();
        private boolean hasMatch;

        Printer(Values values, Options options) {
            this.values = values;
            this.options = options;
            this.yaml = new YamlValues(values);
        }

        void evaluate(Filter filter, String text) {
            List<YamlValues.Document> documents = yaml.readAll(text.isBlank() ? "null" : text);
            boolean writesJson = JSON.contains(options.value("o").orElse(""));
            for (int index = 0; index < documents.size(); index++) {
                YamlValues.Document document = documents.get(index);
                List<Filter.Item> results = Scope.root(values)
                        .bind("$__document", (double) index)
                        .first(Long.MAX_VALUE, filter, Filter.Item.root(document.value()));
                out.append(results.isEmpty() || out.isEmpty() || writesJson || options.has("N") ? "" : "---\n");
                results.forEach(result -> print(result, document, writesJson));
            }
        }

        private void print(Filter.Item result, YamlValues.Document document, boolean writesJson) {
            Object value = result.value();
            int indent = Math.min(8, options.count("I", 2));
            hasMatch |= Values.isTrue(value);
            if (!(value instanceof List) && !(value instanceof Values.Fields) && (!writesJson || options.has("r"))) {
                out.append(values.charged(values.text(value))).append('\n');
            } else if (writesJson) {
                out.append(new JsonWriter(values, " ".repeat(indent), false).write(value))
                        .append('\n');
            } else {
                boolean isPlain =
                        options.has("P") || JSON.contains(options.value("p").orElse(""));
                out.append(yaml.write(
                        value,
                        result.place() == null ? null : yaml.nodeAt(document.node(), result.path()),
                        Math.max(2, indent),
                        isPlain));
            }
            Text.checkLength(out.length());
        }
    }
}
