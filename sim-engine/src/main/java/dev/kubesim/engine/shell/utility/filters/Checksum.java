package dev.kubesim.engine.shell.utility.filters;

import com.google.common.hash.HashFunction;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.Bytes;

/** {@code md5sum} and the SHA sums. */
final class Checksum extends Utility {
    private final HashFunction function;

    Checksum(String name, HashFunction function) {
        super(name, "Print checksums", "");
        this.function = function;
    }

    @Override
    protected Step run(Context context, Options options) {
        return forEach(context, orStdin(options.operands()), "", file -> {
            Bytes content = readBytes(context, file);
            context.charge(5L * content.size());
            context.stdout().println(function.hashBytes(content.toArray()) + "  " + file);
        });
    }
}
