package dev.kubesim.engine.scenario;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Maps;
import dev.kubesim.engine.kernel.WorkMeter;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.KubeObject;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.cel.CelEnvironment;
import dev.kubesim.engine.model.cel.CelProgram;
import dev.kubesim.engine.model.cel.CelValues;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A CEL expression over a lab, which knows what it reads and so when it has to be evaluated again. */
public final class Expression {
    public static final String HISTORY = "scenario/history";
    public static final String NETWORK = "scenario/network";

    /** A command has ended, or something else has come from outside. */
    public static final String USER_ACTION = "scenario/action";

    /** What a check may take for each object, beyond the limit on work. */
    private static final long NANOS_PER_OBJECT = 50_000;

    private record Variable(String name, Predicate<String> changesWith, Function<Facts, Object> value) {}

    private static final List<Kind<?>> KINDS = List.of(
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

    private final CelProgram program;
    private final List<Variable> read;

    private Expression(CelProgram program) {
        this.program = program;
        this.read = VARIABLES.stream()
                .filter(variable -> program.reads(variable.name()))
                .toList();
    }

    static Expression compile(String text) {
        CelProgram program = ENVIRONMENT.compile(text, Work.UNCOUNTED);
        if (!program.mayReturn("bool")) {
            throw new BadInputException("must be true or false, but gives " + program.resultType());
        }
        return new Expression(program);
    }

    public boolean reads(String topic) {
        return read.stream().anyMatch(variable -> variable.changesWith().test(topic));
    }

    /** An expression that reads something absent, such as an object that is yet to be made, does not hold. */
    public boolean holds(Facts facts) {
        Map<String, Supplier<Object>> values = new TreeMap<>();
        read.forEach(variable -> values.put(
                variable.name(), Suppliers.memoize(() -> variable.value().apply(facts))));
        try {
            WorkMeter meter = facts.store().meter();
            long objects = KINDS.stream().mapToLong(facts.store()::count).sum();
            return meter.limited(WorkMeter.MAX_NANOS + NANOS_PER_OBJECT * objects, () -> program.test(values, meter));
        } catch (BadInputException | Work.Exceeded absent) {
            return false;
        }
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
            // "namespace" is a reserved word in CEL.
            String singular = kind.equals(Kinds.NAMESPACE) ? "ns" : Ascii.toLowerCase(kind.name());
            variables.add(new Variable(
                    kind.plural(),
                    kind.resource()::equals,
                    facts -> Json.of(facts.store().list(kind))));
            variables.add(new Variable(
                    singular,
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
        return List.copyOf(variables);
    }

    private static Object objects(Facts facts) {
        ImmutableMap<String, Kind<Resource>> kinds =
                Maps.uniqueIndex(facts.store().kinds(), Kind::resource);
        return CelValues.lazyObject(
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
