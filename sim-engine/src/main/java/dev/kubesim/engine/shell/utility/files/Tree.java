package dev.kubesim.engine.shell.utility.files;

import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import java.util.ArrayList;
import java.util.List;

final class Tree extends Utility {
    Tree() {
        super("tree", "Draw a directory and all below it", "a L=");
    }

    @Override
    protected Step run(Context context, Options options) {
        String root = options.operands(0, 1).stream().findFirst().orElse(".");
        List<Inode> drawn = new ArrayList<>();
        context.stdout().println(root);
        draw(root, "", options.count("L", Integer.MAX_VALUE), drawn, options, context);
        long directories = drawn.stream().filter(Inode::isDirectory).count();
        long others = drawn.size() - directories;
        context.stdout()
                .println("\n" + (directories + 1) + (directories == 0 ? " directory, " : " directories, ") + others
                        + (others == 1 ? " file" : " files"));
        return Step.exit(0);
    }

    private static void draw(
            String directory, String indent, int depthLeft, List<Inode> drawn, Options options, Context context) {
        List<String> names = context.files().list(directory).stream()
                .filter(name -> options.has("a") || !name.startsWith("."))
                .toList();
        for (int index = 0; index < names.size(); index++) {
            String path = FilePaths.join(directory, names.get(index));
            Inode inode = context.files().statLink(path);
            boolean isLast = index == names.size() - 1;
            drawn.add(inode);
            context.stdout()
                    .println(indent
                            + (isLast ? "└── " : "├── ")
                            + names.get(index)
                            + (inode.isSymlink() ? " -> " + inode.content().text() : ""));
            if (inode.isDirectory() && depthLeft > 1) {
                draw(path, indent + (isLast ? "    " : "│   "), depthLeft - 1, drawn, options, context);
            }
        }
    }
}
