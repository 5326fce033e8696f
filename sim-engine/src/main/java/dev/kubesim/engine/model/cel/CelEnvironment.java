package dev.kubesim.engine.model.cel;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import com.google.re2j.Pattern;
import dev.cel.bundle.Cel;
import dev.cel.bundle.CelBuilder;
import dev.cel.bundle.CelFactory;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelIssue;
import dev.cel.common.CelOptions;
import dev.cel.common.CelValidationException;
import dev.cel.common.CelValidationResult;
import dev.cel.extensions.CelExtensions;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelEvaluationException;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Trees;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.NotSimulatedException;
import dev.kubesim.engine.text.Work;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The variables that an expression may use. Environments are values, and what they compile is shared by the whole JVM.
 *
 * @param variables each with the OpenAPI schema of its value; the empty schema allows anything
 */
public record CelEnvironment(ImmutableSortedMap<String, JsonObject> variables) {
    private static final int MAX_EXPRESSION_LENGTH = 100_000;
    private static final int MAX_NESTING = 100;
    private static final int MAX_ITERATIONS = 200_000;
    private static final int MAX_ERRORS = 100;
    private static final long MAX_NANOS_TO_CHECK = 250_000_000;
    private static final int NANOS_PER_COMPILER = 2_000_000;
    private static final int MAX_CACHED_CHARACTERS = 2_000_000;

    /** What a short expression's program weighs in the cache, in characters. */
    private static final int PROGRAM_WEIGHT = 1000;

    private static final Pattern NAMED_FORMAT =
            Pattern.compile("\\bformat\\.(named|dns1\\w+|qualifiedName|labelValue|uri|uuid|byte|date|datetime)\\(");

    private static final CelOptions OPTIONS = CelOptions.current()
            .enableHeterogeneousNumericComparisons(true)
            .maxExpressionCodePointSize(MAX_EXPRESSION_LENGTH)
            .maxParseRecursionDepth(MAX_NESTING)
            .comprehensionMaxIterations(MAX_ITERATIONS)
            .build();

    private record Source(CelEnvironment environment, String expression) {
        Object checking() {
            return List.of(this);
        }
    }

    private static final Cache<CelEnvironment, Cel> COMPILERS =
            CacheBuilder.newBuilder().maximumSize(64).build();
    private static final Cache<Source, CelProgram> PROGRAMS = CacheBuilder.newBuilder()
            .maximumWeight(MAX_CACHED_CHARACTERS)
            .<Source, CelProgram>weigher(
                    (source, program) -> PROGRAM_WEIGHT + source.expression().length())
            .build();

    /** Variables of any type. */
    public static CelEnvironment of(String... names) {
        return new CelEnvironment(ImmutableSortedMap.copyOf(Maps.toMap(List.of(names), name -> JsonObject.EMPTY)));
    }

    /** Adds a variable whose fields and types are checked at compile time against a structural schema. */
    public CelEnvironment with(String name, JsonObject schema) {
        SortedMap<String, JsonObject> more = new TreeMap<>(variables);
        more.put(name, schema);
        return new CelEnvironment(ImmutableSortedMap.copyOfSorted(more));
    }

    /** The same for a variable that is a CEL optional. Its value is null or absent for {@code optional.none()}. */
    public CelEnvironment withOptional(String name, JsonObject schema) {
        return with(name, JsonObject.of("type", SchemaTypes.OPTIONAL, "items", schema));
    }

    /** @throws BadInputException with the compiler's message: "ERROR: &lt;input&gt;:1:5: undefined field 'x'" and the line */
    public CelProgram compile(String expression, Work work) {
        work.chargeOnce(this, NANOS_PER_COMPILER);
        variables.values().forEach(schema -> Trees.charge(work, schema, 50, 0));
        return load(new Source(this, expression), work);
    }

    private CelProgram load(Source source, Work work) {
        work.chargeOnce(source, nanosToParse(source.expression()));
        CelProgram program = PROGRAMS.getIfPresent(source);
        if (program == null) {
            program = compileAfresh(source, work);
            PROGRAMS.put(source, program);
        }
        work.chargeOnce(source.checking(), program.nanosToCompile);
        return program;
    }

