package dev.kubesim.engine.program.chart;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Texts;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The functions of charts, for tests that must cover every row. */
public final class ChartTables {
    private ChartTables() {}

    /** The Go types of each one's parameters. One that takes any number has its last twice. */
    public static Map<String, List<String>> functions() {
        Map<String, List<String>> functions = new TreeMap<>();
        ChartFunctions.table(new FixedHost(), false, new LargeDocuments(JsonObject.EMPTY, new Slice(Work.UNCOUNTED)))
                .functions()
                .forEach((name, function) -> {
                    List<String> types = new ArrayList<>(function.parameters());
                    if (function.isVariadic()) {
                        types.add(types.get(types.size() - 1));
                    }
                    functions.put(name, types);
                });
        return functions;
    }

    /** The start of what a template prints, or of its error. */
    public static String render(String template, Work work) {
        FixedHost host = new FixedHost(work);
        Map<String, String> files =
                Map.of("Chart.yaml", "{name: a, version: 1.0.0}", "templates/NOTES.txt", template, "file", "a\nb");
        try {
            Chart chart = ChartLoader.fromFolder("/a", RecordedChartsTest.filesOf(files), host);
            return Texts.truncate(
                    host.render(chart, UserValues.EMPTY, ChartCapabilities.clientOnly(), false)
                            .notes(),
                    200,
                    "");
        } catch (BadInputException | Work.Exceeded e) {
            return Texts.truncate(e.getMessage(), 200, "");
        }
    }
}
