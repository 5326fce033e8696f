package dev.kubesim.engine.program.chart;

import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Texts;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/**
 * How far the rendering of a chart has come. First its templates run, and then what they printed is read.
 *
 * @param documents all that was printed, of which {@code read} have become manifests and hooks
 */
public record Rendering(
        TemplateProgress templates,
        List<Document> documents,
        int read,
        List<Manifest> manifests,
        List<ChartHook> hooks,
        String notes) {
    public static final Rendering START = new Rendering(TemplateProgress.START, List.of(), 0, List.of(), List.of(), "");

    private static final String NOTES = "NOTES.txt";
    private static final int MAX_DOCUMENTS = 10_000;

    /** A part of what the template at that path printed. */
    public record Document(String path, String text) {}

    /** Then the manifests and hooks are all there, in the order of installing. */
    public boolean isDone() {
        return templates.isDone() && documents.isEmpty();
    }

    /** Takes at most one step's work. */
    public Rendering advance(RenderRequest request, ChartHost host) {
        Slice slice = new Slice(host);
        if (templates.isDone()) {
            return readDocuments(host, slice);
        }
        TemplateProgress next = new ChartTemplates(request, host, slice).advance(templates, false);
        return next.isDone()
                ? cut(next, request, slice).readDocuments(host, slice)
                : new Rendering(next, List.of(), 0, List.of(), List.of(), "");
    }

    private static Rendering cut(TemplateProgress progress, RenderRequest request, Work work) {
        List<Document> documents = new ArrayList<>();
        StringBuilder notes = new StringBuilder();
        progress.texts(work).forEach((path, text) -> {
            if (!path.endsWith(NOTES)) {
                ManifestSorter.split(text).forEach(document -> documents.add(new Document(path, document)));
            } else if (request.rendersSubchartNotes()
                    || path.equals(request.chart().name() + "/templates/" + NOTES)) {
                notes.append(notes.isEmpty() ? "" : "\n").append(text);
            }
            if (documents.size() > MAX_DOCUMENTS) {
                throw new BadInputException("a chart renders more than the limit of " + MAX_DOCUMENTS + " documents");
            }
        });
        return new Rendering(
                TemplateProgress.done(List.of()),
                documents,
                0,
                List.of(),
                List.of(),
                Texts.wellFormed(notes.toString()));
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
            return new Rendering(templates, documents, next, allManifests, allHooks, notes);
        }
        allManifests.sort(ManifestSorter.INSTALLING);
        allHooks.sort(Comparator.comparing(ChartHook::manifest, ManifestSorter.INSTALLING));
        return new Rendering(templates, List.of(), 0, allManifests, allHooks, notes);
    }

    private String asRendered() {
        return Texts.wellFormed(documents.stream()
                .map(document -> new Manifest(document.path(), document.text(), "", "", "").text())
                .collect(Collectors.joining()));
    }
}
