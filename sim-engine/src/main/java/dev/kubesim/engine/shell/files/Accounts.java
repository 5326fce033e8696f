package dev.kubesim.engine.shell.files;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The names in a userland's {@code /etc/passwd} and {@code /etc/group}. */
public final class Accounts {
    private static final int ID_FIELD = 2;

    /** The first row for each name, and for each number. */
    private record Table(Map<String, String> idsByName, Map<String, String> namesById) {}

    private final Table users;
    private final Table groups;

    private Accounts(FileAccess files) {
        users = table(files, "/etc/passwd");
        groups = table(files, "/etc/group");
    }

    public static Accounts of(FileAccess files) {
        return new Accounts(files);
    }

    /** The number itself, if it has no name. */
    public String userName(int uid) {
        return lookUp(users.namesById(), Integer.toString(uid));
    }

    public String groupName(int gid) {
        return lookUp(groups.namesById(), Integer.toString(gid));
    }

    /** Takes a name or a number. */
    public Optional<Integer> uid(String user) {
        return Optional.ofNullable(com.google.common.primitives.Ints.tryParse(lookUp(users.idsByName(), user)));
    }

    public Optional<Integer> gid(String group) {
        return Optional.ofNullable(com.google.common.primitives.Ints.tryParse(lookUp(groups.idsByName(), group)));
    }

    private static String lookUp(Map<String, String> column, String key) {
        return column.getOrDefault(key, key);
    }

    private static Table table(FileAccess files, String path) {
        Table table = new Table(new TreeMap<>(), new TreeMap<>());
        for (String line : files.linesOf(path)) {
            List<String> row = Splitter.on(':').splitToList(line);
            if (row.size() > ID_FIELD) {
                table.idsByName().putIfAbsent(row.get(0), row.get(ID_FIELD));
                table.namesById().putIfAbsent(row.get(ID_FIELD), row.get(0));
            }
        }
        return table;
    }
}
