package dev.kubesim.engine.program.chart;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.program.sprig.PathFunctions;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.utility.files.Tarballs;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.GoStrings;
import dev.kubesim.engine.text.NotSimulatedException;
import dev.kubesim.engine.text.SavedText;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** Makes a chart of the files of a folder or an archive. */
public final class ChartLoader {
    /** Helm's own limit. */
    private static final int MAX_FILE_BYTES = 5 * 1024 * 1024;

    /** With all archives in it opened. */
    private static final int MAX_CHART_BYTES = 16 * 1024 * 1024;

    private static final int MAX_SUBCHART_DEPTH = 20;
    private static final Bytes BYTE_ORDER_MARK = Bytes.utf8("\ufeff");

    /** The order in which a folder is walked: "a/b" comes before "a.txt". */
    private static final Comparator<ChartFile> WALKING =
            Comparator.comparing(file -> file.name().replace('/', '\0'));

    private final ChartHost host;
    private long bytes;

    private ChartLoader(ChartHost host) {
        this.host = host;
    }

    /** @param folder its absolute path, for messages */
    public static Chart fromFolder(String folder, List<ChartFile> everyFileBelow, ChartHost host) {
        String path = FilePaths.join(folder, "Chart.yaml");
        ChartFile metadata = ChartFile.find(everyFileBelow, "Chart.yaml")
                .orElseThrow(() -> new BadInputException(
                        "unable to detect chart at " + path + ": open " + path + ": no such file or directory"));
        checkApiVersion(metadata, host);
        return fromFolderOfAnyVersion(everyFileBelow, host);
    }

    static Chart fromFolderOfAnyVersion(List<ChartFile> everyFileBelow, ChartHost host) {
        String rules = ChartFile.find(everyFileBelow, ".helmignore")
                .map(file -> SavedText.decode(file.data()))
                .orElse("");
        host.charge(100L * rules.length() + 2000L * everyFileBelow.size());
        List<ChartFile> files = new ArrayList<>();
        for (ChartFile file : HelmIgnore.parse(rules).kept(everyFileBelow, host)) {
            if (file.data().size() > MAX_FILE_BYTES) {
                throw new BadInputException("chart file " + GoStrings.quote(PathFunctions.base(file.name()))
                        + " is larger than the maximum file size " + MAX_FILE_BYTES);
            }
            files.add(new ChartFile(file.name(), withoutMark(file.data())));
        }
        files.sort(WALKING);
        return new ChartLoader(host).load(files, 0);
    }

    public static Chart fromArchive(String fileName, Bytes archive, ChartHost host) {
        if (!Tarballs.isGzip(archive)) {
            throw new BadInputException(
                    fileName.endsWith(".yaml") || fileName.endsWith(".yml")
                            ? "file '" + fileName + "' seems to be a YAML file, but expected a gzipped archive"
                            : "file '" + fileName + "' does not appear to be a gzipped archive; got '"
                                    + (archive.size() < 512 ? "application/octet-stream" : "text/plain; charset=utf-8")
                                    + "'");
        }
        List<ChartFile> files = unpack(fileName, archive, host);
        checkApiVersion(
                ChartFile.find(files, "Chart.yaml")
                        .orElseThrow(
                                () -> new BadInputException("unable to detect chart version, no Chart.yaml found")),
                host);
        return new ChartLoader(host).load(files, 0);
    }

    /** Its files, without the folder at its top. */
    public static List<ChartFile> unpack(String fileName, Bytes archive, Work work) {
        List<ChartFile> files = new ArrayList<>();
        Tarballs.unpack(archive, work).forEach((stored, data) -> {
            work.charge(1000 + 50L * stored.length());
            String path = stored.replace('\\', '/');
            String name = PathFunctions.clean(path.contains("/") ? path.substring(path.indexOf('/') + 1) : "");
            if (name.startsWith("/")) {
                throw new BadInputException("chart illegally contains absolute paths");
            } else if (name.equals(".")) {
                throw new BadInputException(
                        "chart illegally contains content outside the base directory: " + GoStrings.quote(stored));
            } else if (name.startsWith("..")) {
                throw new BadInputException("chart illegally references parent directory");
            } else if (data.size() > MAX_FILE_BYTES) {
                throw new BadInputException("decompressed chart file " + GoStrings.quote(stored)
                        + " is larger than the maximum file size " + MAX_FILE_BYTES);
            }
            files.add(new ChartFile(name, withoutMark(data)));
        });
        if (files.isEmpty()) {
            throw new BadInputException("no files in chart archive " + fileName);
        }
        return files;
    }

    private static Bytes withoutMark(Bytes data) {
        return data.size() >= 3 && data.slice(0, 3).equals(BYTE_ORDER_MARK) ? data.slice(3, data.size()) : data;
    }

    private static void checkApiVersion(ChartFile metadata, Work work) {
        StructType base = new StructType("loader.chartBase", ImmutableMap.of("apiVersion", "string"));
        String version = read(metadata, yaml -> base.parse(yaml, false, work)).string("apiVersion");
        if (version.equals("v3")) {
            throw new NotSimulatedException("charts with the experimental apiVersion v3 are not simulated");
        } else if (!List.of("", "v1", "v2").contains(version)) {
            throw new BadInputException("unsupported chart version");
        }
    }

