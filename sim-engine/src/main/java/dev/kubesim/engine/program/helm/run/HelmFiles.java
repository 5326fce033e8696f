package dev.kubesim.engine.program.helm.run;

import com.google.common.base.Ascii;
import dev.kubesim.engine.kubectl.client.LocalFiles;
import dev.kubesim.engine.program.chart.ChartFile;
import dev.kubesim.engine.program.sprig.PathFunctions;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The process's files, with the paths and the errors of a Go program. */
public final class HelmFiles {
    /** In one chart's folder, ignored ones included. */
    private static final int MAX_FILES = 5000;

    private final Context context;

    HelmFiles(Context context) {
        this.context = context;
    }

    public static String join(String folder, String name) {
        return PathFunctions.clean(folder.isEmpty() ? name : folder + "/" + name);
    }

    public static String parent(String path) {
        return PathFunctions.clean(path.substring(0, path.lastIndexOf('/') + 1));
    }

    public String absolute(String path) {
        return path.startsWith("/") ? PathFunctions.clean(path) : join(context.directory(), path);
    }

    public boolean exists(String path) {
        return !path.isEmpty() && context.files().exists(path);
    }

    public boolean isFolder(String path) {
        return exists(path) && context.files().isDirectory(path);
    }

    public Inode stat(String path) {
        return inWordsOfGo("stat", path, () -> context.files().stat(path));
    }

    public Bytes read(String path) {
        return LocalFiles.read(context, path);
    }

    /** The names in a folder, in order; none if it is no folder. */
    public List<String> list(String folder) {
        return isFolder(folder)
                ? inWordsOfGo("open", folder, () -> context.files().list(folder)).stream()
                        .sorted()
                        .toList()
                : List.of();
    }

    /** Every file below a folder, by its path from there. */
    public List<ChartFile> readFolder(String folder) {
        List<ChartFile> found = new ArrayList<>();
        collect(folder, "", found);
        return found;
    }

    private void collect(String top, String prefix, List<ChartFile> found) {
        for (String name : list(join(top, prefix))) {
            String path = join(top, prefix + name);
            if (found.size() == MAX_FILES) {
                throw new NotSimulatedException("a chart of more than " + MAX_FILES + " files is not simulated");
            } else if (stat(path).isDirectory()) {
                collect(top, prefix + name + "/", found);
            } else {
                found.add(new ChartFile(prefix + name, read(path)));
            }
        }
    }

    public void makeFolders(String folder) {
        change("mkdir", folder, () -> context.files().makeDirectories(folder));
    }

    public void write(String path, Bytes content) {
        change("open", path, () -> context.files().write(path, content));
    }

    public void writeWithFolders(String path, Bytes content) {
        makeFolders(parent(path));
        write(path, content);
    }

    /** For its owner alone, if it is new. */
    public void writePrivately(String path, Bytes content) {
        boolean isNew = !exists(path);
        writeWithFolders(path, content);
        if (isNew) {
            context.files().changeMode(path, 0600);
        }
    }

    public void append(String path, Bytes content) {
        change("open", path, () -> context.files().append(path, content));
    }

    public void delete(String path) {
        if (exists(path)) {
            change("remove", path, () -> context.files().delete(path));
        }
    }

    private static void change(String operation, String path, Runnable action) {
        inWordsOfGo(operation, path, () -> {
            action.run();
            return true;
        });
    }

    private static <T> T inWordsOfGo(String operation, String path, Supplier<T> action) {
        try {
            return action.get();
        } catch (FileException e) {
            throw new BadInputException(
                    operation + " " + path + ": " + Ascii.toLowerCase(e.reason().text()), e);
        }
    }
}
