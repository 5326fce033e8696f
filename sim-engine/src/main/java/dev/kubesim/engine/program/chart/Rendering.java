package dev.kubesim.engine.program.chart;

import dev.kubesim.engine.model.template.GoJson;
import dev.kubesim.engine.model.template.GoMap;
import dev.kubesim.engine.model.template.TemplateBudget;
import dev.kubesim.engine.program.chart.schema.ValuesSchema;
import dev.kubesim.engine.program.sprig.VersionConstraint;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Texts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/**
 * How far the rendering of a chart has come. The first step runs every template, since one may change what the next
 * sees. Reading what they printed takes as many steps as it needs.
 *
 * @param documents all that was printed, of which {@code read} have become manifests and hooks
 */
public record Rendering(
        boolean isRendered,
        List<Document> documents,
        int read,
        List<Manifest> manifests,
        List<ChartHook> hooks,
        String notes) {
    public static final Rendering START = new Rendering(false, List.of(), 0, List.of(), List.of(), "");

    private static final String NOTES = "NOTES.txt";
    private static final int MAX_DOCUMENTS = 10_000;

    /** A part of what the template at that path printed. */
    public record Document(String path, String text) {}

    /** Then the manifests and hooks are all there, in the order of installing. */
    public boolean isDone() {
        return isRendered && documents.isEmpty();
    }

    /** Takes at most one step's work. */
    public Rendering advance(RenderRequest request, ChartHost host) {
        Slice slice = new Slice(host);
        return (isRendered ? this : render(request, host, ChartValues.budget(slice))).readDocuments(host, slice);
    }

    private static Rendering render(RenderRequest request, ChartHost host, TemplateBudget budget) {
        Chart chart = request.chart();
        GoMap values = checkedValues(request, host, budget);
        String wanted = chart.metadata().kubeVersion();
        if (!wanted.isEmpty()
                && !VersionConstraint.isSatisfied(wanted, request.capabilities().plainVersion())) {
            throw new BadInputException(
                    "chart requires kubeVersion: " + wanted + " which is incompatible with Kubernetes "
                            + request.capabilities().kubeVersion());
        }
        List<Document> documents = new ArrayList<>();
        StringBuilder notes = new StringBuilder();
        ChartTemplates.render(request, values, false, host, budget).forEach((path, text) -> {
            budget.charge(4L * text.length());
            if (!path.endsWith(NOTES)) {
                ManifestSorter.split(text).forEach(document -> documents.add(new Document(path, document)));
            } else if (request.rendersSubchartNotes() || path.equals(chart.name() + "/templates/" + NOTES)) {
                notes.append(notes.isEmpty() ? "" : "\n").append(text);
            }
            if (documents.size() > MAX_DOCUMENTS) {
                throw new BadInputException("a chart renders more than the limit of " + MAX_DOCUMENTS + " documents");
            }
        });
        return new Rendering(true, documents, 0, List.of(), List.of(), Texts.wellFormed(notes.toString()));
    }

    static GoMap checkedValues(RenderRequest request, ChartHost host, TemplateBudget budget) {
        GoMap values = new Coalescing(host, budget)
                .withDefaults(request.chart(), request.values().toGo(budget), false);
        String complaints = request.skipsSchema() ? "" : complaints(request.chart(), values, host, budget);
        if (!complaints.isEmpty()) {
            throw new BadInputException(
                    "values don't meet the specifications of the schema(s) in the following chart(s):\n" + complaints);
        }
        return values;
    }

    private static String complaints(Chart chart, GoMap values, ChartHost host, TemplateBudget budget) {
        String own = chart.schema().isEmpty()
                ? ""
                : ValuesSchema.complaints(chart.schema(), GoJson.encode(values, budget), host::notice, budget);
        StringBuilder all = new StringBuilder(own.isEmpty() ? "" : chart.name() + ":\n" + own);
        for (Chart subchart : chart.subcharts()) {
            if (values.get(subchart.name()) instanceof GoMap part) {
                all.append(complaints(subchart, part, host, budget));
            }
        }
        return all.toString();
    }

    private Rendering readDocuments(ChartHost host, Slice slice) {
        List<Manifest> allManifests = new ArrayList<>(manifests);
        List<ChartHook> allHooks = new ArrayList<>(hooks);
        int next = read;
        for (; next < documents.size() && !slice.isSpent(); next++) {
            try {
                ManifestSorter.read(
                        documents.get(next).path(), documents.get(next).text(), allManifests, allHooks, host, slice);
            } catch (BadInputException e) {
                throw new InvalidManifestException(e, asRendered());
            }
        }
        if (next < documents.size()) {
            return new Rendering(true, documents, next, allManifests, allHooks, notes);
        }
        allManifests.sort(ManifestSorter.INSTALLING);
        allHooks.sort(Comparator.comparing(ChartHook::manifest, ManifestSorter.INSTALLING));
        return new Rendering(true, List.of(), 0, allManifests, allHooks, notes);
    }

    private String asRendered() {
        return Texts.wellFormed(documents.stream()
                .map(document -> new Manifest(document.path(), document.text(), "", "", "").text())
                .collect(Collectors.joining()));
    }
}
