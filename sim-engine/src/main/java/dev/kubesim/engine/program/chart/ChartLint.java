package dev.kubesim.engine.program.chart;

import com.google.common.collect.Lists;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.program.chart.schema.ValuesSchema;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotSimulatedException;
import dev.kubesim.engine.text.SavedText;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** How far {@code helm lint} has come with one chart. */
public record ChartLint(List<LintMessage> messages, List<Check> pending, TemplateProgress templates) {
    public static final ChartLint START = new ChartLint(
            List.of(),
            List.of(
                    new Check(Subject.METADATA, "", ""),
                    new Check(Subject.RENDERING, "", ""),
                    new Check(Subject.DEPENDENCIES, "", "")),
            TemplateProgress.START);

    private static final String TEMPLATES = "templates/";
    private static final String VALUES = "values.yaml";

    /** Rendering adds a check for each template, and the dependencies' check one for each file of definitions. */
    public enum Subject {
        METADATA,
        RENDERING,
        TEMPLATE,
        DEPENDENCIES,
        DEFINITIONS
    }

    /** @param text that of the file at the path, if the subject is one */
    public record Check(Subject subject, String path, String text) {}

    public boolean isDone() {
        return pending.isEmpty();
    }

    /** Takes at most one step's work. */
    public ChartLint advance(LintRequest request, ChartHost host) {
        Pass pass = new Pass(request, host, new ArrayList<>(messages), new ArrayDeque<>(pending), templates);
        while (!pass.pending.isEmpty() && !pass.slice.isSpent()) {
            pass.run(pass.pending.pop());
        }
        return new ChartLint(pass.messages, List.copyOf(pass.pending), pass.templates);
    }

    /** The checks of one step. */
    private static final class Pass {
        private final LintRequest request;
        private final ChartHost host;
        private final List<LintMessage> messages;
        private final Deque<Check> pending;
        private final Slice slice;
        private TemplateProgress templates;

        Pass(
                LintRequest request,
                ChartHost host,
                List<LintMessage> messages,
                Deque<Check> pending,
                TemplateProgress templates) {
            this.request = request;
            this.host = host;
            this.messages = messages;
            this.pending = pending;
            this.templates = templates;
            this.slice = new Slice(host);
        }

        void run(Check check) {
            switch (check.subject()) {
                case METADATA -> checkMetadataAndValues();
                case RENDERING -> reporting(TEMPLATES, "", this::render);
                case DEPENDENCIES -> checkDependencies();
                case TEMPLATE, DEFINITIONS -> {
                    ManifestRules rules = new ManifestRules(check.path(), messages, slice);
                    boolean isReadable = reporting(
                            check.path(),
                            "unable to parse YAML: ",
                            check.subject() == Subject.TEMPLATE
                                    ? () -> rules.checkTemplate(check.text(), request.capabilities())
                                    : () -> rules.checkDefinitions(check.text()));
                    if (!isReadable) {
                        pending.removeIf(later -> later.subject() == check.subject());
                    }
                }
            }
        }

        private void checkMetadataAndValues() {
            messages.addAll(MetadataRules.check(
                    SavedText.decode(request.file("Chart.yaml").orElse(Bytes.EMPTY)), slice));
            Optional<String> text = request.file(VALUES).map(SavedText::decode);
            if (text.isEmpty()) {
                messages.add(LintMessage.info(VALUES, "file does not exist"));
            } else if (reporting(
                    VALUES,
                    "unable to parse YAML: ",
                    () -> StructType.parseMap(text.get(), ChartFunctions.VALUES, slice))) {
                Bytes schema = request.file("values.schema.json").orElse(Bytes.EMPTY);
                if (!schema.isEmpty() && !request.skipsSchema()) {
                    JsonObject values = request.values()
                            .over(YamlText.parse(text.get(), slice).asObject(), host)
                            .tree();
                    String complaints = ValuesSchema.complaints(schema, values, host::notice, slice);
                    if (!complaints.isEmpty()) {
                        messages.add(LintMessage.error(VALUES, complaints));
                    }
                }
            }
        }

        private void render() {
            if (!request.hasFolder("templates")) {
                messages.add(
                        request.file("templates").isPresent()
                                ? LintMessage.error(TEMPLATES, "not a directory")
                                : LintMessage.warning(TEMPLATES, "directory does not exist"));
                return;
            }
            Chart chart = ChartValues.enable(load(), request.values(), host);
            ReleaseOptions release = new ReleaseOptions("test-release", request.namespace(), 0, false);
            RenderRequest rendering = new RenderRequest(
                    chart, request.values(), release, request.capabilities(), request.skipsSchema(), false);
            templates = new ChartTemplates(rendering, host, slice).advance(templates, true);
            if (!templates.isDone()) {
                pending.push(new Check(Subject.RENDERING, "", ""));
                return;
            }
            Map<String, String> rendered = templates.texts(slice);
            templates = TemplateProgress.START;
            for (ChartFile file : Lists.reverse(chart.templates())) {
                pending.push(new Check(
                        Subject.TEMPLATE, file.name(), rendered.getOrDefault(chart.name() + "/" + file.name(), "")));
            }
        }

        private void checkDependencies() {
            List<Chart> loaded = new ArrayList<>();
            if (!reporting("", "unable to load chart\n\t", () -> loaded.add(load()))) {
                if (request.hasFolder("crds")) {
                    reporting("crds/", "", this::load);
                }
                return;
            }
            Chart chart = loaded.get(0);
            Set<String> listed = new TreeSet<>(Lists.transform(chart.metadata().dependencies(), ChartDependency::name));
            List<String> unlisted = chart.subcharts().stream()
                    .map(Chart::name)
                    .filter(name -> !listed.contains(name))
                    .toList();
            if (!unlisted.isEmpty()) {
                messages.add(LintMessage.error(
                        request.folder(),
                        "chart metadata is missing these dependencies: " + String.join(",", unlisted)));
            }
            if (!chart.missingDependencies().isEmpty()) {
                messages.add(LintMessage.warning(
                        request.folder(),
                        "chart directory is missing these dependencies: "
                                + String.join(",", chart.missingDependencies())));
            }
            for (ChartFile file : request.hasFolder("crds") ? chart.crds() : List.<ChartFile>of()) {
                slice.charge(2L * file.data().size());
                pending.add(new Check(
                        Subject.DEFINITIONS,
                        file.name().substring(file.name().indexOf("/crds/") + 1),
                        file.data().text()));
            }
        }

        private Chart load() {
            return ChartLoader.fromFolderOfAnyVersion(request.files(), host);
        }

        /** Makes an error of the check's refusal. False if there was one. */
        private boolean reporting(String path, String prefix, Runnable check) {
            try {
                check.run();
                return true;
            } catch (NotSimulatedException e) {
                throw e;
            } catch (BadInputException e) {
                messages.add(LintMessage.error(path, prefix + e.getMessage()));
                return false;
            }
        }
    }
}
