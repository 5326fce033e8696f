package dev.kubesim.engine.program.helm.verb;

import com.google.common.base.CharMatcher;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.program.chart.ChartMetadata;
import dev.kubesim.engine.program.helm.repository.ChartRepositories;
import dev.kubesim.engine.program.helm.repository.ChartSource;
import dev.kubesim.engine.program.helm.repository.RepositoryIndex;
import dev.kubesim.engine.program.helm.run.HelmCall;
import dev.kubesim.engine.program.helm.run.HelmFailure;
import dev.kubesim.engine.program.helm.run.HelmFiles;
import dev.kubesim.engine.program.helm.run.HelmSteps;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

final class HelmRepoIndex implements HelmVerb {
    private static final Flag URL = Flag.text("url", "The URL under which the folder will be served.");
    private static final Flag MERGE = Flag.text("merge", "An index whose other versions are to be kept.");
    private static final Flag JSON = Flag.bool("json", "Write it as JSON.");
    private static final CommandUsage USAGE = CommandUsage.of(
                    "index", "[DIR]", "Write the index.yaml of a folder of packaged charts")
            .with(URL, MERGE, JSON);

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public void run(HelmCall call) {
        HelmFiles files = call.files();
        HelmSteps steps = call.steps();
        String folder = files.absolute(call.operand(0));
        List<Json> archives = steps.tree("archives", () -> archivesIn(files, folder))
                .asArray()
                .items();
        RepositoryIndex empty = RepositoryIndex.empty(steps.now("time"));
        List<Json> parts =
                new ArrayList<>(steps.each("read", archives, name -> indexOf(call, empty, folder, name.asText())));
        String other = call.text(MERGE);
        if (!other.isEmpty()) {
            steps.act("start", () -> {
                if (!files.exists(other)) {
                    HelmFailure.attempt(() -> files.write(other, empty.toFile(call.isOn(JSON), call.context())));
                }
            });
            parts.add(
                    HelmFailure.explaining("merge failed", () -> new ChartRepositories(call).indexFile("other", other))
                            .json());
        }
        RepositoryIndex index = empty;
        for (Json part : parts) {
            index = index.merging(new RepositoryIndex(part.asObject()), call.context());
        }
        files.write(folder + "/index.yaml", index.toFile(call.isOn(JSON), call.context()));
    }

    /** Those in the folder, and in the folders right below it. */
    private static List<String> archivesIn(HelmFiles files, String folder) {
        List<String> names = files.list(folder);
        return Stream.concat(
                        names.stream(),
                        names.stream()
                                .flatMap(inner -> files.list(folder + "/" + inner).stream()
                                        .map(name -> inner + "/" + name)))
                .filter(name -> name.endsWith(".tgz"))
                .toList();
    }

    /** An archive that is no chart is passed over. */
    private static Json indexOf(HelmCall call, RepositoryIndex empty, String folder, String name) {
        String path = folder + "/" + name;
        String base = CharMatcher.is('/').trimTrailingFrom(call.text(URL));
        try {
            ChartMetadata chart = new ChartSource(call).loadNow(path).metadata();
            return empty.plus(chart, call.files().read(path), base.isEmpty() ? name : base + "/" + name, call.context())
                    .json();
        } catch (NotSimulatedException lacking) {
            throw lacking;
        } catch (BadInputException noChart) {
            return JsonNull.NULL;
        }
    }
}
