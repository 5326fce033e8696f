package dev.kubesim.engine.shell.utility.files;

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

final class Ln extends Utility {
    Ln() {
        super("ln", "Make links", "f|force n|no-dereference s|symbolic T|no-target-directory v|verbose");
    }

    @Override
    protected Step run(Context context, Options options) {
        FileAccess files = context.files();
        List<String> targets = new ArrayList<>(options.operands(1));
        String place = targets.size() == 1 ? "." : targets.remove(targets.size() - 1);
        boolean isInto = !options.has("T")
                && (options.has("n") ? files.findLink(place) : files.find(place))
                        .filter(Inode::isDirectory)
                        .isPresent();
        if (!isInto && targets.size() > 1 && !context.isApplet()) {
            throw new BadInputException("target '" + place + "': "
                    + (files.exists(place) ? "Not a directory" : "No such file or directory"));
        }
        int exitCode = 0;
        for (String target : targets) {
            String link = isInto ? FilePaths.join(place, FilePaths.name(target)) : place;
            try {
                make(target, link, options, context);
            } catch (FileException e) {
                complain(context, failure(target, link, e.reason(), options, context));
                exitCode = 1;
            }
        }
        return Step.exit(exitCode);
    }

    private static void make(String target, String link, Options options, Context context) {
        FileAccess files = context.files();
        if (options.has("f") && files.findLink(link).isPresent()) {
            if (!options.has("s") && files.identity(target).equals(files.identity(link))) {
                return;
            }
            files.delete(link);
        }
        if (options.has("s")) {
            files.create(link, Inode.symlink(target));
        } else {
            files.link(target, link);
        }
        if (options.has("v")) {
            context.stdout()
                    .println(
                            "'" + link + (options.has("s") || context.isApplet() ? "' -> '" : "' => '") + target + "'");
        }
    }

    private static String failure(
            String target, String link, FileException.Reason reason, Options options, Context context) {
        boolean lacksTarget =
                !options.has("s") && context.files().findLink(target).isEmpty();
        String subject;
        if (context.isApplet()) {
            subject = lacksTarget ? target : link;
        } else if (options.has("s")) {
            subject = "failed to create symbolic link '" + link + "'";
        } else if (lacksTarget) {
            subject = "failed to access '" + target + "'";
        } else if (context.files().statLink(target).isDirectory()) {
            return target + ": hard link not allowed for directory";
        } else {
            boolean isOfLinkAlone = reason == FileException.Reason.EXISTS || reason == FileException.Reason.READ_ONLY;
            subject = "failed to create hard link '" + link + (isOfLinkAlone ? "'" : "' => '" + target + "'");
        }
        return subject + ": " + reason.text();
    }
}
