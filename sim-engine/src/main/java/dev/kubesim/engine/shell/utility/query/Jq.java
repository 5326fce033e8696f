package dev.kubesim.engine.shell.utility.query;

import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

public final class Jq extends Utility {
    private static final int USAGE = 2;
    private static final int DOES_NOT_COMPILE = 3;
    private static final int NO_OUTPUT = 4;
    private static final int FAILED = 5;

    /** What lasts while it follows a stream, such as that of {@code kubectl get -w -o json}. */
    @Stored("jq")
    private static final class Progress {
        String unparsed = "";
        int verdict = NO_OUTPUT;
        boolean hasFailed;
    }

    public Jq() {
        super(
                "jq",
                "Query and reshape JSON",
                "c|compact-output C|color-output e|exit-status j|join-output M|monochrome-output n|null-input r|raw-output"
                        + " R|raw-input s|slurp S|sort-keys arg= argjson= indent= tab");
    }

    /** {@code --arg} takes two words, which travel as one. */
    @Override
    protected List<String> normalize(List<String> arguments) {
        List<String> words = new ArrayList<>();
        for (int index = 0; index < arguments.size(); index++) {
            boolean isPair =
                    List.of("--arg", "--argjson").contains(arguments.get(index)) && index + 2 < arguments.size();
            words.add(
                    isPair
                            ? arguments.get(index) + "=" + arguments.get(++index) + "=" + arguments.get(++index)
                            : arguments.get(index));
        }
        return words;
    }

    @Override
    protected int troubleExitCode() {
        return USAGE;
    }

    @Override
    protected Step run(Context context, Options options) {
        try {
            return process(
                    context,
                    options,
                    QueryParser.parse(
                            options.operands().isEmpty()
                                    ? "."
                                    : options.operands().get(0),
                            false,
                            context));
        } catch (QueryText.SyntaxError e) {
            context.stderr().println("jq: error: " + e.getMessage() + "\njq: 1 compile error");
            return Step.exit(DOES_NOT_COMPILE);
        }
    }

    private static Step process(Context context, Options options, Filter filter) {
        Values values = new Values(context, false);
        Scope scope = variables(Scope.root(values), options);
        Progress progress = context.state(Progress.class).orElseGet(Progress::new);
        List<String> files = orStdin(options.operands().stream().skip(1).toList());
        boolean streams = files.equals(List.of("-")) && !options.has("s") && !options.has("R");
        if (options.has("n")) {
            boolean readsInputs =
                    options.operands().stream().limit(1).anyMatch(expression -> expression.contains("inputs"));
            apply(
                    filter,
                    Values.NULL,
                    readsInputs ? scope.bind("$__inputs", readAll(files, options, values)) : scope,
                    options,
                    progress);
        } else if (!streams) {
            readAll(files, options, values).forEach(input -> apply(filter, input, scope, options, progress));
        } else {
            String text = progress.unparsed + Text.decode(context.stdin().read(), context);
            Text.checkLength(text.length());
            int whole = context.stdin().isAtEnd() ? text.length() : text.lastIndexOf('\n') + 1;
            JsonReader.Prefix prefix = JsonReader.read(text.substring(0, whole), values);
            prefix.values().forEach(input -> apply(filter, input, scope, options, progress));
            progress.unparsed = prefix.rest() + text.substring(whole);
            if (!context.stdin().isAtEnd()) {
                return Step.await(Wait.input(), progress);
            } else if (!prefix.rest().isEmpty()) {
                context.stderr().println("jq: " + prefix.fault());
                progress.hasFailed = true;
            }
        }
        return Step.exit(progress.hasFailed ? FAILED : options.has("e") ? progress.verdict : 0);
    }

    private static Scope variables(Scope root, Options options) {
        Scope scope = root;
        for (Options.Given given : options.given()) {
            int equals = given.value().indexOf('=');
            if (given.name().startsWith("arg") && equals >= 0) {
                String text = given.value().substring(equals + 1);
                scope = scope.bind(
                        "$" + given.value().substring(0, equals),
                        given.name().equals("arg")
                                ? text
                                : JsonReader.readAll(text, root.values()).stream()
                                        .findFirst()
                                        .orElse(Values.NULL));
            }
        }
        return scope;
    }

    private static List<Object> readAll(List<String> files, Options options, Values values) {
        String text =
                files.stream().map(file -> readText(values.context(), file)).collect(Collectors.joining());
        if (options.has("R")) {
            return options.has("s") ? List.of(text) : List.copyOf(Text.lines(text, values.context()));
        }
        return options.has("s") ? List.<Object>of(JsonReader.readAll(text, values)) : JsonReader.readAll(text, values);
    }

    private static void apply(Filter filter, Object input, Scope scope, Options options, Progress progress) {
        Context context = scope.values().context();
        String indent =
                options.has("c") ? "" : options.has("tab") ? "\t" : " ".repeat(Math.min(7, options.count("indent", 2)));
        context.charge(200);
        JsonWriter writer = new JsonWriter(scope.values(), indent, options.has("S"));
        try {
            scope.each(filter, Filter.Item.root(input), result -> {
                context.stdout()
                        .print(
                                result instanceof String text && (options.has("r") || options.has("j"))
                                        ? text
                                        : writer.write(result));
                context.stdout().print(options.has("j") ? "" : "\n");
                progress.verdict = Values.isTrue(result) ? 0 : 1;
            });
        } catch (QueryException e) {
            context.stderr().println("jq: error: " + scope.values().text(e.value));
            progress.hasFailed = true;
        }
    }
}