    private Chart load(List<ChartFile> all, int depth) {
        if (depth > MAX_SUBCHART_DEPTH) {
            throw new BadInputException("subcharts are nested deeper than the limit of " + MAX_SUBCHART_DEPTH);
        }
        ChartMetadata metadata = metadata(all);
        JsonObject lock = JsonObject.EMPTY;
        JsonObject values = JsonObject.EMPTY;
        Bytes valuesFile = Bytes.EMPTY;
        Bytes schema = Bytes.EMPTY;
        List<ChartFile> templates = new ArrayList<>();
        List<ChartFile> files = new ArrayList<>();
        Map<String, List<ChartFile>> below = new TreeMap<>();
        for (ChartFile file : all) {
            String name = file.name();
            host.charge(300L + name.length());
            if (name.startsWith("charts/") && !name.endsWith(".prov")) {
                List<String> parts = Splitter.on('/').limit(3).splitToList(name);
                below.computeIfAbsent(parts.get(1), subchart -> new ArrayList<>())
                        .add(new ChartFile(parts.size() > 2 ? parts.get(2) : "", file.data()));
                continue;
            }
            count(file);
            if (name.equals("Chart.lock") || name.equals("requirements.lock")) {
                lock = read(file, yaml -> ChartMetadata.parseLock(yaml, host));
            }
            if (name.equals("values.yaml")) {
                values = read(file, yaml -> UserValues.parseDocuments(yaml, host));
                valuesFile = file.data();
            } else if (name.equals("values.schema.json")) {
                schema = file.data();
            } else if (name.startsWith("templates/")) {
                templates.add(file);
            } else if (!name.equals("Chart.yaml") && !name.equals("Chart.lock") && !isOutdated(name, metadata)) {
                files.add(file);
            }
        }
        metadata.validate();
        List<Chart> subcharts = subcharts(below, metadata.name(), depth);
        return new Chart(
                metadata, lock, values, valuesFile, schema, List.copyOf(templates), List.copyOf(files), subcharts);
    }

    private ChartMetadata metadata(List<ChartFile> files) {
        ChartFile own = ChartFile.find(files, "Chart.yaml")
                .orElseThrow(() -> new BadInputException("Chart.yaml file is missing"));
        Function<ChartFile, JsonObject> parse =
                file -> read(file, yaml -> ChartMetadata.parse(yaml, host)).json();
        return new ChartMetadata(parse.apply(own)
                        .withDefault("apiVersion", "v1")
                        .withAll(ChartFile.find(files, "requirements.yaml")
                                .map(parse)
                                .orElse(JsonObject.EMPTY)))
                .sanitized();
    }

    /** Only a chart of the first version keeps its requirements as files. Any other is warned. */
    private boolean isOutdated(String name, ChartMetadata metadata) {
        boolean isLock = name.equals("requirements.lock");
        if (metadata.apiVersion().equals("v1") || !(isLock || name.equals("requirements.yaml"))) {
            return false;
        }
        HelmLog.log(
                host,
                "INFO",
                isLock
                        ? "Warning: Dependency locking is handled in Chart.lock since apiVersion \"v2\". We recommend migrating to Chart.lock."
                        : "Warning: Dependencies are handled in Chart.yaml since apiVersion \"v2\". We recommend migrating dependencies to Chart.yaml.");
        return true;
    }

    /** @param below by their names in charts/; an entry that is itself a file has one file with no name */
    private List<Chart> subcharts(Map<String, List<ChartFile>> below, String parent, int depth) {
        List<Chart> subcharts = new ArrayList<>();
        below.forEach((name, files) -> {
            try {
                if (!name.startsWith("_") && !name.startsWith(".")) {
                    boolean isArchive =
                            name.endsWith(".tgz") && files.get(0).name().isEmpty();
                    if (isArchive && !Tarballs.isGzip(files.get(0).data())) {
                        throw new BadInputException(
                                "stream does not appear to be a valid chart file (details: gzip: invalid header)");
                    }
                    subcharts.add(load(isArchive ? unpack(name, files.get(0).data(), host) : files, depth + 1));
                }
            } catch (BadInputException e) {
                throw new BadInputException(
                        "error unpacking subchart " + name + " in " + parent + ": " + e.getMessage(), e);
            }
        });
        return List.copyOf(subcharts);
    }

    private void count(ChartFile file) {
        bytes += file.data().size();
        if (bytes > MAX_CHART_BYTES) {
            throw new BadInputException(
                    "a chart with its subcharts is larger than the limit of " + (MAX_CHART_BYTES >> 20) + " MiB");
        }
    }

    private static <T> T read(ChartFile file, Function<String, T> parse) {
        try {
            return parse.apply(SavedText.decode(file.data()));
        } catch (BadInputException e) {
            throw new BadInputException("cannot load " + file.name() + ": " + e.getMessage(), e);
        }
    }
}
