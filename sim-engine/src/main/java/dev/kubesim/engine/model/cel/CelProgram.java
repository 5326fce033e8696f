package dev.kubesim.engine.model.cel;

import com.google.common.collect.ImmutableSet;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelErrorCode;
import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.ast.CelReference;
import dev.cel.common.navigation.CelNavigableAst;
import dev.cel.common.types.CelTypes;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import dev.cel.runtime.CelVariableResolver;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Work;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A compiled expression. It is immutable.
 *
 * <p>A variable's value is a tree, null, a value from {@link CelValues}, or a {@link Supplier} of one, which is asked
 * only if the expression reads it. A failure is a {@link BadInputException} such as "no such key: replicas".
 */
public final class CelProgram {
    private static final Pattern MISSING_KEY = Pattern.compile("key '(.*)' is not present in map.*+");
    private static final Pattern POSITION = Pattern.compile("^evaluation error( at <input>:\\d+)?: ");

    private static final int NANOS_TO_START = 1500;
    private static final int NANOS_TO_FAIL = 50_000;

    /** The interpreter takes any exception for a value, and goes on with the loop. */
    private static final class Cancelled extends Error {
        final RuntimeException reason;

        Cancelled(RuntimeException reason) {
            super(null, null, false, false);
            this.reason = reason;
        }
    }

    private final CelEnvironment environment;
    private final CelAbstractSyntaxTree tree;
    private final CelRuntime.Program program;
    private final Outline outline;
    private final ImmutableSet<String> variablesRead;
    final long nanosToCompile;

    CelProgram(
            CelEnvironment environment, CelAbstractSyntaxTree tree, CelRuntime.Program program, long nanosToCompile) {
        this.outline = new Outline(tree.getExpr());
        this.nanosToCompile = nanosToCompile;
        this.variablesRead =
                tree.getReferenceMap().values().stream().map(CelReference::name).collect(ImmutableSet.toImmutableSet());
        this.environment = environment;
        this.tree = tree;
        this.program = program;
    }

    /** "bool", "string", "list(int)", ..., or "dyn" where it is known only at run time. */
    public String resultType() {
        return CelTypes.format(tree.getResultType());
    }

    /** Whether the result is of this type, or may turn out to be. */
    public boolean mayReturn(String type) {
        return resultType().equals(type) || resultType().equals("dyn");
    }

    /** Whether it reads a variable, as a transition rule reads {@code oldSelf}. */
    public boolean reads(String variable) {
        return variablesRead.contains(variable);
    }

    /** The texts that are written out in it. */
    public List<String> literals() {
        return CelNavigableAst.fromAst(tree)
                .getRoot()
                .allNodes()
                .filter(node -> node.getKind() == CelExpr.ExprKind.Kind.CONSTANT)
                .map(node -> node.expr().constant())
                .filter(constant -> constant.getKind() == CelConstant.Kind.STRING_VALUE)
                .map(CelConstant::stringValue)
                .toList();
    }

    /** Evaluates it only to note what it reads, which is kept even if it fails. */
    public void trace(Map<String, ?> variables, Work work, ValuesRead read) {
        evaluateRaw(variables, work, cost -> {}, read::note);
    }

    /** The first field that it selects and that no value of its variables can have. */
    public Optional<Misspellings.Misspelling> misspelling(Function<String, Fields> fieldsOfVariable) {
        return Misspellings.first(tree.getExpr(), fieldsOfVariable);
    }

    public boolean test(Map<String, ?> variables, Work work) {
        return test(variables, work, cost -> {});
    }

    /** Also reports what the evaluation cost, even if it failed, so that many can share one budget. */
    public boolean test(Map<String, ?> variables, Work work, LongConsumer spent) {
        if (evaluateRaw(variables, work, spent) instanceof Boolean result) {
            return result;
        }
        throw new BadInputException("the expression's result is not a bool");
    }

    public Json evaluate(Map<String, ?> variables, Work work) {
        return evaluate(variables, work, cost -> {});
    }

    public Json evaluate(Map<String, ?> variables, Work work, LongConsumer spent) {
        return CelValues.toJson(evaluateRaw(variables, work, spent), work);
    }

    /** The result as CEL holds it, to be the value of another expression's variable. */
    public Object evaluateRaw(Map<String, ?> variables, Work work) {
        return evaluateRaw(variables, work, cost -> {});
    }

    private Object evaluateRaw(Map<String, ?> variables, Work work, LongConsumer spent) {
        return evaluateRaw(variables, work, spent, (node, value) -> {});
    }

    @SuppressWarnings("Immutable") // The interface asks for it, but each evaluation has a listener of its own.
    private Object evaluateRaw(
            Map<String, ?> variables, Work work, LongConsumer spent, BiConsumer<CelExpr, Object> observer) {
        Map<String, Object> converted = new LinkedHashMap<>();
        CelVariableResolver resolver =
                name -> Optional.ofNullable(environment.variables().get(name))
                        .map(schema -> converted.computeIfAbsent(
                                name, unused -> TreeViews.shielded(CelValues.of(variables.get(name), schema, work))));
        CostMeter meter = new CostMeter();
        WorkListener listener = new WorkListener(outline, work);
        work.charge(NANOS_TO_START);
        try {
            Object result = program.trace(resolver, (node, value) -> {
                try {
                    meter.callback(node, value);
                    listener.evaluated(node, value);
                    observer.accept(node, value);
                } catch (Work.Exceeded | CostMeter.Exceeded e) {
                    throw new Cancelled(e);
                }
            });
            work.charge(0);
            return result;
        } catch (Cancelled cancelled) {
            throw cancelled.reason;
        } catch (CelEvaluationException e) {
            work.charge(NANOS_TO_FAIL + 100L * String.valueOf(e.getMessage()).length());
            throw new BadInputException(describe(e), e);
        } finally {
            spent.accept(meter.cost());
        }
    }

    private static String describe(CelEvaluationException failure) {
        for (Throwable cause : com.google.common.base.Throwables.getCausalChain(failure)) {
            if (cause instanceof BadInputException) {
                return String.valueOf(cause.getMessage());
            }
        }
        String message = POSITION.matcher(String.valueOf(failure.getMessage())).replaceFirst("");
        Matcher missing = MISSING_KEY.matcher(message);
        if (missing.matches()) {
            return "no such key: " + missing.group(1);
        }
        CelErrorCode code = failure.getErrorCode();
        return switch (code) {
            case OVERLOAD_NOT_FOUND -> "no such overload";
            case DIVIDE_BY_ZERO -> "division by zero";
            case ITERATION_BUDGET_EXCEEDED -> CostMeter.EXCEEDED;
            default -> message;
        };
    }
}
