package dev.kubesim.engine.model.template;

import dev.kubesim.engine.model.GoValues;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonBoolean;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonNumber;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonString;
import dev.kubesim.engine.model.Trees;
import dev.kubesim.engine.model.template.Syntax.Jump;
import dev.kubesim.engine.model.template.Syntax.Operand;
import dev.kubesim.engine.model.template.Syntax.Pipeline;
import dev.kubesim.engine.model.template.Syntax.Statement;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One run of a template. A missing value is JSON's null. */
final class TemplateRun {
    private static final int MAX_DEPTH = 200;

    private record Binding(String name, Json value) {}

    private final GoTemplate template;
    private final boolean allowsMissingKeys;
    private final StringBuilder out;
    private final Work work;
    private final List<Binding> bindings = new ArrayList<>();
    private int depth;
    private int steps;
    private long characters;

    TemplateRun(GoTemplate template, boolean allowsMissingKeys, StringBuilder out, Work work) {
        this.work = work;
        this.template = template;
        this.allowsMissingKeys = allowsMissingKeys;
        this.out = out;
    }

    void include(String name, Json dot) {
        work.charge(name.length());
        List<Statement> statements = template.definition(name);
        if (statements == null) {
            throw failure("template " + GoStrings.quote(name) + " not defined");
        }
        int scope = bindings.size();
        bindings.add(new Binding("$", dot));
        run(statements, dot);
        leave(scope);
    }

    private @Nullable Jump run(List<Statement> statements, Json dot) {
        if (++depth > MAX_DEPTH) {
            throw failure("exceeded maximum template depth (" + MAX_DEPTH + ")");
        }
        int scope = bindings.size();
        Jump jump = null;
        for (int index = 0; index < statements.size() && jump == null; index++) {
            jump = run(statements.get(index), dot);
        }
        leave(scope);
        depth--;
        return jump;
    }

    private @Nullable Jump run(Statement statement, Json dot) {
        spend(0);
        if (statement instanceof Syntax.Text text) {
            print(text.text());
        } else if (statement instanceof Syntax.Action action) {
            Json value = assign(action.pipeline(), dot);
            if (action.pipeline().variables().isEmpty()) {
                Trees.charge(work, value, 100, 2);
                print(value.isNull() ? "<no value>" : GoValues.format(value));
            }
        } else if (statement instanceof Syntax.Include include) {
            include(include.name(), include.pipeline() == null ? JsonNull.NULL : assign(include.pipeline(), dot));
        } else if (statement instanceof Syntax.Branch branch) {
            int scope = bindings.size();
            Jump jump = branch.keyword().equals("range") ? range(branch, dot) : choose(branch, dot);
            leave(scope);
            return jump;
        }
        return statement instanceof Jump jump ? jump : null;
    }

    private @Nullable Jump choose(Syntax.Branch branch, Json dot) {
        Json value = assign(branch.pipeline(), dot);
        return TemplateFunctions.isTrue(value)
                ? run(branch.body(), branch.keyword().equals("with") ? value : dot)
                : run(branch.otherwise(), dot);
    }

    private @Nullable Jump range(Syntax.Branch branch, Json dot) {
        Json source = evaluate(branch.pipeline(), dot);
        if (source instanceof JsonString || source instanceof JsonBoolean) {
            throw failure(branch.pipeline().commands().get(0), "range can't iterate over " + source.asText());
        }
        long count = source instanceof JsonNumber number
                ? number.longValue()
                : source.asObject().size() + source.asArray().size();
        List<String> names = branch.pipeline().variables();
        int scope = bindings.size();
        for (int index = 0; index < count; index++) {
            spend(0);
            Json key = Json.of(source instanceof JsonObject object ? object.keyAt(index) : index);
            Json item = source instanceof JsonObject object
                    ? object.valueAt(index)
                    : source instanceof JsonArray array ? array.get(index) : key;
            leave(scope);
            for (int position = 0; position < names.size(); position++) {
                bindings.add(new Binding(names.get(position), position == names.size() - 1 ? item : key));
            }
            if (run(branch.body(), item) == Jump.BREAK) {
                break;
            }
        }
        return count <= 0 ? run(branch.otherwise(), dot) : null;
    }

