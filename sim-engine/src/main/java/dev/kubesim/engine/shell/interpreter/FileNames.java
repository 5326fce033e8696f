package dev.kubesim.engine.shell.interpreter;

import com.google.common.base.Splitter;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.text.Glob;
import java.util.ArrayList;
import java.util.List;

/** Finds the files that a pattern names. */
public final class FileNames {
    private FileNames() {}

    public static List<String> matching(String pattern, boolean includesHidden, Context context) {
        FileAccess files = context.files();
        List<String> found = List.of("");
        String separator = "";
        for (String component : Splitter.on('/').split(pattern)) {
            Glob glob = Glob.hasWildcard(component, context) ? new Glob(component, context) : null;
            context.charge(100);
            String literal = Glob.unquote(component);
            boolean showsHidden = includesHidden || literal.startsWith(".");
            List<String> longer = new ArrayList<>();
            for (String path : found) {
                context.spend(2);
                context.charge((long) path.length() + literal.length());
                String prefix = path + separator;
                String directory = prefix.isEmpty() ? "." : prefix;
                if (glob == null) {
                    longer.add(prefix + literal);
                } else if (files.isDirectory(directory) && files.permits(directory, Inode.READ)) {
                    files.list(directory).stream()
                            .filter(name -> (showsHidden || !name.startsWith(".")) && glob.matches(name))
                            .forEach(name -> longer.add(prefix + name));
                }
                Expander.checkCount(longer.size());
            }
            found = longer;
            separator = "/";
        }
        return found.stream().filter(path -> files.findLink(path).isPresent()).toList();
    }
}
