package dev.kubesim.engine.shell.utility;

import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Context;
import java.util.ArrayList;
import java.util.List;

/** Visits a directory and all below it. */
public final class Walk {
    private final Context context;
    private final boolean followsLinks;
    private final List<String> paths = new ArrayList<>();

    private Walk(Context context, boolean followsLinks) {
        this.context = context;
        this.followsLinks = followsLinks;
    }

    /** The path itself and then everything below it, each directory before its entries. It follows no link. */
    public static List<String> from(String path, Context context) {
        return from(path, Integer.MAX_VALUE, context);
    }

    public static List<String> from(String path, int maxDepth, Context context) {
        return new Walk(context, false).visit(path, maxDepth);
    }

    /** It enters no link that leads back above itself. */
    public static List<String> followingLinks(String path, int maxDepth, Context context) {
        return new Walk(context, true).visit(path, maxDepth);
    }

    private List<String> visit(String path, int depthLeft) {
        context.spend(4);
        context.charge(300 + 30L * path.length());
        FileAccess files = context.files();
        boolean isDirectory = files.statLink(path).isDirectory()
                || (followsLinks
                        && files.isDirectory(path)
                        && (paths.isEmpty()
                                || !FilePaths.isWithin(files.realPath(FilePaths.parent(path)), files.realPath(path))));
        paths.add(path);
        if (isDirectory && depthLeft > 0) {
            if (files.permits(path, Inode.READ) && files.permits(path, Inode.EXECUTE)) {
                files.list(path).forEach(name -> visit(FilePaths.join(path, name), depthLeft - 1));
            } else {
                String subject = context.name().equals("du")
                        ? (context.isApplet() ? "can't open '" : "cannot read directory '") + path + "'"
                        : context.isApplet() ? path : "'" + path + "'";
                context.stderr().println(context.name() + ": " + subject + ": Permission denied");
            }
        }
        return paths;
    }
}
