package dev.kubesim.engine.shell.utility.files;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.List;

/** A utility of the form {@code SOURCE... DESTINATION}, where the destination may be a directory to put them in. */
abstract class Transfer extends Utility {
    Transfer(String name, String summary, String specification) {
        super(name, summary, specification);
    }

    abstract void transfer(String source, String target, Options options, Context context);

    /** What stands before the reason. */
    abstract String failure(String source, String target, FileException cause, Context context);

    @Override
    protected Step run(Context context, Options options) {
        List<String> operands = new ArrayList<>(options.operands(options.has("t") ? 1 : 2));
        String destination = options.value("t").orElseGet(() -> operands.remove(operands.size() - 1));
        boolean isInto = context.files().isDirectory(destination) && !options.has("T");
        if (!isInto && operands.size() > 1 && context.isApplet()) {
            String reason = context.files().exists(destination) ? "Not a directory" : "No such file or directory";
            operands.forEach(source -> complain(
                    context, "can't stat '" + FilePaths.join(destination, FilePaths.name(source)) + "': " + reason));
            return Step.exit(1);
        } else if (!isInto && operands.size() > 1) {
            throw new BadInputException("target '" + destination + "': Not a directory");
        }
        if (!isInto && destination.endsWith("/") && !context.files().isDirectory(operands.get(0))) {
            String file = CharMatcher.is('/').trimTrailingFrom(destination);
            boolean isAppletCopy = context.isApplet() && name().equals("cp");
            if (isAppletCopy && context.files().exists(file)) {
                throw new BadInputException("can't stat '" + destination + "': Path has non-directory component");
            }
            FileException.Reason reason =
                    !context.files().exists(FilePaths.parent(FilePaths.absolute(context.directory(), file)))
                            ? FileException.Reason.NOT_FOUND
                            : isAppletCopy ? FileException.Reason.IS_DIRECTORY : FileException.Reason.NOT_DIRECTORY;
            throw new BadInputException(
                    failure(operands.get(0), destination, new FileException(destination, reason), context) + ": "
                            + reason.text());
        }
        int exitCode = 0;
        for (String source : operands) {
            String target = isInto ? FilePaths.join(destination, FilePaths.name(source)) : destination;
            try {
                transfer(source, target, options, context);
            } catch (FileException e) {
                complain(
                        context,
                        failure(source, target, e, context) + ": " + e.reason().text());
                exitCode = 1;
            } catch (BadInputException e) {
                complain(context, requireNonNull(e.getMessage()));
                exitCode = 1;
            }
        }
        return Step.exit(exitCode);
    }

    /** Whether -n, -u or the answer to -i leaves a target that is there as it is. */
    static boolean spares(String source, String target, Options options, Context context) {
        Inode present = context.files()
                .find(target)
                .filter(inode -> !inode.isDirectory())
                .orElse(null);
        if (present == null) {
            return false;
        } else if (options.has("i") && !options.has("f") && !options.has("n")) {
            return !Question.isAgreed("overwrite '" + target + "'", context);
        }
        return options.has("n")
                || (options.has("u")
                        && present.modifiedMillis()
                                >= context.files().stat(source).modifiedMillis());
    }

    /** Refuses a source that is missing, or is the target itself. */
    static void requireDistinct(String source, String target, FileAccess files) {
        if (files.findLink(source).isEmpty()) {
            throw new BadInputException("cannot stat '" + source + "': No such file or directory");
        } else if (files.exists(target)
                && files.exists(source)
                && files.realPath(source).equals(files.realPath(target))) {
            throw new BadInputException("'" + source + "' and '" + target + "' are the same file");
        }
    }
}
