package dev.kubesim.engine.shell.utility.files;

import com.google.common.base.CharMatcher;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;

final class Mktemp extends Utility {
    private static final String ALPHABET = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

    Mktemp() {
        super("mktemp", "Make a temporary file or directory", "d|directory p= t u|dry-run suffix=");
    }

    @Override
    protected Step run(Context context, Options options) {
        String template = options.operands(0, 1).stream()
                .findFirst()
                .orElse(context.isApplet() ? "tmp.XXXXXX" : "tmp.XXXXXXXXXX");
        int end = template.lastIndexOf("XXX") + 3;
        if (end < 3 || (context.isApplet() && !template.endsWith("XXXXXX"))) {
            throw new BadInputException("too few X's in template '" + template + "'");
        }
        String stem = CharMatcher.is('X').trimTrailingFrom(template.substring(0, end));
        String name = stem
                + context.random().nextString(ALPHABET, end - stem.length())
                + template.substring(end)
                + options.value("suffix").orElse("");
        boolean isInTemporaryDirectory = options.operands().isEmpty() || options.has("t") || options.has("p");
        String path = isInTemporaryDirectory
                ? FilePaths.join(options.value("p").orElse(context.environment().getOrDefault("TMPDIR", "/tmp")), name)
                : name;
        if (!options.has("u")) {
            context.files().create(path, options.has("d") ? Inode.directory(0700) : Inode.file(Bytes.EMPTY, 0600));
        }
        context.stdout().println(path);
        return Step.exit(0);
    }
}
