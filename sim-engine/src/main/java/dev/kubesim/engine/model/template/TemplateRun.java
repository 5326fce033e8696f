package dev.kubesim.engine.model.template;

import static dev.kubesim.engine.model.template.GoNil.NIL;
import static java.util.Objects.requireNonNull;

import dev.kubesim.engine.model.template.GoTemplate.MissingKey;
import dev.kubesim.engine.model.template.Syntax.Definition;
import dev.kubesim.engine.model.template.Syntax.Jump;
import dev.kubesim.engine.model.template.Syntax.Pipeline;
import dev.kubesim.engine.model.template.Syntax.Statement;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One run of one template: its statements and its variables. */
final class TemplateRun {
    /**
     * A value as it lies in a map or a list of any type, until it has been through a pipeline. That is why {@code
     * .a.b} fails where {@code a} is nil, and {@code (.a).b} does not.
     */
    record Boxed(Object value) {
        static Object open(Object value) {
            return value instanceof Boxed boxed ? boxed.value() : value;
        }
    }

    private record Binding(String name, Object value) {}

    private final GoTemplate template;
    private final Definition definition;
    private final MissingKey missingKey;
    private final TemplateBudget budget;
    private final StringBuilder out;
    private final List<Binding> bindings = new ArrayList<>();
    private final PipelineEvaluation evaluation;
    private Syntax.@Nullable Place place;

    private TemplateRun(
            GoTemplate template,
            Definition definition,
            MissingKey missingKey,
            TemplateBudget budget,
            StringBuilder out) {
        this.template = template;
        this.definition = definition;
        this.missingKey = missingKey;
        this.budget = budget;
        this.out = out;
        this.evaluation = new PipelineEvaluation(this, missingKey);
    }

    static void start(
            GoTemplate template,
            String name,
            Object dot,
            MissingKey missingKey,
            TemplateBudget budget,
            StringBuilder out) {
        Definition definition = template.definition(name, budget);
        if (definition == null) {
            throw new BadInputException("template: no template " + GoStrings.quote(name) + " associated with template "
                    + GoStrings.quote(template.name()));
        }
        TemplateRun run = new TemplateRun(template, definition, missingKey, budget, out);
        run.declare("$", dot);
        run.run(definition.body(), dot);
    }

    String capture(GoTemplate other, String name, Object dot) {
        StringBuilder captured = new StringBuilder();
        // The way through a function takes as much of the stack as two more blocks.
        budget.descend();
        budget.descend();
        start(other, name, dot, missingKey, budget, captured);
        budget.ascend();
        budget.ascend();
        return captured.toString();
    }

    private @Nullable Jump run(List<Statement> statements, Object dot) {
        budget.descend();
        Jump jump = null;
        for (int index = 0; index < statements.size() && jump == null; index++) {
            budget.step();
            Statement statement = statements.get(index);
            if (statement instanceof Syntax.Text text) {
                budget.append(out, text.text());
            } else if (statement instanceof Syntax.Action action) {
                print(action.pipeline(), evaluation.evaluate(action.pipeline(), dot));
            } else if (statement instanceof Syntax.Include include) {
                include(include, dot);
            } else if (statement instanceof Syntax.Branch branch) {
                int scope = bindings.size();
                jump = branch.keyword().equals("range") ? range(branch, dot) : choose(branch, dot);
                leave(scope);
            } else {
                jump = (Jump) statement;
            }
        }
        budget.ascend();
        return jump;
    }

    private void print(Pipeline pipeline, Object value) {
        if (pipeline.variables().isEmpty()) {
            Object shown = value == NIL ? "<no value>" : value instanceof GoStruct struct ? struct.printed() : value;
            GoVerb.PLAIN.write(shown, out, budget);
        }
    }

    private void include(Syntax.Include include, Object dot) {
        at(include);
        if (template.definition(include.name(), budget) == null) {
            throw failure("template " + GoStrings.quote(include.name()) + " not defined");
        }
        Object inner = include.pipeline() == null ? NIL : evaluation.evaluate(include.pipeline(), dot);
        start(template, include.name(), inner, missingKey, budget, out);
    }

