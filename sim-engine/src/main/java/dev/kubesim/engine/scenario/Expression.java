package dev.kubesim.engine.scenario;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Maps;
import dev.kubesim.engine.kernel.WorkMeter;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.KubeObject;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.cel.CelEnvironment;
import dev.kubesim.engine.model.cel.CelProgram;
import dev.kubesim.engine.model.cel.CelValues;
import dev.kubesim.engine.model.cel.Misspellings;
import dev.kubesim.engine.model.cel.ValuesRead;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A CEL expression over a lab, which knows what it reads and so when it has to be evaluated again. */
public final class Expression implements Scenario.Test {
    public static final String HISTORY = "scenario/history";
    public static final String NETWORK = "scenario/network";

    /** One command of a person's line has ended, and the next may follow in the same instant. */
    public static final String COMMAND_END = "scenario/command-end";

    /** A command has ended, or something else has come from outside. */
    public static final String USER_ACTION = "scenario/action";

    /** A person has changed an object. */
    public static final String WRITE_BY_HAND = "scenario/write";

    /** An incident has happened, or a person has reached into a container. */
    public static final String INTERVENTION = "scenario/intervention";

    /** Something that no expression reads needs the referee: a command's request, or a forged status. */
    public static final String ATTENTION = "scenario/attention";

    static final String ANSWER = "answer";
    static final String EACH = "each";

    /** What a check may take for each object, beyond the limit on work. */
    private static final long NANOS_PER_OBJECT = 50_000;

    private record Variable(String name, Predicate<String> changesWith, BiFunction<Facts, Expression, Object> value) {
        Variable(String name, Predicate<String> changesWith, Function<Facts, Object> value) {
            this(name, changesWith, (facts, expression) -> value.apply(facts));
        }
    }

    /** @param error "" if it was evaluated to the end */
    public record Explanation(String error, Map<String, String> values) {}

    static final List<Kind<?>> KINDS = List.of(
            Kinds.POD,
            Kinds.NODE,
            Kinds.NAMESPACE,
            Kinds.SERVICE,
            Kinds.CONFIG_MAP,
            Kinds.SECRET,
            Kinds.SERVICE_ACCOUNT,
            Kinds.EVENT,
            Kinds.LIMIT_RANGE,
            Kinds.RESOURCE_QUOTA,
            Kinds.PERSISTENT_VOLUME,
            Kinds.PERSISTENT_VOLUME_CLAIM,
            Kinds.DEPLOYMENT,
            Kinds.REPLICA_SET,
            Kinds.STATEFUL_SET,
            Kinds.DAEMON_SET,
            Kinds.JOB,
            Kinds.CRON_JOB,
            Kinds.HORIZONTAL_POD_AUTOSCALER,
            Kinds.POD_DISRUPTION_BUDGET,
            Kinds.ENDPOINT_SLICE,
            Kinds.INGRESS,
            Kinds.NETWORK_POLICY,
            Kinds.STORAGE_CLASS,
            Kinds.PRIORITY_CLASS,
            Kinds.ROLE,
            Kinds.ROLE_BINDING,
            Kinds.CLUSTER_ROLE,
            Kinds.CLUSTER_ROLE_BINDING,
            Kinds.DEVICE_CLASS,
            Kinds.RESOURCE_SLICE,
            Kinds.RESOURCE_CLAIM,
            Kinds.RESOURCE_CLAIM_TEMPLATE);
    private static final List<Variable> VARIABLES = variables();
    private static final CelEnvironment ENVIRONMENT =
            CelEnvironment.of(VARIABLES.stream().map(Variable::name).toArray(String[]::new));

    private final String text;
    private final JsonObject drawn;
    private final CelProgram program;
    private final List<Variable> read;

    private Expression(String text, JsonObject drawn, CelProgram program) {
        this.text = text;
        this.drawn = program.reads("variables") ? drawn : JsonObject.EMPTY;
        this.program = program;
        this.read = VARIABLES.stream()
                .filter(variable -> program.reads(variable.name()))
                .toList();
    }

    /**
     * @param type "bool" or "list"
     * @param given the name under which it reads a text that it is given; "" for none
     */
    static Expression compile(String text, String type, String given, JsonObject drawn) {
        CelEnvironment environment =
                given.isEmpty() ? ENVIRONMENT : ENVIRONMENT.with(given, JsonObject.of("type", "string"));
        CelProgram program = environment.compile(text, Work.UNCOUNTED);
        if (!program.mayReturn(type) && !program.resultType().startsWith(type + "(")) {
            throw new BadInputException("must be " + (type.equals("bool") ? "true or false" : "a list") + ", but gives "
                    + program.resultType());
        }
        return new Expression(text, drawn, program);
    }

    /** Whether a topic tells of a change to an object, other than a heartbeat or an Event. */
    public static boolean isOfAnObject(String topic) {
        return !topic.startsWith("scenario/")
                && !topic.equals(Kinds.LEASE.resource())
                && !topic.equals(Kinds.EVENT.resource());
    }

    Optional<Misspellings.Misspelling> misspelling() {
        return program.misspelling(variable -> FactFields.of(variable, drawn));
    }

    @Override
    public boolean readsFiles() {
        return program.reads("files") || program.reads("manifests");
    }

    /** Whether it may look at what the student has typed, for which merely looking around can count. */
    public boolean readsCommands() {
        return program.reads("history") && text().contains("commands");
    }

    public String text() {
        return text;
    }

    public boolean reads(String topic) {
        return read.stream().anyMatch(variable -> variable.changesWith().test(topic));
    }

