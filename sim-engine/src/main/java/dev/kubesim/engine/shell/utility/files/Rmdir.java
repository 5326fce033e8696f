package dev.kubesim.engine.shell.utility.files;

import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

final class Rmdir extends Utility {
    Rmdir() {
        super("rmdir", "Remove empty directories", "p|parents");
    }

    @Override
    protected Step run(Context context, Options options) {
        List<String> folders = new ArrayList<>();
        for (String operand : options.operands(1)) {
            folders.add(operand);
            for (int slash = operand.lastIndexOf('/', operand.length() - 2);
                    options.has("p") && slash > 0;
                    slash = operand.lastIndexOf('/', slash - 1)) {
                context.charge(slash);
                folders.add(operand.substring(0, slash));
            }
        }
        NavigableSet<String> kept = new TreeSet<>();
        return forEach(context, folders, "failed to remove", path -> {
            String below = kept.ceiling(path + "/");
            if (options.has("p") && below != null && below.startsWith(path + "/")) {
                return;
            }
            kept.add(path);
            if (!context.files().statLink(path).isDirectory()) {
                throw new FileException(path, FileException.Reason.NOT_DIRECTORY);
            }
            context.files().delete(path);
            kept.remove(path);
        });
    }
}
