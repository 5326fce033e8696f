package dev.kubesim.engine.shell.utility.files;

import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

final class Tar extends Utility {
    Tar() {
        super(
                "tar",
                "Create, list or extract an archive",
                "c|create t|list x|extract f|file= C|directory= v|verbose z|gzip O|to-stdout h|dereference"
                        + " k|keep-old-files|keep-old m|touch o|no-same-owner p|same-permissions|preserve-permissions"
                        + " same-owner no-same-permissions numeric-owner overwrite no-recursion strip-components= exclude=");
    }

    @Override
    public List<Class<?>> states() {
        return List.of(TarPacker.class, TarUnpacker.class);
    }

    /**
     * In the old style, {@code tar czf FILE}, the first word needs no dash. GNU's gives the next words to its letters in turn,
     * and BusyBox's only moves {@code f} to its end.
     */
    @Override
    protected List<String> normalize(Context context, List<String> arguments) {
        if (arguments.isEmpty() || arguments.get(0).startsWith("-")) {
            return arguments;
        }
        Iterator<String> given = arguments.iterator();
        String letters = given.next();
        List<String> words = new ArrayList<>();
        if (context.isApplet()) {
            words.add("-" + letters.replace("f", "") + (letters.contains("f") ? "f" : ""));
        } else {
            context.charge(100L * letters.length());
            letters.chars().forEach(letter -> {
                words.add("-" + (char) letter);
                if ((letter == 'f' || letter == 'C') && given.hasNext()) {
                    words.add(given.next());
                }
            });
        }
        given.forEachRemaining(words::add);
        return words;
    }

    @Override
    protected int troubleExitCode() {
        return 2;
    }

    @Override
    protected Step run(Context context, Options options) {
        if (Stream.of("c", "t", "x").filter(options::has).count() != 1) {
            throw context.isApplet()
                    ? options.usage()
                    : new BadInputException("You must specify one of the '-ctx' options");
        } else if (options.values("C").size() > 1 && !context.isApplet()) {
            throw new NotSimulatedException("more than one -C is not simulated");
        } else if (options.has("c")) {
            return context.state(TarPacker.class)
                    .orElseGet(() -> TarPacker.start(context, options))
                    .run(context, options);
        }
        return context.state(TarUnpacker.class)
                .orElseGet(() -> TarUnpacker.start(context, options))
                .run(context, options);
    }

    static void enterFolder(Context context, Options options) {
        FileAccess files = context.files();
        options.value("C").ifPresent(folder -> {
            try {
                if (!files.stat(folder).isDirectory()) {
                    throw new FileException(folder, FileException.Reason.NOT_DIRECTORY);
                } else if (!files.permits(folder, Inode.EXECUTE)) {
                    throw new FileException(folder, FileException.Reason.PERMISSION_DENIED);
                }
                context.changeDirectory(files.realPath(folder));
            } catch (FileException e) {
                throw context.isApplet()
                        ? new BadInputException(
                                "can't change directory to '" + folder + "': "
                                        + e.reason().text(),
                                e)
                        : cannotOpen(folder, e, context);
            }
        });
    }

    static BadInputException cannotOpen(String path, FileException cause, Context context) {
        return context.isApplet()
                ? new BadInputException(
                        "can't open '" + path + "': " + cause.reason().text(), cause)
                : fatal(path + ": Cannot open: " + cause.reason().text());
    }

    /** In the words of GNU's. */
    static BadInputException fatal(String message) {
        return new BadInputException(message + "\ntar: Error is not recoverable: exiting now");
    }

    static Step exit(boolean hasFailed, Context context) {
        if (hasFailed) {
            throw new BadInputException(
                    context.isApplet()
                            ? "error exit delayed from previous errors"
                            : "Exiting with failure status due to previous errors");
        }
        return Step.exit(0);
    }
}
