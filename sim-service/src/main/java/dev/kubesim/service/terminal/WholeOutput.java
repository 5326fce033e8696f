package dev.kubesim.service.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.kubesim.engine.CommandUpdate;
import dev.kubesim.service.contract.Edit;
import dev.kubesim.service.contract.ExecResult;
import dev.kubesim.service.hosting.CommandLogs;
import java.io.ByteArrayOutputStream;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Gathers the pages of one command's output into one answer. */
final class WholeOutput {
    private static final int MAX_MEBIBYTES = 16;

    private final ByteArrayOutputStream stdout = new ByteArrayOutputStream();
    private final ByteArrayOutputStream stderr = new ByteArrayOutputStream();
    private String notice = "";
    private CommandLogs.@Nullable Page last;

    void add(CommandLogs.Page page) {
        last = page;
        if (page.missed()) {
            notice = CommandFrames.MISSED;
        }
        for (CommandUpdate.Output chunk : page.chunks()) {
            if (stdout.size() + stderr.size() < MAX_MEBIBYTES << 20) {
                (chunk.isError() ? stderr : stdout).writeBytes(chunk.bytes().toArray());
            } else {
                notice = "kubesim: output past the limit of " + MAX_MEBIBYTES
                        + " MiB was dropped; /exec/stream has no limit\n";
            }
        }
    }

    ExecResult result() {
        CommandLogs.Page page = requireNonNull(last);
        CommandUpdate.Exit exit = requireNonNull(page.exit());
        CommandUpdate.Edit edit = exit.edit();
        return new ExecResult()
                .stdout(stdout.toString(UTF_8))
                .stderr(stderr.toString(UTF_8) + notice)
                .exitCode(exit.exitCode())
                .prompt(exit.prompt())
                .now(Instant.ofEpochMilli(page.nowMillis()))
                .edit(
                        edit == null
                                ? null
                                : new Edit()
                                        .id(edit.id())
                                        .content(edit.content())
                                        .fileName(edit.fileName()));
    }
}
