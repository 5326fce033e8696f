package dev.kubesim.engine.program.chart;

import static dev.kubesim.engine.model.template.GoNil.NIL;
import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.template.GoBytes;
import dev.kubesim.engine.model.template.GoHeap;
import dev.kubesim.engine.model.template.GoJson;
import dev.kubesim.engine.model.template.GoList;
import dev.kubesim.engine.model.template.GoMap;
import dev.kubesim.engine.model.template.GoStruct;
import dev.kubesim.engine.model.template.GoTemplate;
import dev.kubesim.engine.model.template.TemplateBudget;
import dev.kubesim.engine.program.chart.schema.ValuesSchema;
import dev.kubesim.engine.program.sprig.FunctionTable;
import dev.kubesim.engine.program.sprig.PathFunctions;
import dev.kubesim.engine.program.sprig.VersionConstraint;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.RawText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The templates of a chart and its subcharts, each with what it sees as its dot. */
final class ChartTemplates {
    private static final int MAX_PRINTED_BYTES = 16 * 1024 * 1024;

    /**
     * Subcharts come first, and within one depth the names run backwards. So a parent's definition replaces a
     * subchart's.
     */
    private static final Comparator<String> ORDER = Comparator.<String>comparingInt(CharMatcher.is('/')::countIn)
            .thenComparing(Comparator.naturalOrder())
            .reversed();

    /** @param chart the position of its dot */
    private record Entry(Bytes source, int chart, String basePath) {}

    private final RenderRequest request;
    private final ChartHost host;
    private final Slice slice;
    private final TemplateBudget budget;
    private final Map<String, Entry> entries = new TreeMap<>(ORDER);
    private final List<Bytes> files = new ArrayList<>();
    private final List<Object> dots = new ArrayList<>();

    ChartTemplates(RenderRequest request, ChartHost host, Slice slice) {
        this.request = request;
        this.host = host;
        this.slice = slice;
        this.budget = ChartValues.budget(slice);
    }

    /** Takes at most one step's work. Before the first template, the values and the version of Kubernetes are checked. */
    TemplateProgress advance(TemplateProgress progress, boolean isLinting) {
        boolean isFirst = progress.heap().isEmpty();
        GoMap values = isFirst ? checkedValues() : GoMap.empty();
        if (!isLinting) {
            checkKubeVersion();
        }
        collect(
                request.chart(),
                request.chart().name(),
                values,
                request.release().forTemplates(),
                request.capabilities().forTemplates());
        if (!isFirst) {
            Collections.copy(dots, GoHeap.load(progress.heap(), files, budget).items());
        }
        LargeDocuments documents = new LargeDocuments(progress.documents(), slice);
        GoTemplate template = parse(ChartFunctions.table(host, isLinting, documents));
        try {
            return run(template, progress.printed());
        } catch (LargeDocuments.Restart restart) {
            return new TemplateProgress(false, progress.printed(), progress.heap(), documents.byHash());
        }
    }

    private GoMap checkedValues() {
        GoMap values = new Coalescing(host, budget)
                .withDefaults(request.chart(), request.values().toGo(budget), false);
        String complaints = request.skipsSchema() ? "" : complaints(request.chart(), values);
        if (!complaints.isEmpty()) {
            throw new BadInputException(
                    "values don't meet the specifications of the schema(s) in the following chart(s):\n" + complaints);
        }
        return values;
    }

    private String complaints(Chart chart, GoMap values) {
        String own = chart.schema().isEmpty()
                ? ""
                : ValuesSchema.complaints(chart.schema(), GoJson.encode(values, budget), host::notice, budget);
        StringBuilder all = new StringBuilder(own.isEmpty() ? "" : chart.name() + ":\n" + own);
        for (Chart subchart : chart.subcharts()) {
            if (values.get(subchart.name()) instanceof GoMap part) {
                all.append(complaints(subchart, part));
            }
        }
        return all.toString();
    }

    private void checkKubeVersion() {
        String wanted = request.chart().metadata().kubeVersion();
        if (!wanted.isEmpty()
                && !VersionConstraint.isSatisfied(wanted, request.capabilities().plainVersion())) {
            throw new BadInputException(
                    "chart requires kubeVersion: " + wanted + " which is incompatible with Kubernetes "
                            + request.capabilities().kubeVersion());
        }
    }

    /** Returns the chart's dot. */
    private GoMap collect(Chart chart, String path, GoMap values, GoMap release, GoStruct capabilities) {
        GoMap subcharts = GoMap.empty();
        GoMap dot = GoMap.empty()
                .put("Chart", chart.metadata().forTemplates(budget).put("IsRoot", !path.contains("/")))
                .put("Files", ChartFiles.forTemplates(chart.files(), budget))
                .put("Release", release)
                .put("Capabilities", capabilities)
                .put("Values", values.as(ChartFunctions.VALUES))
                .put("Subcharts", subcharts);
        for (ChartFile file : chart.templates()) {
            budget.charge(100L * (path.length() + file.name().length()));
            if (!chart.metadata().isLibrary() || isPartial(file.name())) {
                entries.put(path + "/" + file.name(), new Entry(file.data(), dots.size(), path + "/templates"));
            }
        }
        dots.add(dot);
        chart.files().forEach(file -> files.add(file.data()));
        for (Chart subchart : chart.subcharts()) {
            GoMap own = values.get(subchart.name()) instanceof GoMap map ? map : GoMap.empty();
            subcharts.put(
                    subchart.name(),
                    collect(subchart, path + "/charts/" + subchart.name(), own, release, capabilities));
        }
        return dot;
    }

    private GoTemplate parse(FunctionTable functions) {
        GoTemplate template = functions.toTemplate("gotpl");
        entries.forEach((name, entry) -> {
            String source = new GoBytes(entry.source()).text(budget);
            try {
                template.add(name, source, budget);
            } catch (BadInputException e) {
                throw TemplateErrors.ofParsing(e);
            }
        });
        return template;
    }

    private TemplateProgress run(GoTemplate template, List<ChartFile> before) {
        List<ChartFile> printed = new ArrayList<>(before);
        long bytes = printed.stream().mapToLong(file -> file.data().size()).sum();
        for (String name : entries.keySet().stream()
                .filter(path -> !isPartial(path))
                .skip(before.size())
                .toList()) {
            if (printed.size() > before.size() && slice.isLong()) {
                return new TemplateProgress(
                        false, printed, GoHeap.save(GoList.of(dots), files, slice), JsonObject.EMPTY);
            }
            Bytes output = execute(template, name, requireNonNull(entries.get(name)));
            bytes += output.size();
            if (bytes > MAX_PRINTED_BYTES) {
                throw new BadInputException(
                        "a chart renders more than the limit of " + (MAX_PRINTED_BYTES >> 20) + " MiB");
            }
            printed.add(new ChartFile(name, output));
        }
        return TemplateProgress.done(printed);
    }

    private Bytes execute(GoTemplate template, String name, Entry entry) {
        GoMap dot = (GoMap) dots.get(entry.chart());
        dot.put(
                "Template",
                GoMap.empty(ChartFunctions.VALUES, NIL).put("Name", name).put("BasePath", entry.basePath()));
        try {
            String text = template.execute(name, dot.as(ChartFunctions.VALUES), budget);
            budget.charge(4L * text.length());
            return Bytes.copyOf(RawText.encode(ChartFunctions.withoutMissing(text)));
        } catch (BadInputException e) {
            throw TemplateErrors.ofRunning(name, e);
        }
    }

    private static boolean isPartial(String path) {
        return PathFunctions.base(path).startsWith("_");
    }
}
