package dev.kubesim.service.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.kubesim.engine.cluster.CommandUpdate;
import dev.kubesim.service.commandlog.CommandLogs;
import dev.kubesim.service.http.Pieces;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import org.springframework.core.io.Resource;
import tools.jackson.core.io.JsonStringEncoder;

/** Gathers the pages of one command's output into one answer, whose JSON is written only as it is sent. */
final class WholeOutput {
    private final List<byte[]> stdout = new ArrayList<>();
    private final List<byte[]> stderr = new ArrayList<>();
    private final Ending ending = new Ending();
    private String rest = "";

    void add(CommandLogs.Page page) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream error = new ByteArrayOutputStream();
        error.writeBytes(ending.noticeBefore(page).getBytes(UTF_8));
        for (CommandUpdate.Output chunk : page.chunks()) {
            (chunk.isError() ? error : out).writeBytes(chunk.bytes().toArray());
        }
        if (out.size() + error.size() > 0) {
            stdout.add(out.toByteArray());
            stderr.add(error.toByteArray());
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

    private static String escaped(byte[] text) {
        StringBuilder escaped = new StringBuilder();
        JsonStringEncoder.getInstance().quoteAsString(new String(text, UTF_8), escaped);
        return escaped.toString();
    }
}
