package dev.kubesim.engine.program.helm.verb;

import com.google.re2j.Pattern;
import dev.kubesim.engine.apiserver.selection.LabelSelectors;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.text.Cut;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.LabelSelector;
import dev.kubesim.engine.program.helm.kube.HelmClient;
import dev.kubesim.engine.program.helm.release.HelmRelease;
import dev.kubesim.engine.program.helm.release.ReleaseReport;
import dev.kubesim.engine.program.helm.release.ReleaseStore;
import dev.kubesim.engine.program.helm.run.FieldOrder;
import dev.kubesim.engine.program.helm.run.HelmCall;
import dev.kubesim.engine.program.helm.run.HelmOutput;
import dev.kubesim.engine.program.helm.run.HelmTimes;
import dev.kubesim.engine.program.sprig.GoLayouts;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.text.Regexes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

final class HelmList implements HelmVerb {
    static final Flag NO_HEADERS = Flag.bool("no-headers", "Leave out the table's first line.");
    private static final Flag SHORT = Flag.bool("short,q", "Show only names.");
    private static final Flag TIME_FORMAT = Flag.text("time-format", "A layout of Go's for times, such as 2006-01-02.");
    private static final Flag BY_DATE = Flag.bool("date,d", "Sort by time, not by name.");
    private static final Flag REVERSE = Flag.bool("reverse,r", "Reverse the order.");
    private static final Flag ALL_NAMESPACES = Flag.bool("all-namespaces,A", "List those of every namespace.");
    private static final Flag MAX = Flag.number("max,m", 256, "The most to list; 0 is all.");
    private static final Flag OFFSET = Flag.number("offset", 0, "How many to skip.");
    private static final Flag FILTER = Flag.text("filter,f", "A regular expression for their names.");
    private static final Flag SELECTOR = Flag.text("selector,l", "A selector for their labels.");
    private static final List<Flag> STATUSES = Stream.of(
                    "deployed", "failed", "pending", "superseded", "uninstalled", "uninstalling")
            .map(status -> Flag.bool(status, "List those that are " + status + "."))
            .toList();
    private static final CommandUsage USAGE = CommandUsage.of("list,ls", "", "List releases")
            .withExamples("-A", "--pending")
            .with(STATUSES)
            .with(NO_HEADERS, SHORT, TIME_FORMAT, BY_DATE, REVERSE, ALL_NAMESPACES, MAX, OFFSET, FILTER, SELECTOR)
            .with(HelmOutput.FLAG);
    private static final FieldOrder ORDER =
            FieldOrder.of("name", "namespace", "revision", "updated", "status", "chart", "app_version");
    private static final int BOLD = 1;

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Operands operands() {
        return Operands.exactly(0);
    }

    @Override
    public void run(HelmCall call) {
        List<HelmRelease> releases = chosen(call);
        if (call.isOn(SHORT)) {
            List<String> names = releases.stream().map(HelmRelease::name).toList();
            HelmOutput.print(
                    call,
                    Json.of(names),
                    FieldOrder.MAP,
                    () -> names.stream().map(name -> name + "\n").collect(Collectors.joining()));
            return;
        }
        List<JsonObject> rows = releases.stream()
                .map(release -> JsonObject.of(
                        "name", release.name(),
                        "namespace", release.namespace(),
                        "revision", Integer.toString(release.revision()),
                        "updated", updated(call, release),
                        "status", release.status(),
                        "chart", release.chartName(),
                        "app_version", release.chartMetadata().appVersion()))
                .toList();
        HelmOutput.print(call, Json.of(rows), ORDER, () -> table(call, releases));
    }

    private static List<HelmRelease> chosen(HelmCall call) {
        HelmClient cluster = new HelmClient(call);
        cluster.requireReachable();
        Context context = call.context();
        Pattern filter = Regexes.compile(call.text(FILTER), context);
        List<String> statuses =
                STATUSES.stream().filter(call::isOn).map(Flag::name).toList();
        List<HelmRelease> all = new ReleaseStore(cluster)
                .list(
                        call.isOn(ALL_NAMESPACES) ? "" : call.settings().namespace(),
                        statuses.equals(List.of(HelmRelease.SUPERSEDED)));
        LabelSelector selector = LabelSelectors.parse(call.text(SELECTOR));
        context.charge(selector.nanosToSelect(all.size()) + 20_000L * all.size());
        Comparator<HelmRelease> order = call.isOn(BY_DATE)
                ? Comparator.comparing(
                        release -> HelmTimes.parse(release.lastDeployed()).toEpochSecond())
                : Comparator.comparing(HelmRelease::name);
        return all.stream()
                .filter(release ->
                        Regexes.matcher(filter, release.name(), context).find())
                .filter(release -> statuses.isEmpty()
                        || statuses.contains(Cut.at('-', release.status()).before()))
                .filter(release -> selector.matches(release.labels()))
                .sorted(call.isOn(REVERSE) ? order.reversed() : order)
                .skip(Math.max(0, call.number(OFFSET)))
                .limit(call.number(MAX) > 0 ? call.number(MAX) : Long.MAX_VALUE)
                .toList();
    }

    private static String updated(HelmCall call, HelmRelease release) {
        String layout = call.text(TIME_FORMAT);
        call.context().charge(100L * layout.length());
        return layout.isEmpty()
                ? HelmTimes.plain(release.lastDeployed())
                : GoLayouts.format(
                        layout, HelmTimes.parse(release.lastDeployed()).toZonedDateTime());
    }

    private static String table(HelmCall call, List<HelmRelease> releases) {
        List<List<String>> rows = new ArrayList<>();
        if (!call.isOn(NO_HEADERS)) {
            rows.add(Stream.of("NAME", "NAMESPACE", "REVISION", "UPDATED", "STATUS", "CHART", "APP VERSION")
                    .map(title -> call.settings().painted(title, BOLD))
                    .toList());
        }
        for (HelmRelease release : releases) {
            ReleaseReport report = new ReleaseReport(call, release);
            rows.add(List.of(
                    release.name(),
                    report.paintedNamespace(),
                    Integer.toString(release.revision()),
                    updated(call, release),
                    report.paintedStatus(),
                    release.chartName(),
                    release.chartMetadata().appVersion()));
        }
        return HelmOutput.table(rows, call.context());
    }
}
