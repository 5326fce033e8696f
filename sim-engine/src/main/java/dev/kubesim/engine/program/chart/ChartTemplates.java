package dev.kubesim.engine.program.chart;

import static dev.kubesim.engine.model.template.GoNil.NIL;

import com.google.common.base.CharMatcher;
import dev.kubesim.engine.model.template.GoBytes;
import dev.kubesim.engine.model.template.GoMap;
import dev.kubesim.engine.model.template.GoStruct;
import dev.kubesim.engine.model.template.GoTemplate;
import dev.kubesim.engine.model.template.TemplateBudget;
import dev.kubesim.engine.program.sprig.PathFunctions;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import java.util.Comparator;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The templates of a chart and its subcharts, each with what it sees as its dot. */
final class ChartTemplates {
    /**
     * Subcharts come first, and within one depth the names run backwards. So a parent's definition replaces a
     * subchart's.
     */
    private static final Comparator<String> ORDER = Comparator.<String>comparingInt(CharMatcher.is('/')::countIn)
            .thenComparing(Comparator.naturalOrder())
            .reversed();

    private record Entry(Bytes source, GoMap dot, String basePath) {}

    private final TemplateBudget budget;
    private final GoMap release;
    private final GoStruct capabilities;
    private final Map<String, Entry> entries = new TreeMap<>(ORDER);

    private ChartTemplates(RenderRequest request, TemplateBudget budget) {
        this.budget = budget;
        this.release = request.release().forTemplates();
        this.capabilities = request.capabilities().forTemplates();
    }

    /** What each template prints, by its path from the top: "shop/charts/cache/templates/service.yaml". */
    static SortedMap<String, String> render(
            RenderRequest request, GoMap values, boolean isLinting, ChartHost host, TemplateBudget budget) {
        ChartTemplates templates = new ChartTemplates(request, budget);
        templates.collect(request.chart(), request.chart().name(), values);
        return templates.run(ChartFunctions.table(host, isLinting).toTemplate("gotpl"));
    }

    /** Returns the chart's dot. */
    private GoMap collect(Chart chart, String path, GoMap values) {
        GoMap subcharts = GoMap.empty();
        GoMap dot = GoMap.empty()
                .put("Chart", chart.metadata().forTemplates(budget).put("IsRoot", !path.contains("/")))
                .put("Files", ChartFiles.forTemplates(chart.files(), budget))
                .put("Release", release)
                .put("Capabilities", capabilities)
                .put("Values", values.as(ChartFunctions.VALUES))
                .put("Subcharts", subcharts);
        for (Chart subchart : chart.subcharts()) {
            GoMap own = values.get(subchart.name()) instanceof GoMap map ? map : GoMap.empty();
            subcharts.put(subchart.name(), collect(subchart, path + "/charts/" + subchart.name(), own));
        }
        for (ChartFile file : chart.templates()) {
            budget.charge(100L * (path.length() + file.name().length()));
            if (!chart.metadata().isLibrary() || isPartial(file.name())) {
                entries.put(path + "/" + file.name(), new Entry(file.data(), dot, path + "/templates"));
            }
        }
        return dot;
    }

    private SortedMap<String, String> run(GoTemplate template) {
        entries.forEach((name, entry) -> {
            String source = new GoBytes(entry.source()).text(budget);
            try {
                template.add(name, source, budget);
            } catch (BadInputException e) {
                throw TemplateErrors.ofParsing(e);
            }
        });
        SortedMap<String, String> rendered = new TreeMap<>();
        entries.forEach((name, entry) -> {
            if (!isPartial(name)) {
                entry.dot()
                        .put(
                                "Template",
                                GoMap.empty(ChartFunctions.VALUES, NIL)
                                        .put("Name", name)
                                        .put("BasePath", entry.basePath()));
                try {
                    rendered.put(
                            name,
                            ChartFunctions.withoutMissing(
                                    template.execute(name, entry.dot().as(ChartFunctions.VALUES), budget)));
                } catch (BadInputException e) {
                    throw TemplateErrors.ofRunning(name, e);
                }
            }
        });
        return rendered;
    }

    private static boolean isPartial(String path) {
        return PathFunctions.base(path).startsWith("_");
    }
}
