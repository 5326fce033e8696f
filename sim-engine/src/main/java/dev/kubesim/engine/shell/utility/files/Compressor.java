package dev.kubesim.engine.shell.utility.files;

import dev.kubesim.engine.kernel.Gzip;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;

/** {@code gzip}, {@code gunzip} and {@code zcat}. */
final class Compressor extends Utility {
    private static final String SUFFIX = ".gz";

    Compressor(String name, String summary) {
        super(name, summary, "c|stdout d|decompress f|force k|keep");
    }

    @Override
    protected Step run(Context context, Options options) {
        boolean expands = options.has("d") || !name().equals("gzip");
        return forEach(context, orStdin(options.operands()), "", path -> {
            Bytes content = readBytes(context, path);
            boolean prints = path.equals("-") || options.has("c") || name().equals("zcat");
            if (expands && !prints && !path.endsWith(SUFFIX)) {
                throw new BadInputException(path + ": unknown suffix - ignored");
            } else if (expands && !TarFormat.isCompressed(content)) {
                throw new BadInputException(context.isApplet() ? "invalid magic" : path + ": not in gzip format");
            }
            context.charge(30L * content.size());
            Bytes result = expands ? TarFormat.expand(content) : Gzip.compress(content);
            context.charge(8L * result.size());
            if (prints) {
                context.stdout().write(result);
            } else {
                String target = expands ? path.substring(0, path.length() - SUFFIX.length()) : path + SUFFIX;
                replace(path, target, result, options, context.files());
            }
        });
    }

    private static void replace(String path, String target, Bytes content, Options options, FileAccess files) {
        if (files.exists(target) && !options.has("f")) {
            throw new FileException(target, FileException.Reason.EXISTS);
        }
        files.write(target, content);
        if (!options.has("k")) {
            files.delete(path);
        }
    }
}
