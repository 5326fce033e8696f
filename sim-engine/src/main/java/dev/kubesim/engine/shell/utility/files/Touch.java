package dev.kubesim.engine.shell.utility.files;

import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Dates;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotSimulatedException;
import java.time.ZoneOffset;
import java.util.Optional;

final class Touch extends Utility {
    Touch() {
        super("touch", "Make empty files, or update their time", "a c|no-create d|date= m r|reference= t=");
    }

    @Override
    protected Step run(Context context, Options options) {
        FileAccess files = context.files();
        Optional<Long> time = options.value("t")
                .map(stamp -> context.isApplet()
                        ? stamp
                        : stamp.replaceFirst("^(\\d{4})(\\d\\d)(\\d\\d)(\\d\\d)(\\d\\d)", "$1-$2-$3 $4:$5")
                                .replace('.', ':'))
                .or(() -> options.value("d"))
                .map(text ->
                        Dates.parse(text, ZoneOffset.UTC, context).toInstant().toEpochMilli())
                .or(() -> options.value("r").map(other -> files.stat(other).modifiedMillis()));
        if (options.has("a") && !options.has("m")) {
            throw new NotSimulatedException("a time of access apart from that of change is not simulated");
        }
        return forEach(context, options.operands(1), "cannot touch", path -> {
            Inode present = files.find(path).orElse(null);
            if (present == null && !options.has("c")) {
                files.append(path, Bytes.EMPTY);
            } else if (present != null && present.type() != Inode.Type.DEVICE) {
                files.touch(path);
            }
            if (time.isPresent() && files.exists(path)) {
                files.changeAttributes(path, inode -> inode.modifiedAt(time.get()));
            }
        });
    }
}
