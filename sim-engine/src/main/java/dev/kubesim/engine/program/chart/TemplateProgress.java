package dev.kubesim.engine.program.chart;

import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.RawText;
import dev.kubesim.engine.text.Work;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * How far a chart's templates have been run. Nearly every chart needs one step. A larger one stops between two
 * templates, and keeps what they see, since one may change it for the next.
 *
 * @param printed by each template that has run, under its path from the top: "shop/charts/cache/templates/a.yaml"
 * @param heap every chart's dot, as {@link GoHeap} saves it; empty before the first template
 * @param documents as {@link LargeDocuments} keeps them
 */
public record TemplateProgress(boolean isDone, List<ChartFile> printed, JsonArray heap, JsonObject documents) {
    static final TemplateProgress START = new TemplateProgress(false, List.of(), JsonArray.EMPTY, JsonObject.EMPTY);

    static TemplateProgress done(List<ChartFile> printed) {
        return new TemplateProgress(true, printed, JsonArray.EMPTY, JsonObject.EMPTY);
    }

    SortedMap<String, String> texts(Work work) {
        SortedMap<String, String> texts = new TreeMap<>();
        for (ChartFile file : printed) {
            work.charge(500 + 4L * file.data().size());
            texts.put(file.name(), RawText.decode(file.data().toArray()));
        }
        return texts;
    }
}
