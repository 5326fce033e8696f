package dev.kubesim.service.terminal;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.kubesim.engine.CommandUpdate;
import dev.kubesim.service.hosting.CommandLogs;
import dev.kubesim.service.http.Pieces;
import java.util.ArrayList;
import java.util.List;
import org.springframework.core.io.Resource;
import tools.jackson.core.io.JsonStringEncoder;

/** Gathers the pages of one command's output into one answer, whose JSON is written only as it is sent. */
final class WholeOutput {
    private final List<String> stdout = new ArrayList<>();
    private final List<String> stderr = new ArrayList<>();
    private final Ending ending = new Ending();
    private String rest = "";

    void add(CommandLogs.Page page) {
        StringBuilder out = new StringBuilder();
        StringBuilder error = new StringBuilder(ending.noticeBefore(page));
        for (CommandUpdate.Output chunk : page.chunks()) {
            (chunk.isError() ? error : out).append(chunk.bytes().text());
        }
        if (!out.isEmpty() || !error.isEmpty()) {
            stdout.add(out.toString());
            stderr.add(error.toString());
        }
        if (page.exit() != null) {
            rest = ending.of(page).toString().substring("{".length());
        }
    }

    /** The contract's ExecResult. */
    Resource result() {
        return Pieces.resource(Iterables.concat(
                List.of("{\"stdout\":\""),
                Lists.transform(stdout, WholeOutput::escaped),
                List.of("\",\"stderr\":\""),
                Lists.transform(stderr, WholeOutput::escaped),
                List.of("\",", rest)));
    }

    private static String escaped(String text) {
        StringBuilder escaped = new StringBuilder();
        JsonStringEncoder.getInstance().quoteAsString(text, escaped);
        return escaped.toString();
    }
}