    /** For an expression that was compiled when it was stored. It is nearly always cached, so it costs a fraction. */
    public CelProgram recall(String expression, Work work) {
        work.charge(500L + expression.length());
        Source source = new Source(this, expression);
        work.chargeOnce(source, nanosToParse(expression) / 10);
        return load(source, Work.UNCOUNTED);
    }

    private static long nanosToParse(String expression) {
        return 300_000 + 2500L * Math.min(expression.length(), MAX_EXPRESSION_LENGTH);
    }

    private CelProgram compileAfresh(Source source, Work work) {
        String expression = source.expression();
        Cel cel = COMPILERS.asMap().computeIfAbsent(this, CelEnvironment::newCompiler);
        try {
            CelAbstractSyntaxTree parsed = treeOf(cel.parse(expression), expression, work);
            long nanos = new Outline(parsed.getExpr()).nanosToCheck();
            if (nanos > MAX_NANOS_TO_CHECK) {
                work.charge(nanosToParse(expression));
                throw new BadInputException(
                        "ERROR: the expression is too complex to check: split it up (the limit is about 3,000 operations)");
            }
            work.chargeOnce(source.checking(), nanos);
            CelValidationResult checked = cel.check(parsed);
            work.charge(checked.hasError() ? nanos : 0);
            CelAbstractSyntaxTree tree = treeOf(checked, expression, work);
            return new CelProgram(this, tree, cel.createProgram(tree), nanos);
        } catch (CelValidationException | CelEvaluationException e) {
            throw new BadInputException("ERROR: " + e.getMessage(), e);
        }
    }

    /** A failure is never cached, so it is paid for each time. Each error shows its line, so only the first are kept. */
    private static CelAbstractSyntaxTree treeOf(CelValidationResult result, String expression, Work work)
            throws CelValidationException {
        if (result.hasError()) {
            work.charge(nanosToParse(expression) + 20_000L * result.getErrors().size());
            refuseIfLacking(expression, result);
            throw new BadInputException(result.getErrors().stream()
                    .limit(MAX_ERRORS)
                    .map(CelEnvironment::inKubernetesWords)
                    .map(issue -> expression.isEmpty()
                            ? "ERROR: <input>:1:0: " + issue.getMessage()
                            : issue.toDisplayString(result.getSource()))
                    .collect(Collectors.joining("\n")));
        }
        return result.getAst();
    }

    private static void refuseIfLacking(String expression, CelValidationResult result) {
        String error = result.getErrors().get(0).getMessage();
        if (error.startsWith("undeclared reference to 'format")
                && NAMED_FORMAT.matcher(expression).find()) {
            throw new NotSimulatedException("CEL's format library is not simulated");
        } else if (error.contains("overload for 'string' applied to '(net.")) {
            throw new NotSimulatedException("CEL's string() of an IP or a CIDR is not simulated");
        }
    }

    /** Kubernetes compiles with cel-go, which words two common errors differently. */
    private static CelIssue inKubernetesWords(CelIssue issue) {
        String message = issue.getMessage().replaceFirst(" \\(candidates: .*", "");
        boolean syntax = Stream.of("mismatched input", "extraneous input", "no viable", "missing ", "token recognition")
                .anyMatch(message::startsWith);
        return CelIssue.formatError(issue.getSourceLocation(), syntax ? "Syntax error: " + message : message);
    }

    private Cel newCompiler() {
        SchemaTypes types = new SchemaTypes();
        CelBuilder builder =
                CelFactory.plannerCelBuilder().setOptions(OPTIONS).setStandardMacros(CelStandardMacro.STANDARD_MACROS);
        variables.forEach((name, schema) -> builder.addVar(name, types.declare(name, schema)));
        Library.addAll(builder);
        return builder.setTypeProvider(types)
                .addCompilerLibraries(CelExtensions.bindings())
                .build();
    }
}