    private Json assign(Pipeline pipeline, Json dot) {
        Json value = evaluate(pipeline, dot);
        for (String name : pipeline.variables()) {
            if (pipeline.declares()) {
                bindings.add(new Binding(name, value));
            } else {
                bindings.set(indexOf(name), new Binding(name, value));
            }
        }
        return value;
    }

    private Json evaluate(Pipeline pipeline, Json dot) {
        List<Operand> piped = List.of();
        Json value = JsonNull.NULL;
        for (Syntax.Command command : pipeline.commands()) {
            work.charge(100 + 5L * command.operands().size());
            List<Operand> arguments = new ArrayList<>(command.operands());
            Operand first = arguments.remove(0);
            arguments.addAll(piped);
            if (first instanceof Syntax.Function function) {
                value = call(function.name(), arguments, command, dot);
            } else if (arguments.isEmpty()) {
                value = evaluate(first, command, dot);
            } else {
                throw failure(command, "can't give argument to non-function");
            }
            piped = List.of(new Syntax.Literal(value));
        }
        return value;
    }

    private Json call(String function, List<Operand> operands, Syntax.Command command, Json dot) {
        TemplateFunction definition = template.function(function);
        List<Json> arguments = new ArrayList<>();
        for (Operand operand : operands) {
            Json argument = evaluate(operand, command, dot);
            if (definition.equals(TemplateFunctions.isTrue(argument) ? TemplateFunctions.OR : TemplateFunctions.AND)) {
                return argument;
            }
            arguments.add(argument);
        }
        Json result;
        try {
            result = definition.call(arguments, work);
        } catch (BadInputException e) {
            throw failure(command, "error calling " + function + ": " + e.getMessage());
        }
        spend(result instanceof JsonString string ? string.value().length() : 0);
        return result;
    }

    private Json evaluate(Operand operand, Syntax.Command command, Json dot) {
        spend(0);
        if (operand instanceof Syntax.Literal literal) {
            return literal.value();
        } else if (operand instanceof Syntax.Variable variable) {
            return variable.name().equals(".")
                    ? dot
                    : bindings.get(indexOf(variable.name())).value();
        } else if (operand instanceof Syntax.Function function) {
            return call(function.name(), List.of(), command, dot);
        } else if (operand instanceof Syntax.Fields fields) {
            Json value = evaluate(fields.start(), command, dot);
            for (String name : fields.names()) {
                work.charge(20L + name.length());
                if (!(value instanceof JsonObject) && !value.isNull()) {
                    throw failure(command, "can't evaluate field " + name + " in type interface {}");
                } else if (!allowsMissingKeys && !value.asObject().has(name)) {
                    throw failure(command, "map has no entry for key " + GoStrings.quote(name));
                }
                value = value.asObject().get(name);
            }
            return value;
        }
        return assign((Pipeline) operand, dot);
    }

    private int indexOf(String name) {
        for (int index = bindings.size() - 1; index >= 0; index--) {
            steps++;
            work.charge(5 + name.length() / 8);
            if (bindings.get(index).name().equals(name)) {
                return index;
            }
        }
        throw failure("undefined variable: " + name);
    }

    private void leave(int scope) {
        bindings.subList(scope, bindings.size()).clear();
    }

    private void print(String text) {
        spend(text.length());
        out.append(text);
    }

    private void spend(int moreCharacters) {
        work.charge(30L + moreCharacters);
        characters += moreCharacters;
        if (++steps > GoTemplate.MAX_STEPS || characters > GoTemplate.MAX_OUTPUT) {
            throw failure("a run is limited to " + GoTemplate.MAX_STEPS + " steps and " + GoTemplate.MAX_OUTPUT
                    + " characters");
        }
    }

    private BadInputException failure(String problem) {
        return new BadInputException("template: " + template.name() + ": " + problem);
    }

    private BadInputException failure(Syntax.Command command, String problem) {
        String source = template.source();
        int column = command.offset() - source.lastIndexOf('\n', command.offset()) - 1;
        return new BadInputException("template: " + template.name() + ":" + GoTemplate.lineAt(source, command.offset())
                + ":" + column + ": executing " + GoStrings.quote(template.name()) + " at <" + command.source() + ">: "
                + problem);
    }
}