    private @Nullable Jump choose(Syntax.Branch branch, Object dot) {
        Object value = evaluation.evaluate(branch.pipeline(), dot);
        return GoTypes.isTrue(value)
                ? run(branch.body(), branch.keyword().equals("with") ? value : dot)
                : run(branch.otherwise(), dot);
    }

    private @Nullable Jump range(Syntax.Branch branch, Object dot) {
        Object value = evaluation.evaluate(branch.pipeline(), dot);
        Object source = value instanceof GoBytes bytes ? TemplateFunctions.itemsOf(bytes, budget) : value;
        boolean goesOn = true;
        if (source instanceof GoMap map) {
            // The body may change the map. What it removes is skipped, and what it adds is not visited.
            budget.charge(20L * map.size());
            for (String key : List.copyOf(map.entries().keySet())) {
                budget.charge(map.nanosToFind(key));
                if (map.has(key)
                        && !iterate(branch, key, map.holdsAnyType() ? new Boxed(map.get(key)) : map.get(key))) {
                    return null;
                }
                goesOn = false;
            }
            return goesOn ? run(branch.otherwise(), dot) : null;
        } else if (source instanceof GoList list) {
            for (int index = 0; goesOn && index < list.items().size(); index++) {
                Object item = list.items().get(index);
                goesOn = iterate(
                        branch, GoInteger.of(index), list.type().equals(GoList.OF_ANY) ? new Boxed(item) : item);
            }
            return list.items().isEmpty() ? run(branch.otherwise(), dot) : null;
        } else if (source instanceof GoInteger count) {
            if (branch.pipeline().variables().size() > 1) {
                throw failure("can't use " + count.value() + " to iterate over more than one variable");
            }
            for (long index = 0; goesOn && index < count.value(); index++) {
                goesOn = iterate(branch, NIL, new GoInteger(index, count.type()));
            }
            return count.value() <= 0 ? run(branch.otherwise(), dot) : null;
        } else if (source != NIL) {
            throw failure("range can't iterate over " + GoPrinting.text(source, budget));
        }
        return run(branch.otherwise(), dot);
    }

    /** False after a break. */
    private boolean iterate(Syntax.Branch branch, Object key, Object item) {
        budget.step();
        List<String> names = branch.pipeline().variables();
        for (int position = 0; position < names.size(); position++) {
            assign(names.get(position), position == names.size() - 1 ? item : key);
        }
        int scope = bindings.size();
        Jump jump = run(branch.body(), item);
        leave(scope);
        return jump != Jump.BREAK;
    }

    void declare(String name, Object value) {
        bindings.add(new Binding(name, value));
    }

    void assign(String name, Object value) {
        bindings.set(indexOf(name), new Binding(name, value));
    }

    Object variable(String name) {
        return bindings.get(indexOf(name)).value();
    }

    private int indexOf(String name) {
        for (int index = bindings.size() - 1; index >= 0; index--) {
            budget.charge(5 + name.length() / 8);
            if (bindings.get(index).name().equals(name)) {
                return index;
            }
        }
        throw failure("undefined variable: " + name);
    }

    private void leave(int scope) {
        while (bindings.size() > scope) {
            bindings.remove(bindings.size() - 1);
        }
    }

    GoTemplate template() {
        return template;
    }

    TemplateBudget budget() {
        return budget;
    }

    /** Where the next failure is reported. */
    void at(Syntax.Place current) {
        place = current;
    }

    BadInputException failure(String problem) {
        return new BadInputException(placed(problem));
    }

    /** A failure of a function keeps its cause, so that a caller can show the chain of includes. */
    BadInputException failure(String function, BadInputException cause) {
        return new BadInputException(placed("error calling " + function + ": " + cause.getMessage()), cause);
    }

    private String placed(String problem) {
        Syntax.Place current = requireNonNull(place);
        budget.allocate(problem.length());
        budget.charge(20_000L + 2L * current.offset());
        return "template: " + definition.source().placeOf(current.offset()) + ": executing "
                + GoStrings.quote(definition.name()) + " at <" + current + ">: " + problem;
    }
}
