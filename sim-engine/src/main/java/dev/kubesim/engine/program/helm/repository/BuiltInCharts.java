package dev.kubesim.engine.program.helm.repository;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableMap;
import com.google.common.io.Resources;
import dev.kubesim.engine.kernel.RandomStream;
import dev.kubesim.engine.kubectl.text.Cut;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.program.chart.Chart;
import dev.kubesim.engine.program.chart.ChartDependency;
import dev.kubesim.engine.program.chart.ChartFile;
import dev.kubesim.engine.program.chart.ChartHost;
import dev.kubesim.engine.program.chart.ChartLoader;
import dev.kubesim.engine.program.chart.ChartMetadata;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Work;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * The chart repository that every lab can reach. It is packaged once for the JVM, when a lab first asks.
 *
 * <p>Under {@code built-in}, a chart has a folder for each version, whose files are laid over those in {@code shared}. {@code
 * index.txt} lists them all, a chart after those that it depends on.
 */
public final class BuiltInCharts {
    public static final String URL = "https://charts.kubesim.example";

    private static final String SHARED = "shared";
    private static final Supplier<Map<String, Bytes>> FILES = Suppliers.memoize(BuiltInCharts::build);

    private BuiltInCharts() {}

    /** @param path from the top of the repository */
    public static Optional<Bytes> file(String path) {
        return Optional.ofNullable(FILES.get().get(path));
    }

    private static Map<String, Bytes> build() {
        Map<String, Map<String, Bytes>> folders = new LinkedHashMap<>();
        resource("index.txt").text().lines().forEach(path -> {
            List<String> parts = Splitter.on('/').limit(3).splitToList(path);
            folders.computeIfAbsent(parts.get(0) + "/" + parts.get(1), _folder -> new TreeMap<>())
                    .put(parts.get(2), resource(path));
        });
        Map<String, Bytes> served = new TreeMap<>();
        RepositoryIndex index = RepositoryIndex.empty(Inode.BUILT_MILLIS);
        for (Map.Entry<String, Map<String, Bytes>> folder : folders.entrySet()) {
            Cut chartAndVersion = Cut.at('/', folder.getKey());
            if (!chartAndVersion.after().equals(SHARED)) {
                Map<String, Bytes> files =
                        new TreeMap<>(requireNonNull(folders.get(chartAndVersion.before() + "/" + SHARED)));
                files.putAll(folder.getValue());
                Chart chart = load(files, served);
                String name = ChartPackage.fileName(chart);
                Bytes archive = ChartPackage.archive(chart, Inode.BUILT_MILLIS, Work.UNCOUNTED);
                served.put(name, archive);
                index = index.plus(chart.metadata(), archive, URL + "/" + name, Work.UNCOUNTED);
            }
        }
        served.put("index.yaml", index.toFile(false, Work.UNCOUNTED));
        return ImmutableMap.copyOf(served);
    }

    private static Chart load(Map<String, Bytes> files, Map<String, Bytes> archives) {
        List<ChartFile> all = new ArrayList<>();
        files.forEach((name, data) -> all.add(new ChartFile(name, data)));
        for (ChartDependency dependency : ChartMetadata.parse(
                        requireNonNull(files.get("Chart.yaml")).text(), Work.UNCOUNTED)
                .dependencies()) {
            String archive = dependency.name() + "-" + dependency.version() + ".tgz";
            all.add(new ChartFile("charts/" + archive, requireNonNull(archives.get(archive), archive)));
        }
        return ChartLoader.fromFolder("/", all, new Packager());
    }

    private static Bytes resource(String path) {
        try {
            return Bytes.copyOf(Resources.toByteArray(Resources.getResource(BuiltInCharts.class, "built-in/" + path)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** It only loads, which takes neither time nor chance nor a cluster. */
    private static final class Packager implements ChartHost {
        @Override
        public void charge(long nanos) {}

        @Override
        public void warn(String line) {
            throw new IllegalStateException("a built-in chart is at fault: " + line);
        }

        @Override
        public long nowMillis() {
            return Inode.BUILT_MILLIS;
        }

        @Override
        public RandomStream random() {
            return new RandomStream(0);
        }

        @Override
        public JsonObject lookup(String apiVersion, String kind, String namespace, String name) {
            return JsonObject.EMPTY;
        }
    }
}
