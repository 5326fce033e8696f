package dev.kubesim.engine.apiserver.tables;

import static dev.kubesim.engine.apiserver.tables.Cells.NONE;
import static dev.kubesim.engine.apiserver.tables.Cells.UNSET;
import static dev.kubesim.engine.apiserver.tables.Cells.join;
import static dev.kubesim.engine.apiserver.tables.Cells.labels;
import static dev.kubesim.engine.apiserver.tables.Cells.or;
import static dev.kubesim.engine.apiserver.tables.Cells.orNone;
import static dev.kubesim.engine.apiserver.tables.Cells.selector;
import static dev.kubesim.engine.apiserver.tables.Cells.since;
import static dev.kubesim.engine.apiserver.tables.TablePrinter.named;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.model.CronJob;
import dev.kubesim.engine.model.HorizontalPodAutoscaler;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Resource;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Workloads, their autoscalers and their budgets. */
final class WorkloadTables {
    static final TablePrinter SCALE = named().typed(
                    "Desired", "integer", scale -> scale.spec().integer("replicas"))
            .typed("Available", "integer", status("replicas"))
            .age();

    private WorkloadTables() {}

    static ImmutableMap<String, TablePrinter> printers() {
        return ImmutableMap.<String, TablePrinter>builder()
                .put("deployments.apps", withSelector(deployments()))
                .put("replicasets.apps", withSelector(replicas()))
                .put(
                        "replicationcontrollers",
                        withContainers(replicas(), Resource::spec)
                                .wide("Selector", object -> labels(object.spec().object("selector"))))
                .put(
                        "statefulsets.apps",
                        withContainers(
                                named().text("Ready", WorkloadTables::readyOfDesired)
                                        .age(),
                                Resource::spec))
                .put("daemonsets.apps", withSelector(daemonSets()))
                .put(
                        "controllerrevisions.apps",
                        named().text("Controller", WorkloadTables::controller)
                                .text("Revision", object -> object.json().longInteger("revision", 0))
                                .age())
                .put("jobs.batch", withSelector(jobs()))
                .put("cronjobs.batch", cronJobs())
                .put("podtemplates", podTemplates())
                .put("horizontalpodautoscalers.autoscaling", autoscalers())
                .put("poddisruptionbudgets.policy", budgets())
                .buildOrThrow();
    }

    private static Function<Resource, Object> status(String field) {
        return object -> object.status().integer(field);
    }

    private static TablePrinter withSelector(TablePrinter printer) {
        return withContainers(printer, Resource::spec)
                .wide("Selector", object -> selector(object.spec().get("selector")));
    }

    private static TablePrinter withContainers(TablePrinter printer, Function<Resource, JsonObject> templateHolder) {
        return printer.wide("Containers", object -> containers(templateHolder.apply(object), "name"))
                .wide("Images", object -> containers(templateHolder.apply(object), "image"));
    }

    private static String containers(JsonObject templateHolder, String field) {
        return join(templateHolder.at("template", "spec").objects("containers"), field);
    }

    private static String readyOfDesired(Resource object) {
        return object.status().integer("readyReplicas") + "/" + object.spec().integer("replicas");
    }

    private static TablePrinter deployments() {
        return named().text("Ready", WorkloadTables::readyOfDesired)
                .text("Up-to-date", status("updatedReplicas"))
                .text("Available", status("availableReplicas"))
                .age();
    }

    private static TablePrinter replicas() {
        return named().typed("Desired", "integer", object -> object.spec().integer("replicas"))
                .typed("Current", "integer", status("replicas"))
                .typed("Ready", "integer", status("readyReplicas"))
                .age();
    }

    private static TablePrinter daemonSets() {
        return named().typed("Desired", "integer", status("desiredNumberScheduled"))
                .typed("Current", "integer", status("currentNumberScheduled"))
                .typed("Ready", "integer", status("numberReady"))
                .typed("Up-to-date", "integer", status("updatedNumberScheduled"))
                .typed("Available", "integer", status("numberAvailable"))
                .text("Node Selector", object -> labels(object.spec().at("template", "spec", "nodeSelector")))
                .age();
    }

