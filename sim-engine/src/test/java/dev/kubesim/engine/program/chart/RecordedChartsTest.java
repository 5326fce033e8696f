package dev.kubesim.engine.program.chart;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Plays what {@code tools/conformance/record_charts.py}, which describes the format, recorded on the real helm. */
final class RecordedChartsTest {
    private static final Path FOLDER = Path.of("src/test/resources/charts");
    private static final String CHART = "apiVersion: v2\nname: shop\nversion: 1.0.0\n";
    private static final String HEADING = "---\n# Source: shop/templates/a.yaml\n# ";
    private static final String KNOWN = "## known: ";
    private static final Pattern WORD = Pattern.compile("'([^']*)'|(\\S+)");

    @TestFactory
    List<DynamicTest> everyRunGivesWhatTheRealHelmGave() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        for (Path file : recordings()) {
            List<String> lines = Files.readAllLines(file);
            Map<String, String> chart = new TreeMap<>();
            String open = "";
            for (int index = 0; index < lines.size(); index++) {
                String line = lines.get(index);
                if (line.startsWith("## ") && !line.startsWith(KNOWN)) {
                    chart = new TreeMap<>(Map.of("Chart.yaml", CHART));
                } else if (line.startsWith("-- ")) {
                    open = line.substring(3);
                    chart.put(open, "");
                } else if (line.startsWith("$ ") || line.startsWith("> ")) {
                    if (line.startsWith(">")) {
                        chart.put("templates/a.yaml", "# " + line.substring(2));
                    }
                    List<ChartFile> files = filesOf(chart);
                    List<String> recorded = lines.stream()
                            .skip(index + 1L)
                            .takeWhile(next -> next.startsWith("| "))
                            .toList();
                    boolean isKnown = lines.get(index - 1).startsWith(KNOWN);
                    tests.add(DynamicTest.dynamicTest(file.getFileName() + ":" + (index + 1), () -> {
                        String printed = String.join("\n", run(line, files));
                        if (isKnown) {
                            assertThat(printed).as("known to differ").isNotEqualTo(String.join("\n", recorded));
                        } else {
                            assertThat(printed).as(line).isEqualTo(String.join("\n", recorded));
                        }
                    }));
                } else if (!line.startsWith("| ") && !line.startsWith(KNOWN)) {
                    chart.merge(open, line + "\n", String::concat);
                }
            }
        }
        return tests;
    }

    @Test
    void everyFunctionIsInSomeRecording() throws IOException {
        Set<String> unused = new TreeSet<>(ChartTables.functions().keySet());
        for (Path file : recordings()) {
            Splitter.onPattern("\\W+").split(Files.readString(file)).forEach(unused::remove);
        }
        assertThat(unused).isSubsetOf("derivePassword", "fromToml");
    }

    static List<ChartFile> filesOf(Map<String, String> texts) {
        return texts.entrySet().stream()
                .map(file -> new ChartFile(file.getKey(), Bytes.utf8(file.getValue())))
                .toList();
    }

    private static List<Path> recordings() throws IOException {
        try (Stream<Path> files = Files.list(FOLDER)) {
            return files.sorted().toList();
        }
    }

    private static List<String> run(String line, List<ChartFile> files) {
        List<String> words = WORD.matcher(line.startsWith("$") ? line.substring(2) : "template")
                .results()
                .map(word -> word.group(word.group(1) == null ? 2 : 1))
                .toList();
        FixedHost host = new FixedHost();
        String output;
        try {
            output = run(words, files, host);
        } catch (BadInputException e) {
            output = "Error: " + e.getMessage();
        }
        return (host.warnings + output.substring(output.startsWith(HEADING) ? HEADING.length() : 0))
                .lines()
                .filter(printed -> !printed.isBlank())
                .map(printed -> "| " + printed.stripTrailing())
                .toList();
    }

    private static String run(List<String> words, List<ChartFile> files, FixedHost host) {
        Function<String, Bytes> read =
                name -> ChartFile.find(files, name).orElseThrow().data();
        UserValues values = UserValues.EMPTY;
        for (String name : argumentsOf("-f", words)) {
            values = values.withFile(name, read.apply(name), host);
        }
        for (SetFlag flag : SetFlag.values()) {
            for (String argument : argumentsOf(flag.flag(), words)) {
                values = values.with(flag, argument, read, host);
            }
        }
        ChartCapabilities capabilities = ChartCapabilities.clientOnly().plus(argumentsOf("--api-versions", words));
        for (String version : argumentsOf("--kube-version", words)) {
            capabilities = capabilities.withKubeVersion(version);
        }
        boolean skipsSchema = words.contains("--skip-schema-validation");
        if (words.get(0).equals("lint")) {
            ChartLint lint = ChartLint.START;
            while (!lint.isDone()) {
                lint = lint.advance(
                        new LintRequest("/chart", files, values, "default", capabilities, skipsSchema), host);
            }
            return Joiner.on('\n').join(lint.messages());
        }
        Chart chart = ChartLoader.fromFolder("/chart", files, host);
        try {
            ChartValues.enable(chart, values, new FixedHost());
        } catch (BadInputException e) {
            // The command's own words around the cause.
            String failed = "chart dependencies processing failed";
            HelmLog.log(host, "ERROR", failed, "error", e.getMessage());
            throw new BadInputException(failed + ": " + e.getMessage());
        }
        Rendering rendering = host.render(chart, values, capabilities, skipsSchema);
        Stream<Manifest> definitions = chart.crds().stream()
                .filter(file -> words.contains("--include-crds"))
                .map(file -> new Manifest(file.name(), file.data().text(), "", "", ""));
        return Stream.of(
                        definitions,
                        rendering.manifests().stream(),
                        rendering.hooks().stream().map(ChartHook::manifest))
                .flatMap(manifests -> manifests.map(Manifest::text))
                .collect(Collectors.joining());
    }

    private static List<String> argumentsOf(String flag, List<String> words) {
        return IntStream.range(1, words.size())
                .filter(index -> words.get(index - 1).equals(flag))
                .mapToObj(words::get)
                .toList();
    }
}
