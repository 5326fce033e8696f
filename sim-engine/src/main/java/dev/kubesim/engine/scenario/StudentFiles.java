package dev.kubesim.engine.scenario;

import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.model.cel.CelValues;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.terminal.HomeFiles;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.SavedText;
import dev.kubesim.engine.text.Work;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The files on the student's computer, as checks read them. */
public final class StudentFiles {
    private static final int MAX_ENTRIES = 1000;
    private static final int MAX_BYTES = 1 << 20;

    private final HomeFiles home;
    private final Work work;

    public StudentFiles(HomeFiles home, Work work) {
        this.home = home;
        this.work = work;
    }

    /** Empty unless there is a file at the path that is not too large to check. */
    public Optional<Bytes> find(String path) {
        try {
            return Optional.of(home.read(path)).filter(content -> content.size() <= MAX_BYTES);
        } catch (FileException absent) {
            return Optional.empty();
        }
    }

    /** By path: what the home directory holds in plain sight, and those of these other paths that are files. */
    Object texts(List<String> named) {
        return CelValues.lazyMap(paths(named), path -> Json.of(text(path)), work);
    }

    /** The same, each as its YAML documents. One that is not YAML has none. */
    Object manifests(List<String> named) {
        return CelValues.lazyMap(paths(named), this::documents, work);
    }

    private Json documents(String path) {
        try {
            return Json.of(YamlText.parseAll(text(path), work).stream()
                    .filter(document -> !document.isNull())
                    .toList());
        } catch (BadInputException notYaml) {
            return JsonArray.EMPTY;
        }
    }

    private String text(String path) {
        Bytes content = find(path).orElse(Bytes.EMPTY);
        work.charge(10L * content.size());
        try {
            return SavedText.decode(content);
        } catch (BadInputException notText) {
            return "";
        }
    }

    private Set<String> paths(List<String> named) {
        Set<String> paths = new TreeSet<>(named);
        Deque<String> folders = new ArrayDeque<>(List.of(""));
        for (int entries = 0; entries < MAX_ENTRIES && !folders.isEmpty(); ) {
            String folder = folders.remove();
            for (HomeFiles.Entry entry : list(folder, MAX_ENTRIES - entries)) {
                entries++;
                boolean isInSight = !entry.name().startsWith(".");
                if (isInSight && !entry.isFolder()) {
                    paths.add(folder + entry.name());
                } else if (isInSight && !entry.isLink()) {
                    folders.add(folder + entry.name() + "/");
                }
            }
        }
        paths.removeIf(path -> path.isEmpty() || find(path).isEmpty());
        return paths;
    }

    private List<HomeFiles.Entry> list(String folder, int limit) {
        try {
            return home.list(folder.isEmpty() ? "." : folder, "", limit);
        } catch (FileException closed) {
            return List.of();
        }
    }
}