    private static String controller(Resource object) {
        return object.controller()
                .map(owner -> {
                    int slash = owner.apiVersion().indexOf('/');
                    return Ascii.toLowerCase(owner.kind())
                            + (slash < 0 ? "" : "." + owner.apiVersion().substring(0, slash)) + "/" + owner.name();
                })
                .orElse(NONE);
    }

    private static TablePrinter jobs() {
        return named().text("Status", WorkloadTables::jobStatus)
                .text("Completions", WorkloadTables::completions)
                .timed(
                        "Duration",
                        (job, now) -> job.status().has("startTime")
                                ? since(
                                        job.status(),
                                        "startTime",
                                        job.status().time("completionTime").orElse(now))
                                : "")
                .age();
    }

    private static String jobStatus(Resource job) {
        return Stream.of("Complete", "Failed", "Terminating", "Suspended", "FailureTarget", "SuccessCriteriaMet")
                .filter(state -> state.equals("Terminating") ? job.isTerminating() : job.isConditionTrue(state))
                .findFirst()
                .orElse("Running");
    }

    private static String completions(Resource job) {
        int parallelism = job.spec().integer("parallelism");
        String wanted = job.spec().has("completions")
                ? job.spec().get("completions").asText()
                : parallelism > 1 ? "1 of " + parallelism : "1";
        return job.status().integer("succeeded") + "/" + wanted;
    }

    private static TablePrinter cronJobs() {
        TablePrinter printer = named().text("Schedule", object -> object.spec().string("schedule"))
                .text("Timezone", object -> object.spec().string("timeZone", NONE))
                .typed("Suspend", "boolean", object -> object.spec().bool("suspend") ? "True" : "False")
                .typed(
                        "Active",
                        "integer",
                        object -> object.status().array("active").size())
                .timed(
                        "Last Schedule",
                        (object, now) -> object.status().has("lastScheduleTime")
                                ? since(object.status(), "lastScheduleTime", now)
                                : NONE)
                .age();
        return withContainers(
                        printer,
                        object -> new CronJob(object.json()).jobTemplate().spec())
                .wide(
                        "Selector",
                        object -> selector(
                                new CronJob(object.json()).jobTemplate().spec().get("selector")));
    }

    private static TablePrinter podTemplates() {
        return named().text("Containers", object -> containers(object.json(), "name"))
                .text("Images", object -> containers(object.json(), "image"))
                .text("Pod Labels", object -> labels(object.json().at("template", "metadata", "labels")));
    }

    private static TablePrinter autoscalers() {
        return named().text(
                        "Reference",
                        object -> object.spec().object("scaleTargetRef").string("kind") + "/"
                                + object.spec().object("scaleTargetRef").string("name"))
                .text("Targets", WorkloadTables::targets)
                .text("MinPods", object -> or(object.spec().get("minReplicas").asText(), UNSET))
                .text("MaxPods", object -> object.spec().integer("maxReplicas"))
                .text("Replicas", status("currentReplicas"))
                .age();
    }

    private static String targets(Resource autoscaler) {
        List<String> targets = MetricReading.of(new HorizontalPodAutoscaler(autoscaler.json())).stream()
                .map(MetricReading::brief)
                .toList();
        return targets.size() > 2
                ? targets.get(0) + ", " + targets.get(1) + " + " + (targets.size() - 2) + " more..."
                : orNone(String.join(", ", targets));
    }

    private static TablePrinter budgets() {
        return named().text(
                        "Min Available",
                        object -> or(object.spec().get("minAvailable").asText(), "N/A"))
                .text(
                        "Max Unavailable",
                        object -> or(object.spec().get("maxUnavailable").asText(), "N/A"))
                .typed("Allowed Disruptions", "integer", status("disruptionsAllowed"))
                .age();
    }
}
