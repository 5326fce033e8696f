package dev.kubesim.engine.shell.utility;

import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Context;
import java.util.ArrayList;
import java.util.List;

/** Visits a directory and all below it, without following links. */
public final class Walk {
    private Walk() {}

    /** The path itself and then everything below it, each directory before its entries. */
    public static List<String> from(String path, Context context) {
        return from(path, Integer.MAX_VALUE, context);
    }

    public static List<String> from(String path, int maxDepth, Context context) {
        List<String> paths = new ArrayList<>();
        visit(path, maxDepth, context, paths);
        return paths;
    }

    private static void visit(String path, int depthLeft, Context context, List<String> paths) {
        context.spend(4);
        context.charge(300 + 30L * path.length());
        FileAccess files = context.files();
        boolean isDirectory = files.statLink(path).isDirectory();
        paths.add(path);
        if (isDirectory && depthLeft > 0) {
            if (files.permits(path, Inode.READ) && files.permits(path, Inode.EXECUTE)) {
                files.list(path).forEach(name -> visit(FilePaths.join(path, name), depthLeft - 1, context, paths));
            } else {
                context.stderr()
                        .println(context.name() + ": " + (context.isApplet() ? path : "'" + path + "'")
                                + ": Permission denied");
            }
        }
    }
}