    /** An expression that reads something absent, such as an object that is yet to be made, does not hold. */
    public boolean holds(Facts facts) {
        return holds(facts, "");
    }

    /** @param given the answer to a question, or one item of a {@code forEach} */
    public boolean holds(Facts facts, String given) {
        try {
            return evaluate(facts, given, program::test);
        } catch (BadInputException | Work.Exceeded absent) {
            return false;
        }
    }

    /** @throws BadInputException if it reads something absent */
    public List<String> texts(Facts facts) {
        try {
            return evaluate(facts, "", program::evaluate).asArray().items().stream()
                    .map(Json::asText)
                    .distinct()
                    .toList();
        } catch (Work.Exceeded tooMuch) {
            throw new BadInputException(String.valueOf(tooMuch.getMessage()), tooMuch);
        }
    }

    /** For its author: what it read, and what stopped it. */
    public Explanation explain(Facts facts, String given) {
        ValuesRead values = new ValuesRead();
        String error;
        try {
            error = evaluate(facts, given, (variables, work) -> {
                program.trace(variables, work, values);
                return "";
            });
        } catch (BadInputException | Work.Exceeded absent) {
            error = String.valueOf(absent.getMessage());
        }
        return new Explanation(error, values.byPath());
    }

    private <T> T evaluate(Facts facts, String given, BiFunction<Map<String, ?>, Work, T> evaluation) {
        Map<String, Object> values = new TreeMap<>(ImmutableMap.of(ANSWER, Json.of(given), EACH, Json.of(given)));
        read.forEach(variable -> values.put(
                variable.name(), Suppliers.memoize(() -> variable.value().apply(facts, this))));
        WorkMeter meter = facts.store().meter();
        long objects = KINDS.stream().mapToLong(facts.store()::count).sum();
        return meter.limited(WorkMeter.MAX_NANOS + NANOS_PER_OBJECT * objects, () -> evaluation.apply(values, meter));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Expression that && text.equals(that.text) && drawn.equals(that.drawn);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    /** How a variable or a field names one object of a kind. "namespace" is a reserved word in CEL. */
    static String singularOf(Kind<?> kind) {
        return kind.equals(Kinds.NAMESPACE) ? "ns" : Ascii.toLowerCase(kind.name());
    }

    /** An object's key in a map: its name, behind its namespace unless that is "default". */
    public static String nameOf(KubeObject object) {
        return object.namespace().equals("default")
                ? object.name()
                : object.key().toString();
    }

    private static List<Variable> variables() {
        List<Variable> variables = new ArrayList<>();
        for (Kind<?> kind : KINDS) {
            variables.add(new Variable(
                    kind.plural(),
                    kind.resource()::equals,
                    facts -> Json.of(facts.store().list(kind))));
            variables.add(new Variable(
                    singularOf(kind),
                    kind.resource()::equals,
                    facts -> Json.of(Maps.uniqueIndex(facts.store().list(kind), Expression::nameOf))));
        }
        Predicate<String> network =
                ImmutableSet.of(NETWORK, Kinds.SERVICE.resource(), Kinds.ENDPOINT_SLICE.resource())::contains;
        variables.add(new Variable("objects", topic -> !topic.equals(Kinds.LEASE.resource()), Expression::objects));
        variables.add(new Variable("rolledOut", Kinds.DEPLOYMENT.resource()::equals, Expression::rolledOut));
        variables.add(new Variable("health", network, facts -> facts.health().get()));
        Predicate<String> containers = network.or(Kinds.POD.resource()::equals);
        variables.add(
                new Variable("running", containers, facts -> facts.containers().byWorkload()));
        variables.add(
                new Variable("serving", containers, facts -> facts.containers().byServicePort()));
        variables.add(new Variable("traffic", network, facts -> facts.traffic().get()));
        variables.add(
                new Variable("history", HISTORY::equals, facts -> facts.stage().history()));
        variables.add(new Variable("podsOf", Expression::isOfAnObject, Relations::podsOf));
        variables.add(new Variable("original", Expression::isOfAnObject, Relations::original));
        variables.add(new Variable("grants", Relations.GRANTS_CHANGE_WITH::contains, Relations::grants));
        variables.add(new Variable("variables", topic -> false, (facts, expression) -> expression.drawn));
        variables.add(new Variable(
                "files",
                USER_ACTION::equals,
                (facts, expression) -> facts.files().texts(expression.program.literals())));
        variables.add(new Variable(
                "manifests",
                USER_ACTION::equals,
                (facts, expression) -> facts.files().manifests(expression.program.literals())));
        return List.copyOf(variables);
    }

    private static Object objects(Facts facts) {
        ImmutableMap<String, Kind<Resource>> kinds =
                Maps.uniqueIndex(facts.store().kinds(), Kind::resource);
        return CelValues.lazyMap(
                kinds.keySet(),
                resource -> Json.of(facts.store().list(requireNonNull(kinds.get(resource)))),
                facts.store().meter());
    }

    /** The Deployments that want at least one Pod, and whose Pods are all up to date and available. */
    private static Json rolledOut(Facts facts) {
        return Json.of(facts.store().list(Kinds.DEPLOYMENT).stream()
                .filter(deployment ->
                        deployment.status().longInteger("observedGeneration", 0) == deployment.generation())
                .filter(deployment -> deployment.spec().integer("replicas") > 0)
                .filter(deployment -> Stream.of("replicas", "updatedReplicas", "availableReplicas")
                        .allMatch(count -> deployment.status().integer(count)
                                == deployment.spec().integer("replicas")))
                .map(Expression::nameOf)
                .toList());
    }
}
